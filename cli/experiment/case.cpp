#include "cli/experiment/case.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "algos/curve/dispatch.hpp"
#include "algos/random.hpp"
#include "cli/experiment/selector.hpp"

namespace ecbench {
namespace {

void require_curve_applies(const Case& spec) {
    const Curve& curve = *spec.curve;
    if (const std::string_view objection = spec.algorithm->objection(curve); !objection.empty())
        throw Inapplicable(concat(spec.algorithm->name, " does not apply to ", curve.name, ": ", objection));
    if (const std::string_view objection = needs_halving(curve);
        spec.operation == Operation::kPointHalve && !objection.empty())
        throw Inapplicable(std::string(objection));
    if (spec.operation == Operation::kFieldHalfTrace && curve.form == CurveForm::kBinary &&
        curve.modulus.degree % 2 == 0)
        throw Inapplicable("the half-trace needs a field of odd degree");
    if (is_part(spec.operation) && curve.order.bit_length() < 64)
        throw Inapplicable("a chain of single operations needs an order of 64 bits, so as not to meet 0");
    if (needs_binary_field(spec.operation) && curve.form != CurveForm::kBinary)
        throw Inapplicable(concat(name_of(spec.operation), " needs a binary curve"));
    if (spec.sharing != Sharing::kNone)
        throw Inapplicable("a case on a curve has no modulus or key to share");
}

void require_size_applies(const Case& spec) {
    if (spec.bits == kAnyBits) return;
    if (const std::string objection = spec.algorithm->size_objection(spec.bits, spec.bits);
        !objection.empty())
        throw Inapplicable(objection);
}

/// One member of a record's `case`.
struct CaseField {
    enum Kind { kText, kNumber, kNull };

    std::string_view key;
    std::string text;
    Kind kind = kText;

    Json json() const {
        return kind == kText ? Json(text) : kind == kNumber ? Json(std::stoi(text)) : Json();
    }
};

CaseField option_field(const Option& option, int value) {
    std::string text = option.text_of(value);
    const bool number = text == std::to_string(value);
    return {option.name, std::move(text), number ? CaseField::kNumber : CaseField::kText};
}

/// Much cheaper than JSON, which matters in a large sweep.
std::vector<CaseField> fields_of(const Case& spec) {
    std::vector<CaseField> fields;
    fields.reserve(spec.settings.entries().size() + 8);
    const auto text = [&](std::string_view key, std::string_view value) {
        fields.push_back({key, std::string(value)});
    };
    const auto number = [&](std::string_view key, int value) {
        fields.push_back({key, std::to_string(value), CaseField::kNumber});
    };
    text("algorithm", spec.algorithm->name);
    text("operation", name_of(spec.operation));
    spec.curve != nullptr ? text("curve", spec.curve->name) : number("bits", spec.bits);
    number("batch", spec.batch);
    number("workers", spec.workers);
    if (spec.curve == nullptr) text("shared", kSharingNames.at(static_cast<int>(spec.sharing)));
    for (const Settings::Entry& entry : spec.settings.entries()) {
        const std::string_view key = entry.option->name;
        const auto lacked = std::ranges::find(spec.lacking, key, [](const auto& pair) { return pair.first; });
        if (lacked != spec.lacking.end())
            text(key, lacked->second);
        else if (entry.value)
            fields.push_back(option_field(*entry.option, *entry.value));
        else
            entry.unused ? fields.push_back({key, "", CaseField::kNull}) : text(key, "auto");
    }
    if (is_part(spec.operation) && spec.measure == Measure::kTime)
        text("dependency", kDependencyNames.at(static_cast<int>(spec.dependency)));
    if (spec.measure != Measure::kTime) text("measure", kMeasureNames.at(static_cast<int>(spec.measure)));
    if (!spec.label.empty()) text("label", spec.label);
    return fields;
}

std::string json_string(const std::string& text) {
    const bool plain =
        std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
    return plain ? concat("\"", text, "\"") : json_text(text);
}

}  // namespace

Json option_json(const Option& option, int value) {
    return option_field(option, value).json();
}

std::string hex_id(Word hash) {
    std::string id;
    for (int shift = kWordBits - 4; shift >= 0; shift -= 4) id += "0123456789abcdef"[hash >> shift & 15];
    return id;
}

void Case::require_applicable() const {
    const Algorithm& a = *algorithm;
    if (!a.does(operation)) throw Inapplicable(concat(a.name, " does not do ", name_of(operation)));
    if (!lacking.empty())
        throw Inapplicable(concat(a.name, " has no ", lacking[0].first, "=", lacking[0].second));
    curve != nullptr ? require_curve_applies(*this) : require_size_applies(*this);
    if (is_part(operation) && batch > 1)
        throw Inapplicable("a single operation takes no batch; set dependency=stream");
    if (measure == Measure::kOperations && (a.peer || a.is_plugin()))
        throw Inapplicable(concat(a.peer ? "a peer's" : "a plugin's", " operations cannot be counted"));
    if (workers > batch) {
        throw Inapplicable(
            concat("workers=", workers, " needs a batch of at least ", workers, ", not ", batch));
    }
    if (a.on_device && measure == Measure::kOperations)
        throw Inapplicable("a kernel's operations cannot be counted; see ecbench kernels");
    if (a.on_device && workers > 1) throw Inapplicable("a device takes the whole batch, and no workers");
}

void Case::resolve() {
    const Algorithm& a = *algorithm;
    settings.mark_unused(operation);
    if (is_part(operation) && measure == Measure::kTime) shown.emplace_back("dependency");
    try {
        require_applicable();
        if (const std::string missing = a.missing(); !missing.empty()) throw Unavailable(missing);
        curve != nullptr ? a.resolve(*curve, settings) : a.resolve_modular(task(), settings);
    } catch (const Inapplicable& reason) {
        skip_reason = reason.what();
    } catch (const Unavailable& reason) {
        skip_reason = reason.what();
        unavailable = true;
    }
}

void Case::require_runnable() const {
    if (unavailable) throw Unavailable(skip_reason);
    if (!skip_reason.empty()) throw Inapplicable(skip_reason);
}

std::string Case::workload() const {
    if (curve == nullptr && bits == kAnyBits) return std::string(name_of(operation));
    const std::string size = curve != nullptr ? std::string(curve->name) : concat(bits, " bits");
    return operation == Operation::kScalarMul ? size : concat(size, " ", name_of(operation));
}

std::string Case::name() const {
    const std::vector<CaseField> fields = fields_of(*this);
    std::string text = label.empty() ? std::string(algorithm->name) : label;
    for (const std::string_view key : shown) {
        const std::string& value = std::ranges::find(fields, key, &CaseField::key)->text;
        if (!value.empty()) text += key == "algorithm" ? concat(" ", value) : concat(" ", key, "=", value);
    }
    return text;
}

std::string Case::name_with_sizes() const {
    std::string text = printable(name());
    if (batch != 1) text += concat(" batch=", batch);
    if (workers != 1) text += concat(" workers=", workers);
    if (sharing != Sharing::kNone) text += concat(" shared=", kSharingNames.at(static_cast<int>(sharing)));
    return text;
}

std::vector<std::string_view> Case::ignored_options() const {
    std::vector<std::string_view> names;
    for (const Settings::Entry& entry : settings.entries()) {
        if (entry.unused && entry.value) names.push_back(entry.option->name);
    }
    return names;
}

Json Case::to_json() const {
    Json json;
    for (const CaseField& field : fields_of(*this)) json[std::string(field.key)] = field.json();
    return json;
}

bool Case::matches(const Json& selector) const {
    if (selector.empty()) return true;
    Json asked = Json::object();
    for (const CaseField& field : fields_of(*this)) {
        if (selector.contains(field.key)) asked[std::string(field.key)] = field.json();
    }
    return selects(selector, asked);
}

std::string Case::id(Word seed, const Method& method) const {
    // Sorted, and without unused options, so that adding or reordering options changes as few ids as it can.
    std::vector<std::string> parts;
    for (const CaseField& field : fields_of(*this)) {
        if (field.kind != CaseField::kNull)
            parts.push_back(concat(field.key, "=",
                                   field.kind == CaseField::kText ? json_string(field.text) : field.text));
    }
    std::sort(parts.begin(), parts.end());
    return hex_id(stable_hash(concat(join(parts, ","), ";", seed, ";", method.inputs, ";", method.repeats)));
}

}  // namespace ecbench
