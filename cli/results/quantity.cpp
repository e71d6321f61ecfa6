#include "cli/results/quantity.hpp"

#include <cmath>

#include "cli/text/format.hpp"

namespace ecbench {
namespace {

/// Like field(), but in a list a step picks the item with that `name` or `role`.
const Json& follow(const Json& record, const std::string& path) {
    static const Json null;
    const Json* place = &record;
    for (const std::string& step : split(path.substr(1), '/')) {
        const auto named = [&](const Json& item) {
            return field(item, "/name") == step || field(item, "/role") == step;
        };
        const auto found =
            place->is_array() ? std::find_if(place->begin(), place->end(), named) : place->find(step);
        if (found == place->end()) return null;
        place = &*found;
    }
    return *place;
}

Estimate with_interval(const Json& value, const Json& interval) {
    Estimate estimate{value.get<double>()};
    if (interval.is_array()) estimate.ci95 = interval.get<std::array<double, 2>>();
    return estimate;
}

/// Wilson's interval, over the multiplications that were checked.
Estimate rescue_rate(const Json& record) {
    const double rate = record.at("rescue_rate");
    const double margin = 1.96 * 1.96 / std::max(1.0, record.at("checked").get<double>());
    const double reach = std::sqrt(margin * rate * (1 - rate) + margin * margin / 4);
    return {rate,
            {{std::max(0.0, rate + margin / 2 - reach) / (1 + margin),
              (rate + margin / 2 + reach) / (1 + margin)}}};
}

Estimate inverse(const Estimate& a) {
    return a.ci95 ? Estimate{1 / a.value, {{1 / (*a.ci95)[1], 1 / (*a.ci95)[0]}}} : Estimate{1 / a.value};
}

bool is_time(const Json& value) {
    return value == "time" || value == "latency" || value == "throughput";
}

/// Times are in nanoseconds.
std::optional<Estimate> value_in(const Json& record, const Json& value) {
    if (value == "rescues")
        return record.contains("rescue_rate") ? std::optional(rescue_rate(record)) : std::nullopt;
    if (is_time(value)) {
        if (!record.contains("ns_per_op")) return std::nullopt;
        const Estimate time =
            with_interval(field(record, "/ns_per_op/median"), field(record, "/ns_per_op/ci95"));
        if (value == "throughput") return inverse(time / 1e9);
        return value == "time" ? time : time / (time.value / record.at("latency_ns").get<double>());
    }
    if (!value.is_object()) return record.contains("operations") ? std::optional(Estimate{}) : std::nullopt;
    Estimate sum;
    for (const auto& [path, weight] : value.items()) {
        const Json& term = follow(record, path);
        if (!term.is_number()) return std::nullopt;
        if (value.size() == 1 && weight > 0)
            return with_interval(term, follow(record, path + "_ci95")) / (1 / weight.get<double>());
        sum.value += term.get<double>() * weight.get<double>();
    }
    return sum;
}

struct Chosen {
    const Json* record = nullptr;
    Estimate estimate{};
    std::string missing{};
};

/// A case without doubts comes before any that has some. A wrong result spoils the whole choice.
Chosen choose_case(const Records& records, const Json& selector, const Json& value) {
    Chosen best;
    const double sign = value == "time" || value == "latency" ? -1 : 1;
    const auto merit = [&](const Json& record, const Estimate& e) {
        return std::pair(doubts_of(record).empty(), sign * e.value);
    };
    for (const Json* record : matching(records, selector)) {
        if (record->at("status") == "wrong") return {.missing = remarks_of(*record)};
        const std::optional<Estimate> estimate = value_in(*record, value);
        if (!estimate) {
            const std::string remarks = record->at("status") == "skipped"
                                            ? plain_text(field(*record, "/reason"))
                                            : remarks_of(*record);
            best.missing = remarks.empty() ? "its record has no such value" : remarks;
        } else if (best.record == nullptr || merit(*record, *estimate) > merit(*best.record, best.estimate)) {
            best = {record, *estimate};
        }
    }
    return best;
}

/// Times from the same rounds are compared round by round, so that drift cancels. Otherwise the interval
/// reaches from the least quotient of the two to the largest.
Estimate ratio_of(const Chosen& a, const Chosen& b, const Json& value) {
    const double ratio = a.estimate.value / b.estimate.value;
    if (is_time(value) && a.record->contains("samples_ns") &&
        a.record->at("group") == b.record->at("group")) {
        Estimate paired = ratio_of_medians(a.record->at("samples_ns").get<Samples>(),
                                           b.record->at("samples_ns").get<Samples>());
        if (value == "throughput") paired = inverse(paired);
        return paired / (paired.value / ratio);
    }
    if (!a.estimate.ci95 || !b.estimate.ci95) return {ratio};
    return {ratio,
            {{(*a.estimate.ci95)[0] / (*b.estimate.ci95)[1], (*a.estimate.ci95)[1] / (*b.estimate.ci95)[0]}}};
}

std::string field_operations(const Json& record) {
    std::vector<std::string> terms;
    for (const auto& [name, symbol] : {std::pair{"multiply", "M"},
                                       {"square", "S"},
                                       {"square_root", "SR"},
                                       {"reduce", "R"},
                                       {"half_trace", "QS"},
                                       {"invert", "I"}}) {
        const double count = field(record, "/operations/field").value(name, 0.0);
        if (count != 0) terms.push_back(quantity_text(count, true) + symbol);
    }
    return join(terms, " + ");
}

/// In nanoseconds, for a time. 0 if the record has no clock.
double size_of_unit(const Json& record, const std::string& unit) {
    if (!unit.ends_with("cycles")) return unit == "µs" ? 1e3 : unit == "ms" ? 1e6 : unit == "%" ? 0.01 : 1;
    const Json& gigahertz = field(record, "/cycles_per_op/gigahertz");
    return gigahertz.is_number() ? (unit == "cycles" ? 1 : 1000) / gigahertz.get<double>() : 0;
}

bool is_exact(const Json& record, const Json& value) {
    if (record.contains("operations")) return true;
    const auto whole = [&](const auto& term) { return follow(record, term.key()).is_number_integer(); };
    return value.is_object() && std::all_of(value.items().begin(), value.items().end(), whole);
}

}  // namespace

Json merge_levels(std::initializer_list<const Json*> levels) {
    Json merged{{"value", "time"}};
    Json where = Json::object();
    Json over = Json::object();
    for (const Json* level : levels) {
        merged.update(*level);
        where.update(level->value("where", Json::object()));
        if (!level->contains("over")) over.update(level->value("where", Json::object()));
    }
    for (const Json* level : levels) over.update(level->value("over", Json::object()));
    merged["where"] = where;
    if (merged.contains("over")) merged["over"] = over;
    return merged;
}

Quantity evaluate(const Records& records, const Json& merged) {
    const Json& value = merged.at("value");
    const Records prompt = keep(records, [&](const Json& record) {
        return record.value("latency_ns", 0.0) <= 1e6 * merged.value("within_ms", HUGE_VAL);
    });
    Chosen own = choose_case(prompt, merged.at("where"), value);
    if (own.record == nullptr) {
        // Where even the fastest call is too slow, nothing is done within the time.
        own = choose_case(records, merged.at("where"), value);
        if (own.record == nullptr || value != "throughput") return {.missing = own.missing};
        return {.number = Estimate{0, {{0, 0}}}, .records = {own.record}};
    }
    Quantity quantity{.number = own.estimate, .exact = is_exact(*own.record, value), .records = {own.record}};
    if (value == "field-operations")
        return {.text = field_operations(*own.record), .exact = true, .records = {own.record}};
    const std::string unit = merged.value("unit", "");
    double divisor = size_of_unit(*own.record, unit);
    if (merged.contains("over")) {
        const Chosen other = choose_case(records, merged.at("over"), value);
        if (other.record == nullptr) return {.missing = other.missing};
        if (other.estimate.value == 0) return {.missing = "it would divide by 0"};
        quantity.number = ratio_of(own, other, value);
        quantity.records.push_back(other.record);
        divisor = unit == "%" ? divisor : 1;
    }
    if (divisor == 0) return {.missing = "its record has no cycles"};
    quantity.number = *quantity.number / (divisor * merged.value("per", 1.0));
    return quantity;
}

std::vector<std::string> doubts_of(const Json& record) {
    std::vector<std::string> doubts;
    const Json& warnings = field(record, "/warnings");
    for (const char* name :
         {"cpu-device", "oversubscribed", "cpu-quota", "emulated", "debug-build", "shared-core"}) {
        if (std::find(warnings.begin(), warnings.end(), name) != warnings.end()) doubts.emplace_back(name);
    }
    return doubts;
}

std::string quantity_text(double value, bool exact) {
    return value == 0 || (exact && value == std::floor(value)) ? fixed(value, 0) : significant(value);
}

}  // namespace ecbench
