#include <unistd.h>

#include <cmath>
#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/results/change.hpp"
#include "cli/results/origin.hpp"
#include "cli/results/report.hpp"
#include "cli/results/store.hpp"
#include "cli/text/integers.hpp"
#include "cli/text/names.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

double read_percentage(const char* flag, std::string_view text) {
    text = trim(text);
    const double percent = parse_number({flag}, text.ends_with('%') ? text.substr(0, text.size() - 1) : text);
    if (percent < 0) Location{flag}.fail("the percentage must not be negative");
    return percent / 100;
}

Records of_one_origin(const std::string& folder, const StoredResults& stored) {
    Records records = in_order(stored.records);
    if (const std::size_t count = by_origin(records).size(); count > 1)
        throw UsageError(folder, " holds results of ", count,
                         " machines or builds; compare the folders that were merged into it");
    return records;
}

Json change_json(const Change& change) {
    const bool timed = change.raw_ratio > 0;
    return {{"id", change.after->at("id")},
            {"name", field(*change.after, "/name")},
            {"case", change.after->at("case")},
            {"a_ns", field(*change.before, "/ns_per_op/median")},
            {"b_ns", field(*change.after, "/ns_per_op/median")},
            {"raw_ratio", timed ? Json(change.raw_ratio) : Json()},
            {"ratio", timed ? Json(change.ratio.value) : Json()},
            {"ci95", change.ratio.ci95 ? Json(*change.ratio.ci95) : Json()},
            {"anchored", change.anchored},
            {"pace_ratio", change.pace_ratio ? Json(*change.pace_ratio) : Json()},
            {"change", kTrendNames.at(static_cast<int>(change.trend))}};
}

std::string change_remarks(const Change& change) {
    std::vector<std::string> remarks;
    for (const auto& [run, record] : {std::pair{"A: ", change.before}, {"B: ", change.after}}) {
        if (const std::string own = remarks_of(*record); !own.empty()) remarks.push_back(run + own);
    }
    for (const auto& [key, value] : change.after->at("case").items()) {
        if (const Json old = change.before->at("case").value(key, Json()); old != value)
            remarks.push_back(concat(key, " was ", json_text(old), " and is ", json_text(value)));
    }
    return join(remarks, "; ");
}

/// The median distance of the ratios from 1. Between two runs of one build, that is their noise.
double typical_change(const Changes& changes) {
    std::vector<double> sizes;
    for (const Change& change : changes.matched) {
        if (change.raw_ratio > 0) sizes.push_back(std::expm1(std::abs(std::log(change.ratio.value))));
    }
    return sizes.empty() ? 0 : median(sizes);
}

std::string tally_text(const Changes& changes) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < kTrendNames.size(); ++i) {
        const auto count = std::ranges::count(changes.matched, static_cast<Trend>(i), &Change::trend);
        if (count > 0) parts.push_back(concat(count, " ", kTrendNames.at(i)));
    }
    return join(parts, ", ");
}

Table changes_table(const Changes& changes) {
    Records newer;
    for (const Change& change : changes.matched) newer.push_back(change.after);
    const TimeUnit unit = TimeUnit::for_records(newer);
    CaseRows rows(newer, {{concat("A (", unit.name, ")"), true},
                          {concat("B (", unit.name, ")"), true},
                          {"B/A", true},
                          {"less drift", true},
                          {"pace", true},
                          {"95% CI", true},
                          {"change"},
                          {"notes"}});
    for (const Change& change : changes.matched) {
        const Json json = change_json(change);
        rows.add(*change.after,
                 {rounded(json["a_ns"], unit.ns), rounded(json["b_ns"], unit.ns), rounded(json["raw_ratio"]),
                  change.anchored ? rounded(json["ratio"]) : "", rounded(json["pace_ratio"]),
                  interval_text(json["ci95"], 1), plain_text(json["change"]), change_remarks(change)});
    }
    const auto percent = [](double fraction) { return fixed(100 * fraction, 1) + "%"; };
    std::vector<std::string> notes{
        concat(tally_text(changes), ". Half of the ratios are within ", percent(typical_change(changes)),
               " of 1."),
        "Ratios are of times: above 1, B is slower. \"less drift\" is that over "
        "the ratio of a common baseline.",
        "\"pace\" is the same ratio for a fixed loop: it shows how the machine changed.",
        concat("An interval has the rounds' spread, and the noise between runs: ",
               percent(changes.noise.anchored), " less drift, and otherwise ", percent(changes.noise.raw),
               ".")};
    add_origins(notes, {changes.matched.front().before});
    return rows.finish(notes);
}

void name_unmatched(const Records& records, const std::string& folder) {
    constexpr std::size_t kMostNamed = 10;
    if (records.empty()) return;
    std::vector<std::string> titles;
    for (std::size_t i = 0; i < std::min(records.size(), kMostNamed); ++i)
        titles.push_back(case_title(*records[i]));
    warn(printable(concat(counted(records.size(), "case"), " only in ", folder, ": ", join(titles, "; "),
                          records.size() > kMostNamed ? "; ..." : "")));
}

void print_changes(const Changes& changes, const CompareArguments& arguments, Format format) {
    std::vector<Json> rows;
    for (const Change& change : changes.matched) rows.push_back(change_json(change));
    if (!arguments.json) {
        const Table table = format == Format::kCsv ? tidy_table(rows) : changes_table(changes);
        std::cout << render({&table, 1}, format, use_colour(STDOUT_FILENO)) << std::flush;
        return;
    }
    Json all{{"cases", rows},
             {"noise", {{"anchored", changes.noise.anchored}, {"raw", changes.noise.raw}}},
             {"typical_change", typical_change(changes)}};
    for (const auto& [key, records] :
         {std::pair{"only_in_a", &changes.only_before}, {"only_in_b", &changes.only_after}}) {
        all[key] = Json::array();
        for (const Json* record : *records) all[key].push_back(record->at("case"));
    }
    std::cout << json_text(all, 2) << "\n" << std::flush;
}

}  // namespace

int compare_command(const std::string& before, const std::string& after, const CompareArguments& arguments) {
    const auto format = static_cast<Format>(
        find_name({"--format"}, "format", arguments.format, std::span(kReportFormats).first(5)));
    const double allowed =
        arguments.fail_above.empty() ? 0 : read_percentage("--fail-above", arguments.fail_above);
    std::optional<double> noise;
    if (!arguments.noise.empty()) noise = read_percentage("--noise", arguments.noise);
    return reading_results(concat(before, " or ", after), [&] {
        const StoredResults a = read_results(before);
        const StoredResults b = read_results(after);
        const Changes changes = find_changes(of_one_origin(before, a), of_one_origin(after, b), noise);
        if (changes.matched.empty())
            throw UsageError(before, " and ", after, " have no timed case in common");
        if (field(a.records[0], "/machine") != field(b.records[0], "/machine"))
            warn(concat("B comes from ", origin_difference(a.records[0], b.records[0]),
                        ", so the ratios compare the machines too"));
        name_unmatched(changes.only_before, before);
        name_unmatched(changes.only_after, after);
        print_changes(changes, arguments, format);
        if (arguments.fail_above.empty()) return kSuccess;

        ExitStatus status = kSuccess;
        std::size_t hidden = 0;
        for (const Change& change : changes.matched) {
            if (change.trend == Trend::kUnchanged && change.ratio.value > 1 + allowed) ++hidden;
            // Without an interval nothing speaks for the case, so its ratio alone decides.
            const bool slower = (change.trend == Trend::kSlower || change.trend == Trend::kUnclear) &&
                                change.ratio.value > 1 + allowed;
            if (!slower && change.trend != Trend::kBroken) continue;
            complain(printable(concat(
                case_title(*change.after), " is ",
                slower ? fixed(100 * (change.ratio.value - 1), 1) + "% slower" : "wrong or failed in B")));
            status = kWrongOrFailed;
        }
        if (hidden > 0)
            warn(concat("for ", counted(hidden, "case"),
                        ", the ratio is past --fail-above but within the noise, and does not fail"));
        return status;
    });
}

}  // namespace ecbench
