#include "algos/modules/compiler.hpp"

#include <unistd.h>

#include <iterator>
#include <sstream>

#include "algos/base/embedded.hpp"
#include "algos/base/errors.hpp"
#include "algos/base/lists.hpp"
#include "algos/base/random.hpp"
#include "algos/modules/cache.hpp"
#include "algos/modules/process.hpp"
#include "algos/modules/scratch_folder.hpp"

namespace ecbench {
namespace {

std::string compiler_program() {
    if (const char* named = std::getenv("ECBENCH_CXX"); named != nullptr && *named != '\0') return named;
    return access(ECBENCH_BUILD_COMPILER, X_OK) == 0 ? ECBENCH_BUILD_COMPILER : "c++";
}

std::vector<std::string> compiler_flags(const InstructionSet& set) {
    // With hidden symbols, each module keeps its own copy of every inline function, and calls it directly.
    std::istringstream words(fmt::format(
        "-std=c++20 -shared -fPIC -fvisibility=hidden -fno-exceptions -fno-plt -pipe -Wno-psabi {} {}",
        ECBENCH_MODULE_FLAGS, set.flags));
    std::vector<std::string> flags(std::istream_iterator<std::string>(words), {});
    if (modules_have_line_numbers) flags.emplace_back("-g1");
    // The templates' names and the padding between segments would be a quarter of a module's size.
    if (std::ranges::none_of(flags, [](const std::string& flag) { return flag.starts_with("-g"); }))
        flags.emplace_back("-Wl,-s,-z,noseparate-code");
    for (const std::string_view feature : set.needs) {
        if (!feature.empty() && !set.is_for_arm()) flags.push_back(fmt::format("-m{}", feature));
    }
    return flags;
}

/// Adds those of our headers that the text includes, by any path.
void add_headers_of(std::string_view text, std::vector<const EmbeddedFile*>& headers) {
    constexpr std::string_view kInclude = "#include \"";
    for (std::size_t at = 0; (at = text.find(kInclude, at)) != std::string_view::npos;) {
        at += kInclude.size();
        const EmbeddedFile* header =
            find_in(embedded_headers(), text.substr(at, text.find('"', at) - at), &EmbeddedFile::name);
        if (header == nullptr || contains(headers, header)) continue;
        headers.push_back(header);
        add_headers_of(header->text, headers);
    }
}

/// The line with the first error, or else the first.
std::string_view first_error(std::string_view output) {
    const std::size_t error = output.find("error");
    output.remove_prefix(error == std::string_view::npos ? 0 : output.rfind('\n', error) + 1);
    return output.substr(0, output.find('\n'));
}

}  // namespace

const std::string& compiler_version() {
    static const std::string version = [] {
        std::string output;
        const bool ran = run_program({compiler_program(), "--version"}, Errors::kDropped, &output) == 0;
        return ran ? output.substr(0, output.find('\n')) : "";
    }();
    return version;
}

std::string compiler_input(const std::string& source, const InstructionSet& set) {
    std::vector<const EmbeddedFile*> headers;
    add_headers_of(source, headers);
    static const std::vector<Word> hashes =
        mapped(embedded_headers(), [](const EmbeddedFile& header) { return stable_hash(header.text); });
    std::string used;
    for (const EmbeddedFile* header : headers)
        used += fmt::format("{:x} ", hashes[header - embedded_headers().data()]);
    return fmt::format("{}// {} {}\n// Headers: {:016x}\n", source, ECBENCH_ARCHITECTURE,
                       joined(compiler_flags(set), " "), stable_hash(used));
}

std::string compile_library(const std::string& source, const InstructionSet& set) {
    const std::string program = compiler_program();
    if (compiler_version().empty())
        throw Unavailable(
            "this needs code that has not been compiled yet, and the C++ compiler {} does not run; "
            "install GCC 12 or Clang 14 or later, name one with ECBENCH_CXX, "
            "or fill the cache with `ecbench precompile` on a machine that has one",
            program);
    const ScratchFolder folder;
    std::vector<const EmbeddedFile*> headers;
    add_headers_of(source, headers);
    for (const EmbeddedFile* header : headers) folder.add(header->name, header->text);

    const std::filesystem::path library = folder.path() / "module.so";
    std::vector<std::string> command{program, folder.add("module.cpp", source), "-I", folder.path(), "-o",
                                     library};
    append(command, compiler_flags(set));
    // The fields' constants are derived at compile time, which takes more steps than Clang allows by default.
    if (compiler_version().find("clang") != std::string::npos)
        command.emplace_back("-fconstexpr-steps=100000000");
    std::string output;
    const int status = run_program(command, Errors::kWithOutput, &output);
    std::string bytes = status == 0 ? file_content(library) : "";
    if (bytes.empty())
        throw Unavailable("the C++ compiler {} failed with status {}; ECBENCH_CXX names another. It said: {}",
                          program, status, first_error(output));
    return bytes;
}

}  // namespace ecbench
