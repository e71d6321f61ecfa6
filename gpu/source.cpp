#include "gpu/source.hpp"

#include "algos/base/embedded.hpp"
#include "algos/base/errors.hpp"
#include "algos/base/lists.hpp"

namespace ecbench {

void KernelPlan::start(int limbs_in_thread) {
    define("BLOCK", block);
    define("LEAST_BLOCKS", least_blocks);
    define("WIDTH", width);
    define("N", limbs_in_thread);
    define("LIMB_BITS", limb_bits);
    include("prelude.cl");
}

void KernelPlan::define(std::string_view name, std::int64_t value) {
    source += fmt::format("#define {} {}\n", name, value);
}

void KernelPlan::table(std::string_view type, std::string_view name, std::span<const std::int64_t> values) {
    source += fmt::format("TABLE {} {}[] = {{{}}};\n", type, name, fmt::join(values, ","));
}

void KernelPlan::table(std::string_view name, std::span<const std::uint32_t> words) {
    table("u32", name, std::vector<std::int64_t>(words.begin(), words.end()));
}

void KernelPlan::include(std::string_view file) {
    const EmbeddedFile* found = find_in(kernel_files(), file, &EmbeddedFile::name);
    if (found == nullptr) throw Error("there is no kernel file {}", file);
    source += fmt::format("#line 1 \"{}\"\n{}", file, found->text);
}

std::vector<std::int64_t> plain_digits(mpz_class value, int count, int bits) {
    std::vector<std::int64_t> digits(count);
    for (std::int64_t& digit : digits) {
        digit = mpz_class(value & ((mpz_class(1) << bits) - 1)).get_si();
        value >>= bits;
    }
    return digits;
}

}  // namespace ecbench
