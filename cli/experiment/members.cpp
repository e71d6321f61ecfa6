#include "cli/experiment/members.hpp"

#include <nlohmann/json.hpp>

#include "cli/experiment/selector.hpp"
#include "cli/text/integers.hpp"
#include "cli/text/names.hpp"

namespace ecbench {

void copy_choice(Json& to, const Node& from, const std::string& key,
                 std::initializer_list<std::string_view> valid) {
    const Node* node = from.find(key);
    to[key] = valid.begin()[node == nullptr ? 0 : find_name(node->where, key, node->scalar(key), valid)];
}

void copy_selector(Json& to, const Node& from, const std::string& key, const Registry& registry) {
    if (const Node* node = from.find(key))
        to[key] = make_selector(read_axes(*node, quote(key), registry), registry);
}

void copy_text(Json& to, const Node& from, const std::string& key) {
    if (const Node* node = from.find(key)) to[key] = trim(node->scalar(quote(key)));
}

void copy_number(Json& to, const Node& from, const std::string& key) {
    const Node* node = from.find(key);
    if (node == nullptr) return;
    if (read_number(*node) <= 0) node->where.fail(quote(key), " must be above 0");
    to[key] = read_number(*node);
}

double read_number(const Node& node) {
    return parse_number(node.where, node.scalar("a number"));
}

std::span<const Node> items_of(const Node& list) {
    return list.kind == Node::Kind::kArray ? std::span(list.children) : std::span(&list, 1);
}

}  // namespace ecbench
