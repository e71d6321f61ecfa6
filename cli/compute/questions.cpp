#include "cli/compute/questions.hpp"

#include "cli/text/integers.hpp"

namespace ecbench {

mpz_class read_integer(const Node& node, bool hex) {
    const std::string name = quote(node.key);
    if (node.kind != Node::Kind::kNumber) {
        return parse_natural(node.where, name, node.scalar(name),
                             hex ? BareDigits::kHexadecimal : BareDigits::kDecimal);
    }
    if (node.text.find_first_of("xX") == std::string::npos &&
        node.text.find_first_of(".eE") != std::string::npos) {
        node.where.fail(name, " is not an integer: ", quote(node.text),
                        "; write all its digits, or put hexadecimal in quotes");
    }
    return parse_natural(node.where, name, node.text, BareDigits::kDecimal);
}

}  // namespace ecbench
