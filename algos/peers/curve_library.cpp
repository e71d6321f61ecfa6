#include "algos/peers/curve_library.hpp"

#include <filesystem>

namespace ecbench {

std::string file_of_symbol(const void* address) {
    Dl_info found{};
    return dladdr(address, &found) != 0 ? std::filesystem::weakly_canonical(found.dli_fname).filename() : "";
}

bool is_twin_of(const Curve& curve, std::string_view name) {
    const Curve* twin = built_in_twin(curve);
    return twin != nullptr && twin->name == name;
}

}  // namespace ecbench
