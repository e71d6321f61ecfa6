#include "cli/experiment/comparisons.hpp"

#include <nlohmann/json.hpp>

#include "cli/experiment/members.hpp"
#include "cli/text/names.hpp"

namespace ecbench {
namespace {

void require_path(const Location& where, std::string_view path) {
    if (!path.starts_with('/'))
        where.fail("a path into a record starts with /, such as \"/rns/channels\", not ", quote(path));
}

void copy_value(Json& to, const Node& from) {
    const Node* value = from.find("value");
    if (value == nullptr) return;
    if (value->kind == Node::Kind::kObject) {
        if (value->children.empty()) value->where.fail("a sum needs a path and its weight");
        for (const Node& term : value->children) {
            require_path(term.where, term.key);
            to["value"][term.key] = read_number(term);
        }
    } else if (const std::string_view text = trim(value->scalar("\"value\"")); text.starts_with('/')) {
        to["value"][std::string(text)] = 1;
    } else {
        copy_choice(to, from, "value", {"time", "latency", "throughput", "rescues", "field-operations"});
    }
}

/// One level of a quantity, in an object that may also have the `others`.
Json read_level(const Node& item, std::string_view what, std::vector<std::string_view> others,
                const Registry& registry) {
    others.insert(others.end(), {"title", "where", "over", "value", "unit", "per", "within_ms"});
    item.allow_only(what, others);
    Json level = Json::object();
    copy_text(level, item, "title");
    copy_selector(level, item, "where", registry);
    copy_selector(level, item, "over", registry);
    copy_value(level, item);
    if (item.find("unit") != nullptr)
        copy_choice(level, item, "unit", {"ns", "µs", "ms", "cycles", "kilocycles", "%"});
    copy_number(level, item, "per");
    copy_number(level, item, "within_ms");
    return level;
}

/// A number, a text or null, as it was written.
Json read_published(const Node& node) {
    if (node.kind == Node::Kind::kNull) return {};
    const std::string& text = node.scalar("a published value");
    if (node.kind != Node::Kind::kNumber) return trim(text);
    const double value = read_number(node);
    const Json exact = Json::parse(text, nullptr, false);
    return exact.is_number() ? exact : Json(value);
}

const Node& required(const Node& item, std::string_view what, const char* key) {
    const Node* node = item.find(key);
    if (node == nullptr) item.where.fail(what, " needs ", quote(key));
    return *node;
}

Json read_bounds(const Node& item, std::string_view what, std::vector<std::string_view> others,
                 const Registry& registry) {
    others.insert(others.end(), {"above", "below"});
    Json level = read_level(item, what, others, registry);
    if (level.value("value", Json()) == "field-operations")
        item.where.fail("a claim needs a number, which field-operations is not");
    for (const char* key : {"above", "below"}) {
        if (const Node* bound = item.find(key)) level[key] = read_number(*bound);
    }
    return level;
}

}  // namespace

void read_grid(Json& table, const Node& item, const Registry& registry) {
    table.update(read_level(item, "a grid",
                            {"id", "kind", "heading", "rows", "columns", "source", "hardware", "note"},
                            registry));
    for (const char* key : {"heading", "source", "hardware", "note"}) copy_text(table, item, key);
    for (const Node& column : required(item, "a grid", "columns").one_or_more("\"columns\"")) {
        table["columns"].push_back(read_level(column, "a column", {}, registry));
        required(column, "a column", "title");
    }
    for (const Node& row : required(item, "a grid", "rows").one_or_more("\"rows\"")) {
        Json& level = table["rows"].emplace_back(read_level(row, "a row", {"published"}, registry));
        required(row, "a row", "title");
        const Node* published = row.find("published");
        if (published == nullptr) continue;
        required(item, "a grid with published values", "source");
        if (items_of(*published).size() != table["columns"].size()) {
            published->where.fail(
                "the grid has ", counted(table["columns"].size(), "column"), ", and this row has ",
                counted(items_of(*published).size(), "published value"), "; write null for none");
        }
        for (const Node& value : items_of(*published)) level["published"].push_back(read_published(value));
    }
}

Json read_claims(const Node& list, const Registry& registry) {
    Json claims = Json::array();
    for (const Node& item : items_of(list)) {
        Json claim = read_bounds(item, "a claim", {"claim", "published", "on", "comparisons"}, registry);
        claim["claim"] = trim(required(item, "a claim", "claim").scalar("\"claim\""));
        claim["published"] = read_published(required(item, "a claim", "published"));
        copy_choice(claim, item, "on", {"gpu", "cpu"});
        const auto add = [&](const Json& comparison, const Location& where) {
            const auto has = [&](const char* key) { return claim.contains(key) || comparison.contains(key); };
            if (!has("above") && !has("below"))
                where.fail("a claim needs a bound: \"above\", \"below\" or both");
            if (!has("where")) where.fail("a claim needs \"where\", to say which case it is about");
            claim["comparisons"].push_back(comparison);
        };
        if (const Node* comparisons = item.find("comparisons")) {
            for (const Node& one : comparisons->one_or_more("\"comparisons\""))
                add(read_bounds(one, "a comparison", {}, registry), one.where);
        } else {
            add(Json::object(), item.where);
        }
        claims.push_back(std::move(claim));
    }
    return claims;
}

}  // namespace ecbench
