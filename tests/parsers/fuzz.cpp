// libFuzzer's entry. ECBENCH_PARSER names the parser; without it, each parser's samples go to a folder of its
// name.
#include <filesystem>
#include <fstream>

#include "tests/parsers/parsers.hpp"

namespace {

const ecbench::Parser& chosen_parser() {
    const char* name = std::getenv("ECBENCH_PARSER");
    for (const ecbench::Parser& parser : ecbench::parsers()) {
        if (name != nullptr && parser.name == name) return parser;
        if (name != nullptr) continue;
        const std::filesystem::path folder = parser.name;
        std::filesystem::create_directory(folder);
        for (std::size_t i = 0; i < parser.samples.size(); ++i)
            std::ofstream(folder / ("sample-" + std::to_string(i))) << parser.samples[i];
    }
    std::_Exit(name == nullptr ? 0 : 2);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const ecbench::Parser& parser = chosen_parser();
    ecbench::accepts(parser, {data, size});
    return 0;
}
