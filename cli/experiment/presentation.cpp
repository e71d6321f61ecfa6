#include "cli/experiment/presentation.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "cli/experiment/selector.hpp"
#include "cli/text/names.hpp"

namespace ecbench {
namespace {

void copy_choice(Json& to, const Node& from, const std::string& key,
                 std::initializer_list<std::string_view> valid) {
    const Node* node = from.find(key);
    to[key] = valid.begin()[node == nullptr ? 0 : find_name(node->where, key, node->scalar(key), valid)];
}

void copy_selector(Json& to, const Node& from, const std::string& key, const Registry& registry) {
    if (const Node* node = from.find(key))
        to[key] = make_selector(read_axes(*node, quote(key), registry), registry);
}

/// What figures and tables have in common. An id becomes a file name.
Json read_item(const Node& item, std::string_view kind, std::set<std::string>& ids,
               const Registry& registry) {
    const Node* node = item.find("id");
    const std::string id =
        node != nullptr ? std::string(trim(node->scalar("\"id\""))) : concat(kind, "-", ids.size() + 1);
    constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    if (id.empty() || id.size() > 100 || id.find_first_not_of(kAllowed) != std::string::npos) {
        item.where.fail("an id holds up to 100 letters, digits, - and _; this one is ", quote(id));
    }
    if (!ids.insert(id).second) item.where.fail("two ", kind, "s have the id ", quote(id));
    Json result{{"id", id}};
    if (const Node* title = item.find("title")) result["title"] = trim(title->scalar("\"title\""));
    copy_selector(result, item, "where", registry);
    return result;
}

std::span<const Node> items_of(const Node& list) {
    return list.kind == Node::Kind::kArray ? std::span(list.children) : std::span(&list, 1);
}

}  // namespace

Json read_figures(const Node& list, const Registry& registry) {
    constexpr std::array<std::string_view, 7> kKeys{"id", "title", "where", "kind", "x", "y", "scale"};
    Json figures = Json::array();
    std::set<std::string> ids;
    for (const Node& item : items_of(list)) {
        item.allow_only("a figure", kKeys);
        Json figure = read_item(item, "figure", ids, registry);
        copy_choice(figure, item, "kind", {"bars", "lines", "chronogram"});
        copy_choice(figure, item, "y", {"time", "speedup", "cycles", "throughput", "latency"});
        copy_choice(figure, item, "scale", {"linear", "log"});
        const Node* x = item.find("x");
        if ((x != nullptr) != (figure["kind"] == "lines")) {
            item.where.fail(
                "a figure of kind \"lines\" needs an \"x\", such as \"window\", and no other kind takes one");
        }
        if (x != nullptr) figure["x"] = find_key(x->where, x->scalar("\"x\""), registry);
        if (figure["kind"] == "chronogram" && (item.find("y") != nullptr || item.find("scale") != nullptr)) {
            item.where.fail("a chronogram takes no \"y\" or \"scale\"");
        }
        figures.push_back(std::move(figure));
    }
    return figures;
}

Json read_tables(const Node& list, const Registry& registry) {
    constexpr std::array<std::string_view, 5> kKeys{"id", "title", "where", "kind", "against"};
    Json tables = Json::array();
    std::set<std::string> ids;
    for (const Node& item : items_of(list)) {
        item.allow_only("a table", kKeys);
        Json table = read_item(item, "table", ids, registry);
        copy_choice(table, item, "kind", {"times", "threads", "operations", "rns"});
        copy_selector(table, item, "against", registry);
        if (table.contains("against") && table["kind"] != "times")
            item.where.fail("only a table of times takes \"against\"");
        tables.push_back(std::move(table));
    }
    return tables;
}

}  // namespace ecbench
