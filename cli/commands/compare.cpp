#include <unistd.h>

#include <cmath>
#include <iostream>

#include "cli/analysis/change.hpp"
#include "cli/commands/commands.hpp"
#include "cli/report/report.hpp"
#include "cli/report/rows.hpp"
#include "cli/store/store.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {
namespace {

Records of_one_origin(const std::string& folder, const StoredResults& stored) {
    Records records = stored.counting();
    if (const std::size_t count = by_origin(records).size(); count > 1)
        throw UsageError(
            "{} holds results of {} machines or builds; compare the folders that were merged into it", folder,
            count);
    return records;
}

std::optional<double> median_of(const Record& record) {
    return record.ns_per_op ? std::optional(record.ns_per_op->median) : std::nullopt;
}

std::optional<double> if_timed(const Change& change, double ratio) {
    return change.raw_ratio > 0 ? std::optional(ratio) : std::nullopt;
}

Json change_json(const Change& change) {
    return {{"id", change.after->id},
            {"name", change.after->name},
            {"case", change.after->stored.at("case")},
            {"a_ns", Archive::write(median_of(*change.before))},
            {"b_ns", Archive::write(median_of(*change.after))},
            {"raw_ratio", Archive::write(if_timed(change, change.raw_ratio))},
            {"ratio", Archive::write(if_timed(change, change.ratio.value))},
            {"ci95", Archive::write(change.ratio.ci95)},
            {"anchored", change.anchored},
            {"pace_ratio", Archive::write(change.pace_ratio)},
            {"change", text_of(change.trend)}};
}

std::string change_remarks(const Change& change) {
    std::vector<std::string> remarks;
    for (const auto& [run, record] : {std::pair{"A: ", change.before}, {"B: ", change.after}}) {
        if (const std::string own = record->remarks(); !own.empty()) remarks.push_back(run + own);
    }
    append(remarks, key_changes(change.before->keys, change.after->keys));
    return joined(remarks, "; ");
}

/// The median distance of the ratios from 1. Between two runs of one build, that is their noise.
double typical_change(const Changes& changes) {
    std::vector<double> sizes;
    for (const Change& change : changes.matched) {
        if (change.raw_ratio > 0) sizes.push_back(std::expm1(std::abs(std::log(change.ratio.value))));
    }
    return sizes.empty() ? 0 : median(sizes);
}

/// Two stored runs cannot show that nothing changed.
std::string_view trend_text(Trend trend) {
    return trend == Trend::kUnchanged ? "cannot tell" : text_of(trend);
}

/// The least slowdown that would have been called one.
std::string least_change_text(const Change& change) {
    if (change.trend != Trend::kUnchanged) return "";
    return fmt::format("{:.0f}%",
                       std::ceil(100 * (change.ratio.value / change.ratio.ci95.value().front() - 1)));
}

std::string tally_text(const Changes& changes) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < names_of(Trend{}).size(); ++i) {
        const auto count = std::ranges::count(changes.matched, static_cast<Trend>(i), &Change::trend);
        if (count > 0) parts.push_back(fmt::format("{} {}", count, trend_text(static_cast<Trend>(i))));
    }
    return joined(parts, ", ");
}

Table changes_table(const Changes& changes) {
    const Records newer = mapped(changes.matched, &Change::after);
    const TimeUnit unit = TimeUnit::for_records(newer);
    CaseRows rows(newer, {{fmt::format("A ({})", unit.name), true},
                          {fmt::format("B ({})", unit.name), true},
                          {"B/A", true},
                          {"relative to the baseline", true},
                          {"pace", true},
                          {"range", true},
                          {"change"},
                          {"least visible", true},
                          {"notes"}});
    for (const Change& change : changes.matched) {
        rows.add(
            *change.after,
            {rounded(median_of(*change.before), unit.ns), rounded(median_of(*change.after), unit.ns),
             rounded(if_timed(change, change.raw_ratio)), change.anchored ? rounded(change.ratio.value) : "",
             rounded(change.pace_ratio), interval_text(change.ratio.ci95, 1),
             std::string(trend_text(change.trend)), least_change_text(change), change_remarks(change)});
    }
    const auto percent = [](double fraction) { return fmt::format("{:.1f}%", 100 * fraction); };
    std::vector<std::string> notes{
        fmt::format("{}. Half of the ratios are within {} of 1.", tally_text(changes),
                    percent(typical_change(changes))),
        std::string("Ratios are of times: above 1, B is slower. Relative to the baseline, B/A is divided by "
                    "the ratio of "
                    "a common baseline."),
        "\"pace\" is the same ratio for a fixed loop: it shows how the machine changed.",
        fmt::format("A range is a rule of thumb, and no confidence interval. It has the rounds' spread, and "
                    "the noise between runs: {} relative to the "
                    "baseline, and otherwise {}.",
                    percent(changes.noise.anchored), percent(changes.noise.raw)),
        "To see a change of a few percent, time the two builds together with `ecbench ab`."};
    add_origins(notes, {changes.matched.front().before});
    return rows.finish(notes);
}

void name_unmatched(const Records& records, const std::string& folder) {
    constexpr std::size_t kMostNamed = 10;
    if (records.empty()) return;
    const auto titles =
        mapped(std::span(records).first(std::min(records.size(), kMostNamed)), &Record::title);
    warn(printable(fmt::format("{} only in {}: {}{}", counted(records.size(), "case"), folder,
                               fmt::join(titles, "; "), records.size() > kMostNamed ? "; ..." : "")));
}

void print_changes(const Changes& changes, const Arguments& arguments, Format format) {
    const std::vector<Json> rows = mapped(changes.matched, change_json);
    if (!arguments.json) {
        const Table table = format == Format::kCsv
                                ? tidy_table(mapped(rows, [](const Json& row) { return &row; }))
                                : changes_table(changes);
        return print({&table, 1}, format);
    }
    Json all{{"cases", rows},
             {"noise", {{"anchored", changes.noise.anchored}, {"raw", changes.noise.raw}}},
             {"typical_change", typical_change(changes)}};
    const auto case_of = [](const Record* record) { return record->stored.at("case"); };
    all["only_in_a"] = mapped(changes.only_before, case_of);
    all["only_in_b"] = mapped(changes.only_after, case_of);
    std::cout << json_text(all, 2) << "\n" << std::flush;
}

/// Why the case does not pass --fail-above. Empty if it does.
std::string gate_failure(const Change& change, double allowed, bool strict) {
    if (change.trend == Trend::kBroken) return "is wrong or failed in B";
    if (change.trend == Trend::kFixed) return "";
    if (change.raw_ratio == 0)
        return fmt::format("could not be checked: it has no time in {}", change.after->ns_per_op ? "A" : "B");
    if (change.before->lacks_calm() || change.after->lacks_calm())
        return "could not be checked: the machine was never quiet";
    if (change.ratio.value > 1 + allowed)
        return fmt::format("is {:.1f}% slower{}", 100 * (change.ratio.value - 1),
                           change.trend == Trend::kSlower ? "" : ", which may be noise");
    if (strict && (!change.ratio.ci95 || change.ratio.ci95->back() > 1 + allowed))
        return "could not be checked: the noise may hide such a slowdown";
    return "";
}

}  // namespace

int compare_command(const Arguments& arguments) {
    const Format format = table_format(arguments.format);
    const double allowed =
        arguments.fail_above.empty() ? 0 : parse_percent({"--fail-above"}, arguments.fail_above) / 100;
    std::optional<double> noise;
    if (!arguments.noise.empty()) noise = parse_percent({"--noise"}, arguments.noise) / 100;

    const StoredResults a = read_results(arguments.path);
    const StoredResults b = read_results(arguments.other_path);
    const Changes changes =
        find_changes(of_one_origin(arguments.path, a), of_one_origin(arguments.other_path, b), noise);
    if (changes.matched.empty() && !arguments.fail_above.empty())
        throw Error("{} and {} have no timed case in common, so nothing could be checked", arguments.path,
                    arguments.other_path);
    if (changes.matched.empty())
        throw UsageError("{} and {} have no timed case in common", arguments.path, arguments.other_path);
    for (const Change& change : changes.matched) {
        Provenance before = *change.before;
        before.build = change.after->build;
        before.pairing = change.after->pairing;
        const std::string other = origin_difference(before, *change.after);
        if (other.empty()) continue;
        warn(printable(fmt::format("B comes from {}, so the ratios compare the machines too", other)));
        break;
    }
    if (changes.matched.front().before->pairing != changes.matched.front().after->pairing)
        warn(
            "one run timed whole rounds and kept disturbed ones, so the ratios compare two methods of "
            "measuring too");
    name_unmatched(changes.only_before, arguments.path);
    name_unmatched(changes.only_after, arguments.other_path);
    print_changes(changes, arguments, format);
    if (arguments.fail_above.empty()) return kSuccess;

    ExitStatus status = kSuccess;
    const auto fail = [&](const Record& record, std::string_view cause) {
        complain(printable(fmt::format("{} {}", record.title(), cause)));
        status = kWrongOrFailed;
    };
    for (const Change& change : changes.matched) {
        if (const std::string cause = gate_failure(change, allowed, arguments.strict); !cause.empty())
            fail(*change.after, cause);
    }
    for (const Record* record : changes.only_before) {
        if (record->ns_per_op) fail(*record, "could not be checked: it is not in B");
    }
    for (const Record* record : changes.only_after) {
        if (record->is_bad()) fail(*record, "is wrong or failed in B");
    }
    return status;
}

}  // namespace ecbench
