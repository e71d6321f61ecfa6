#include "cli/text/sec1.hpp"

#include "cli/text/format.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {

std::optional<std::pair<mpz_class, mpz_class>> read_sec1(const Node& node, const Reference& reference) {
    const std::string name = quote(node.key);
    const std::string digits = hex_digits(node.where, name, node.scalar(name));
    if (digits == "00") return std::nullopt;
    const std::size_t width = 2 * static_cast<std::size_t>((reference.curve().field.bits() + 7) / 8);
    const bool compressed = digits.starts_with("02") || digits.starts_with("03");
    if (!compressed && !digits.starts_with("04"))
        node.where.fail("{} is no SEC 1 point: that is 00, or starts with 02, 03 or 04", name);
    if (const std::size_t length = 2 + (compressed ? 1 : 2) * width; digits.size() != length)
        node.where.fail("{} has {} digits, and on this curve a SEC 1 point that starts with {} has {}", name,
                        digits.size(), digits.substr(0, 2), length);
    const mpz_class x(digits.substr(2, width), 16);
    if (!compressed) return std::pair{x, mpz_class(digits.substr(2 + width), 16)};
    if (x >= reference.field_size()) node.where.fail("the x of {} is out of the field's range", name);
    const std::optional<mpz_class> y = reference.decompress(x, digits[1] == '3');
    if (!y) node.where.fail("the curve has no point with the x of {}", name);
    return std::pair{x, *y};
}

}  // namespace ecbench
