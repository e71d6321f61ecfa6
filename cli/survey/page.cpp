#include "cli/survey/page.hpp"

#include "cli/report/rows.hpp"
#include "cli/text/format.hpp"

namespace ecbench {
namespace {

const Reproduction::Item* item_of(const Stage& stage, const Reproduction& results) {
    return find_in(results.items(), stage.name, &Reproduction::Item::name);
}

std::string state_of(const Stage& stage, const Reproduction::Item* item) {
    if (item == nullptr || item->stored.records.empty())
        return stage.skip_reason.empty() ? "not reached" : "skipped: " + stage.skip_reason;
    const std::vector<Record>& records = item->stored.records;
    const std::size_t planned =
        item->stored.presentation.ids ? item->stored.presentation.ids->size() : records.size();
    std::string state =
        records.size() < planned ? fmt::format("{} of {}", records.size(), counted(planned, "case")) : "done";
    if (const auto bad = std::ranges::count_if(records, &Record::is_bad); bad > 0)
        state += fmt::format(", {} WRONG OR FAILED", bad);
    if (const auto skipped = std::ranges::count(records, Status::kSkipped, &Record::status); skipped > 0)
        state += fmt::format(", {} skipped", skipped);
    return state;
}

Table faults_table(const SurveyNotes& notes) {
    Table table{.title = "Kernels that failed their check",
                .columns = {{"kernel"}, {"cause"}},
                .notes = {"Quote no time of these. survey.json has each cause in full."}};
    for (const KernelCheck& check : notes.checks) {
        if (!check.fault.empty()) table.rows.push_back({check.kernel, quote(check.fault)});
    }
    return table;
}

Table batches_table(const SurveyNotes& notes) {
    Table table{.title = "Batches that saturate the device",
                .columns = {{"kernel"}, {"batch", true}, {"largest tried", true}},
                .notes = {"The least batch that came within 3% of the best rate, in short trials."}};
    for (const BatchSearch& search : notes.searches) {
        if (search.saturating > 0 && !search.batches.empty())
            table.rows.push_back(
                {search.work, fmt::to_string(search.saturating), fmt::to_string(search.batches.back())});
    }
    return table;
}

/// Whether the first is faster with 95% confidence.
bool beats(const Record& first, const Record& second) {
    if (first.is_indecisive() || second.is_indecisive()) return false;
    const std::optional<Interval> interval = second.time_over(first).value_or(Estimate{}).ci95;
    return interval && interval->front() > 1;
}

}  // namespace

Table stages_table(std::span<const Stage> stages, const SurveyNotes& notes, const Reproduction& results) {
    Table table{.title = "Survey of " + notes.origin.machine.processor, .columns = {{"stage"}, {"state"}}};
    for (const Stage& stage : stages)
        table.rows.push_back({stage.name.path(), state_of(stage, item_of(stage, results))});
    const Record origin{{}, notes.origin};
    add_origins(table.notes, {&origin});
    for (const DeviceIdentity& device : notes.origin.devices)
        table.notes.push_back(fmt::format("Device {}: {}; driver {}{}{}.", device.id, device.name,
                                          device.driver, device.compiler.empty() ? "" : "; ",
                                          device.compiler));
    std::uint64_t checked = 0;
    for (const KernelCheck& check : notes.checks) checked += check.checked;
    if (!notes.checks.empty())
        table.notes.push_back(fmt::format("Before timing, {} of {} passed their check, on {}.",
                                          std::ranges::count(notes.checks, "", &KernelCheck::fault),
                                          counted(notes.checks.size(), "kernel"),
                                          counted(checked, "result")));
    return table;
}

Table winners_table(const Records& records) {
    const Records timed = keep(records, [](const Record& record) { return record.ns_per_op.has_value(); });
    if (timed.empty()) return {};
    CaseRows rows(timed,
                  {{"op/s", true}, {"over the default", true}, {"95% CI", true}, {"verdict"}, {"notes"}});
    for (Records& ranked : grouped(timed, &Record::workload)) {
        std::ranges::stable_sort(ranked, {},
                                 [](const Record* record) { return record->ns_per_op.value().median; });
        const Record& first = *ranked.front();
        std::string verdict = "no rival was timed";
        if (ranked.size() > 1)
            verdict = beats(first, *ranked[1]) ? "wins" : "not told apart from " + ranked[1]->name;
        if (!first.doubts().empty()) verdict = "unfit to quote";
        rows.add(first, {rounded(first.ops_per_second), first.baseline ? speedup_text(*first.baseline) : "",
                         interval_text(first.baseline ? first.baseline->ci95 : std::nullopt, 1), verdict,
                         first.remarks()});
    }
    Table table = rows.finish({});
    table.title = "The fastest design of each kernel";
    return table;
}

std::string survey_page(std::span<const Stage> stages, const SurveyNotes& notes,
                        const Reproduction& results) {
    std::vector<Table> tables{stages_table(stages, notes, results), faults_table(notes)};
    append(tables, claims_tables(results.verdicts()));
    for (const Stage& stage : stages) {
        const Reproduction::Item* item = item_of(stage, results);
        if (item == nullptr || item->stored.records.empty()) continue;
        if (stage.compares_designs) tables.push_back(winners_table(in_order(item->stored.records)));
        append(tables, mapped(item->tables, &Reproduction::NamedTable::table));
    }
    tables.push_back(batches_table(notes));
    std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
    return render(tables, Format::kMarkdown);
}

}  // namespace ecbench
