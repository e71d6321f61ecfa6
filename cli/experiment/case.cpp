#include "cli/experiment/case.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "algos/random.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

void require_curve_applies(const Case& spec) {
    const Curve& curve = *spec.curve;
    if (const std::string_view objection = spec.algorithm->objection(curve); !objection.empty())
        throw Inapplicable(concat(spec.algorithm->name, " does not apply to ", curve.name, ": ", objection));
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

}  // namespace

Json option_json(const Option& option, int value) {
    const std::string text = option.text_of(value);
    return text == std::to_string(value) ? Json(value) : Json(text);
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
    if (measure == Measure::kOperations && a.peer)
        throw Inapplicable("a peer's operations cannot be counted");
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
    const Json fields = to_json();
    std::string text = label.empty() ? std::string(algorithm->name) : label;
    for (const std::string_view key : shown) {
        const std::string value = plain_text(fields.at(std::string(key)));
        if (!value.empty()) text += key == "algorithm" ? concat(" ", value) : concat(" ", key, "=", value);
    }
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
    Json fields{{"algorithm", algorithm->name}, {"operation", name_of(operation)}};
    if (curve != nullptr) {
        fields["curve"] = curve->name;
    } else {
        fields["bits"] = bits;
    }
    fields["batch"] = batch;
    fields["workers"] = workers;
    if (curve == nullptr) fields["shared"] = kSharingNames.at(static_cast<int>(sharing));
    for (const auto& [option, value, unused, given] : settings.entries()) {
        const Json unset = unused ? Json() : Json("auto");
        fields[std::string(option->name)] = value ? option_json(*option, *value) : unset;
    }
    for (const auto& [name, value] : lacking) fields[std::string(name)] = value;
    if (is_part(operation) && measure == Measure::kTime)
        fields["dependency"] = kDependencyNames.at(static_cast<int>(dependency));
    if (measure != Measure::kTime) fields["measure"] = kMeasureNames.at(static_cast<int>(measure));
    if (!label.empty()) fields["label"] = label;
    return fields;
}

std::string Case::id(Word seed, const Method& method) const {
    // Sorted, and without unused options, so that adding or reordering options changes as few ids as it can.
    const Json fields = to_json();
    std::vector<std::string> parts;
    for (const auto& [key, value] : fields.items()) {
        if (!value.is_null()) parts.push_back(concat(key, "=", json_text(value)));
    }
    std::sort(parts.begin(), parts.end());
    return hex_id(stable_hash(concat(join(parts, ","), ";", seed, ";", method.inputs, ";", method.repeats)));
}

}  // namespace ecbench
