#include "cli/record/migration.hpp"

#include "cli/record/case_keys.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {
namespace {

constexpr std::string_view kRobertsCurve = "Robert-25519";

/// The members whose texts may be the names of curves. The keys of a figure's `names` may be too.
bool holds_curves(std::string_view key) {
    return same_name(key, "curve") || same_name(key, "order");
}

void rename_curve(Json& value, bool is_curve) {
    if (is_curve && value == kAmbiguousCurve) value = kRobertsCurve;
    if (!value.is_structured()) return;
    for (const auto& [key, member] : value.items()) {
        if (const std::string old(kAmbiguousCurve); key == "names" && member.contains(old)) {
            member[std::string(kRobertsCurve)] = Json(member[old]);
            member.erase(old);
        }
        rename_curve(member, value.is_array() ? is_curve : holds_curves(key));
    }
}

bool rename_curve(Node& node, bool is_curve) {
    bool renamed = is_curve && node.is_scalar() && same_name(node.text, kAmbiguousCurve);
    if (renamed) node.text = kRobertsCurve;
    for (Node& child : node.children) {
        if (same_name(node.key, "names") && child.key == kAmbiguousCurve) child.key = kRobertsCurve;
        renamed = rename_curve(child, node.kind == Node::Kind::kArray ? is_curve : holds_curves(child.key)) ||
                  renamed;
    }
    return renamed;
}

void replace_in(Json& text, std::string_view old, std::string_view now) {
    if (!text.is_string()) return;
    auto& content = text.get_ref<std::string&>();
    if (const std::size_t at = content.find(old); at != std::string::npos)
        content.replace(at, old.size(), now);
}

/// Of a case's name, such as "openssl exponentiation=constant-time".
void rename_exponentiation_in(Json& name) {
    if (!is_openssl(split(plain_text(name), ' ').front())) return;
    for (const auto& [old, now] : kTimingOfExponentiation)
        replace_in(name, fmt::format("exponentiation={}", old), fmt::format("timing={}", now));
}

void rename_exponentiation(Json& record) {
    Json& keys = record["case"];
    for (const auto& [old, now] : kTimingOfExponentiation) {
        if (keys["exponentiation"] == old) keys["timing"] = now;
    }
    if (record.contains("name")) rename_exponentiation_in(record["name"]);
    keys.erase("exponentiation");
    if (!record.contains("shown")) return;
    for (Json& key : record["shown"]) replace_in(key, "exponentiation", "timing");
}

}  // namespace

void migrate_record(Json& record) {
    if (!record.contains("case") || !record["case"].is_object()) return;
    Json& keys = record["case"];
    if (keys.value("curve", Json()) == kAmbiguousCurve) {
        keys["curve"] = kRobertsCurve;
        if (record.contains("reason")) replace_in(record["reason"], kAmbiguousCurve, kRobertsCurve);
    }
    if (keys.contains("exponentiation") && !record.contains("plugin") &&
        is_openssl(plain_text(keys.value("algorithm", Json()))))
        rename_exponentiation(record);
    if (record.contains("baseline") && record["baseline"].contains("name"))
        rename_exponentiation_in(record["baseline"]["name"]);
}

void migrate_presentation(Json& presentation) {
    rename_curve(presentation, false);
}

bool migrate_experiment(Node& experiment) {
    return rename_curve(experiment, false);
}

}  // namespace ecbench
