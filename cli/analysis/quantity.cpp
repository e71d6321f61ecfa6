#include "cli/analysis/quantity.hpp"

#include <cmath>

#include "cli/experiment/peers.hpp"
#include "cli/store/store.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

Estimate inverse(const Estimate& a) {
    return a.ci95 ? Estimate{1 / a.value, {{1 / (*a.ci95)[1], 1 / (*a.ci95)[0]}}} : Estimate{1 / a.value};
}

bool is_duration(const Query& query) {
    return query.value == Measurand::kTime || query.value == Measurand::kLatency;
}

bool is_time(const Query& query) {
    return is_duration(query) || query.value == Measurand::kThroughput;
}

/// Times are in nanoseconds.
std::optional<Estimate> value_in(const Record& record, const Query& query) {
    if (query.value == Measurand::kRescues) {
        const std::optional<Rate> rate = record.rescues(static_cast<double>(record.checked));
        return rate ? std::optional(rate->estimate().widened(kRescueError)) : std::nullopt;
    }
    if (is_time(query)) {
        if (!record.ns_per_op) return std::nullopt;
        const Estimate time{record.ns_per_op->median, record.ns_per_op->ci95};
        if (query.value == Measurand::kThroughput) return inverse(time / 1e9);
        return query.value == Measurand::kTime ? time
                                               : time / (time.value / record.latency_ns.value_or(time.value));
    }
    if (query.value) return record.operations ? std::optional(Estimate{}) : std::nullopt;
    Estimate sum;
    for (const auto& [path, weight] : query.sum) {
        const auto term = record.number_at(path);
        if (!term) return std::nullopt;
        if (query.sum.size() == 1 && weight > 0) return term->estimate / (1 / weight);
        sum.value += term->estimate.value * weight;
    }
    return sum;
}

struct Chosen {
    const Record* record = nullptr;
    Estimate estimate{};
    std::string missing{};
    std::vector<std::string> algorithms{};  ///< Of all that were timed and could have been chosen.
};

/// Other load only lengthens a time, so a disturbed case that is still the fastest is the one to take: a
/// ratio over the next one would be too good. Any other doubt puts a case last. A wrong result spoils the
/// whole choice.
Chosen choose_case(const Records& records, const Selector& selector, const Query& query) {
    Chosen best;
    const auto merit = [&](const Record& record, const Estimate& e) {
        const bool stands = std::ranges::all_of(record.doubts(), [](const std::string& doubt) {
            return doubt == "no-calm" || doubt == "shared-core" || doubt == "unprobed";
        });
        return std::pair(stands, is_duration(query) ? -e.value : e.value);
    };
    const Records matches = matching(records, selector);
    if (matches.empty()) return {.missing = unknown_origin(records, selector)};
    if (by_origin(matches).size() > 1)
        return {.missing =
                    "it selects cases of several machines or builds; select one, by the names that merge "
                    "gives them"};
    for (const Record* record : matches) {
        if (record->status == Status::kWrong) return {.missing = record->remarks()};
        const std::optional<Estimate> estimate = value_in(*record, query);
        if (!estimate) {
            const std::string remarks =
                record->status == Status::kSkipped ? record->reason.value_or("") : record->remarks();
            best.missing = remarks.empty() ? "its record has no such value" : remarks;
        } else if (best.record == nullptr || merit(*record, *estimate) > merit(*best.record, best.estimate)) {
            std::tie(best.record, best.estimate) = std::tie(record, *estimate);
        }
        if (estimate) append_once(best.algorithms, record->keys.algorithm);
    }
    return best;
}

/// Times from the same rounds are compared call by call, so that drift cancels. Otherwise the interval
/// reaches from the least quotient of the two to the largest. None without calm.
std::optional<Estimate> ratio_of(const Chosen& a, const Chosen& b, const Query& query) {
    const double ratio = a.estimate.value / b.estimate.value;
    const std::optional<Estimate> times = is_time(query) ? a.record->time_over(*b.record) : Estimate{};
    if (!times) return std::nullopt;
    if (is_time(query) && a.record->ran_beside(*b.record)) {
        if (query.value == Measurand::kThroughput) return inverse(*times);
        const double medians = a.record->ns_per_op.value().median / b.record->ns_per_op.value().median;
        return *times / (medians / ratio);
    }
    if (!a.estimate.ci95 || !b.estimate.ci95) return Estimate{ratio};
    return Estimate{
        ratio,
        {{(*a.estimate.ci95)[0] / (*b.estimate.ci95)[1], (*a.estimate.ci95)[1] / (*b.estimate.ci95)[0]}}};
}

/// A ratio of times may have the peer on either side.
std::vector<std::string> reservations_on(const Chosen& own, const Chosen& other) {
    const bool inverted = own.record->peer && !other.record->peer;
    const Chosen& baseline = inverted ? own : other;
    const Record& subject = *(inverted ? other : own).record;
    Speedup ratio;
    if (own.record != other.record) ratio.handicaps = handicaps_among(baseline.record->warnings);
    if (baseline.record->peer && !subject.peer)
        ratio.absent_peers = absent_peers(subject, baseline.algorithms);
    return ratio.reservations();
}

std::string field_operations(const MeanCounts& counts) {
    std::vector<std::string> terms;
    for (const auto& [count, symbol] : {std::pair{Count::kMultiply, "M"},
                                        {Count::kSquare, "S"},
                                        {Count::kSquareRoot, "SR"},
                                        {Count::kReduce, "R"},
                                        {Count::kHalfTrace, "QS"},
                                        {Count::kInvert, "I"}}) {
        if (counts[count] != 0) terms.push_back(quantity_text(counts[count], true) + symbol);
    }
    return joined(terms, " + ");
}

/// In nanoseconds, for a time. 0 if the record has no clock.
double size_of_unit(const Record& record, Unit unit) {
    if (unit == Unit::kCycles || unit == Unit::kKilocycles) {
        const std::optional<double> cycles = record.cycles_per_op.value_or(Cycles{}).median;
        return cycles && record.ns_per_op
                   ? (unit == Unit::kCycles ? 1 : 1000) * record.ns_per_op->median / *cycles
                   : 0;
    }
    if (unit == Unit::kPercent) return 0.01;
    return nanoseconds_in(unit);
}

bool is_exact(const Record& record, const Query& query) {
    const auto whole = [&](const auto& term) { return record.number_at(term.first).value().is_integer; };
    return record.operations || (!query.value && std::ranges::all_of(query.sum, whole));
}

void narrow(Selector& selector, const std::optional<Selector>& more) {
    for (const auto& [key, values] : more.value_or(Selector{})) member_of(selector, key) = values;
}

}  // namespace

Query merge_levels(std::initializer_list<const Query*> levels) {
    Query merged{.where = Selector{}, .value = Measurand::kTime};
    Selector over;
    for (const Query* level : levels) {
        if (level->value || !level->sum.empty())
            std::tie(merged.value, merged.sum) = std::tie(level->value, level->sum);
        if (level->unit) merged.unit = level->unit;
        for (const auto number : {&Query::per, &Query::within_ms, &Query::above, &Query::below}) {
            if (level->*number) merged.*number = level->*number;
        }
        narrow(*merged.where, level->where);
        if (!level->over) narrow(over, level->where);
    }
    for (const Query* level : levels) {
        narrow(over, level->over);
        if (level->over) merged.over = over;
    }
    return merged;
}

Quantity evaluate(const Records& records, const Query& merged) {
    const Records prompt = keep(records, [&](const Record& record) {
        return record.latency_ns.value_or(0) <= 1e6 * merged.within_ms.value_or(HUGE_VAL);
    });
    Chosen own = choose_case(prompt, merged.where.value(), merged);
    if (own.record == nullptr) {
        // Where even the fastest call is too slow, nothing is done within the time.
        own = choose_case(records, *merged.where, merged);
        if (own.record == nullptr || merged.value != Measurand::kThroughput) return {.missing = own.missing};
        return {.number = Estimate{0, {{0, 0}}}, .records = {own.record}};
    }
    if (merged.value == Measurand::kFieldOperations)
        return {
            .text = field_operations(own.record->operations.value()), .exact = true, .records = {own.record}};
    Quantity quantity{
        .number = own.estimate, .exact = is_exact(*own.record, merged), .records = {own.record}};
    double divisor = size_of_unit(*own.record, merged.unit.value_or(Unit::kNanoseconds));
    if (merged.over) {
        const Chosen other = choose_case(records, *merged.over, merged);
        if (other.record == nullptr) return {.missing = other.missing};
        if (other.estimate.value == 0) return {.missing = "it would divide by 0"};
        quantity.number = ratio_of(own, other, merged);
        quantity.records.push_back(other.record);
        quantity.no_calm = !quantity.number;
        if (quantity.no_calm) return quantity;
        if (is_time(merged)) quantity.reservations = reservations_on(own, other);
        divisor = merged.unit == Unit::kPercent ? divisor : 1;
    }
    if (divisor == 0) return {.missing = "its record has no cycles"};
    quantity.number = quantity.number.value() / (divisor * merged.per.value_or(1));
    return quantity;
}

std::string quantity_text(double value, bool exact) {
    return value == 0 || (exact && value == std::floor(value)) ? fmt::format("{:.0f}", value)
                                                               : significant(value);
}

}  // namespace ecbench
