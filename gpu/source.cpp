#include "gpu/source.hpp"

#include <stdexcept>

namespace ecbench {

void KernelPlan::start(int limbs_in_thread) {
    define("BLOCK", block);
    define("WIDTH", width);
    define("N", limbs_in_thread);
    define("LIMB_BITS", limb_bits);
    include("prelude.cl");
}

void KernelPlan::define(std::string_view name, std::int64_t value) {
    source.append("#define ").append(name).append(" ").append(std::to_string(value)).append("\n");
}

void KernelPlan::table(std::string_view type, std::string_view name, std::span<const std::int64_t> values) {
    source.append("TABLE ").append(type).append(" ").append(name).append("[] = {");
    for (const std::int64_t value : values) source.append(std::to_string(value)).append(",");
    source.append("};\n");
}

void KernelPlan::table(std::string_view name, std::span<const std::uint32_t> words) {
    table("u32", name, std::vector<std::int64_t>(words.begin(), words.end()));
}

void KernelPlan::include(std::string_view file) {
    for (const KernelFile& candidate : kernel_files()) {
        if (candidate.name == file)
            return void(source.append("#line 1 \"").append(file).append("\"\n").append(candidate.text));
    }
    throw std::logic_error("there is no kernel file " + std::string(file));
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
