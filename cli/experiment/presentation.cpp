#include "cli/experiment/presentation.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "cli/experiment/comparisons.hpp"
#include "cli/experiment/members.hpp"
#include "cli/text/names.hpp"

namespace ecbench {
namespace {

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
    copy_text(result, item, "title");
    copy_selector(result, item, "where", registry);
    return result;
}

/// The keys that place a case along the axes of `lines` and `surface`.
void read_axes_of(Json& figure, const Node& item, const Registry& registry) {
    const bool has_x = figure["kind"] == "lines" || figure["kind"] == "surface";
    if ((item.find("x") != nullptr) != has_x) {
        item.where.fail(
            "a figure of kind \"lines\" or \"surface\" needs an \"x\", such as \"window\", and no other kind "
            "takes one");
    }
    if ((item.find("depth") != nullptr) != (figure["kind"] == "surface"))
        item.where.fail(
            "a surface needs a \"depth\", such as \"ops_per_block\", and no other kind takes one");
    for (const char* key : {"x", "depth", "x_over"}) {
        if (const Node* node = item.find(key))
            figure[key] = find_key(node->where, node->scalar(key), registry);
    }
    copy_number(figure, item, "x_times");
    copy_text(figure, item, "x_label");
    if (!has_x && (figure.contains("x_over") || figure.contains("x_times") || figure.contains("x_label")))
        item.where.fail("only a figure with an \"x\" takes \"x_over\", \"x_times\" or \"x_label\"");
}

}  // namespace

Json read_figures(const Node& list, const Registry& registry) {
    constexpr std::array<std::string_view, 11> kKeys{"id",    "title", "where",  "kind",    "x",      "y",
                                                     "scale", "depth", "x_over", "x_times", "x_label"};
    Json figures = Json::array();
    std::set<std::string> ids;
    for (const Node& item : items_of(list)) {
        item.allow_only("a figure", kKeys);
        Json figure = read_item(item, "figure", ids, registry);
        copy_choice(figure, item, "kind", {"bars", "lines", "chronogram", "surface", "scatter"});
        copy_choice(figure, item, "y", {"time", "speedup", "cycles", "throughput", "latency"});
        copy_choice(figure, item, "scale", {"linear", "log"});
        read_axes_of(figure, item, registry);
        const std::string kind = figure["kind"];
        if ((kind == "chronogram" || kind == "scatter") &&
            (item.find("y") != nullptr || item.find("scale") != nullptr))
            item.where.fail("a ", kind, " takes no \"y\" or \"scale\"");
        if (kind == "surface" && item.find("scale") != nullptr)
            item.where.fail("a surface takes no \"scale\"");
        figures.push_back(std::move(figure));
    }
    return figures;
}

Json read_tables(const Node& list, const Registry& registry) {
    constexpr std::array<std::string_view, 5> kKeys{"id", "title", "where", "kind", "against"};
    Json tables = Json::array();
    std::set<std::string> ids;
    for (const Node& item : items_of(list)) {
        item.members("a table");
        Json table = read_item(item, "table", ids, registry);
        copy_choice(table, item, "kind", {"times", "threads", "operations", "rns", "leaderboard", "grid"});
        table["kind"] == "grid" ? read_grid(table, item, registry) : item.allow_only("a table", kKeys);
        copy_selector(table, item, "against", registry);
        if (table.contains("against") && table["kind"] != "times")
            item.where.fail("only a table of times takes \"against\"");
        tables.push_back(std::move(table));
    }
    return tables;
}

}  // namespace ecbench
