#include "cli/commands/execute.hpp"

#include <unistd.h>

#include <iostream>

#include "cli/experiment/modules.hpp"
#include "cli/experiment/peers.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/experiment/toolchains.hpp"
#include "cli/measure/estimate.hpp"
#include "cli/report/report.hpp"
#include "cli/run/run.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "cli/text/typed.hpp"

namespace ecbench {
namespace {

int dry_run(const Plan& plan, const Experiment& experiment) {
    std::size_t skipped = 0;
    for (const PlannedCase* planned : plan.cases()) {
        const Case& spec = planned->spec;
        std::string line = fmt::format("{}  {}", spec.workload(), spec.name_with_sizes());
        if (!spec.skip_reason.empty()) line += fmt::format("  (skipped: {})", spec.skip_reason);
        skipped += spec.skip_reason.empty() ? 0 : 1;
        std::cout << line << "\n";
    }
    std::cout << counted(plan.size(), "case")
              << (skipped > 0 ? fmt::format(", {} of them skipped", skipped) : "")
              << "; estimated time: about "
              << duration_text(estimate_seconds(plan.groups(), experiment, Probing::kEachKind))
              << " on a calm machine\n";
    return kSuccess;
}

/// A table that the file declares does not say by itself that it shows other cases.
std::vector<Table> with_overrides_noted(std::vector<Table> tables, const Experiment& experiment,
                                        const Arguments& arguments) {
    if (experiment.variation != Variation::kCases || experiment.presentation.tables.empty() ||
        arguments.path.empty())
        return tables;
    for (Table& table : tables)
        table.notes.push_back(fmt::format("With --set {}.", joined(arguments.sets, " --set ")));
    return tables;
}

/// A flag that changes nothing would let the user take our time for theirs.
void warn_of_unselected(const Plan& plan) {
    std::set<std::string> selected;
    for (const PlannedCase& planned : plan.all_cases()) {
        const auto& [compiler, field] = planned.spec.toolchain;
        if (compiler != nullptr) selected.insert("compiler=" + compiler->name);
        if (field != nullptr) selected.insert("field=" + field->name);
    }
    for (const auto& [key, names] :
         {std::pair{"compiler", defined_compilers()}, {"field", defined_fields()}}) {
        for (const std::string& name : names) {
            const std::string assignment = fmt::format("{}={}", key, name);
            if (!selected.contains(assignment))
                warn(fmt::format("no case has {}; --set {}=default,{} would add it", assignment, key, name));
        }
    }
}

}  // namespace

int execute(Experiment& experiment, const Arguments& arguments, bool must_run, Runner& runner) {
    // A trace belongs to stored results.
    const std::span formats = std::span(kReportFormats).first(kReportFormats.size() - 1);
    const std::string_view format = formats[find_name({"--format"}, "format", arguments.format, formats)];
    if (arguments.dry_run && format != "table")
        throw UsageError("--dry-run makes no records for --format {}", format);
    apply_flags(experiment, arguments);
    if (!arguments.against.empty()) add_peers(experiment);
    const Plan plan(experiment, arguments.filters, arguments.shard);
    warn_of_unselected(plan);
    if (arguments.dry_run) return dry_run(plan, experiment);
    if (plan.size() == 0)
        note("This shard is empty: cases that are compared stay together, and the others took them all.");
    Run run(experiment, plan, arguments.output, arguments.fresh);
    if (const std::size_t done = run.records().size(); done > 0)
        note(fmt::format("Resuming: {} of {} already done; --fresh starts over.", done,
                         counted(plan.size(), "case")));
    ModuleList(run.pending()).compile();
    {
        Progress progress;
        run.measure(runner,
                    [&](double fraction, const std::string& workload) { progress.show(fraction, workload); });
    }
    if (contains(kExportFormats, format))
        print_export(pointers_to(run.records()), format);
    else
        print(with_overrides_noted(report_tables(in_order(run.records()), experiment.presentation),
                                   experiment, arguments),
              table_format(format));
    if (experiment.against_peers) {
        const Records timed =
            keep(pointers_to(run.records()), [](const Record& r) { return r.status == Status::kOk; });
        for (const std::string& absent : absent_peer_notes(timed)) note(absent);
    }
    if (!arguments.output.empty())
        note(fmt::format("Results of {} are in {}.", counted(run.records().size(), "case"),
                         run.file().string()));
    if (run.any_bad()) return kWrongOrFailed;
    // A shard may well get only cases that do not apply.
    if (!run.measured_nothing() || plan.shard()) return kSuccess;
    if (must_run && !run.unavailable().empty()) throw Unavailable(run.unavailable());
    complain("nothing was measured: every case was skipped");
    return kWrongOrFailed;
}

void apply_flags(Experiment& experiment, const Arguments& arguments) {
    experiment.set(arguments.sets);
    if (!arguments.time_limit.empty())
        experiment.method.time_limit = read_seconds({"--time-limit"}, arguments.time_limit);
}

const std::string& name_for_files(const std::string& file, const Experiment& experiment) {
    const std::string& name = experiment.presentation.name;
    if (name.empty() || name == "." || name == ".." || name.find('/') != std::string::npos ||
        printable(name) != name)
        throw UsageError("{}: the name {} cannot be a folder's; change it, or give one with -o", file,
                         quote(name));
    return name;
}

Experiment experiment_from(const Arguments& cases) {
    Experiment experiment{.presentation = {.name = "bench"}, .variation = Variation::kCases};
    const Location where{"command line"};
    Sweep& sweep = experiment.sweeps.emplace_back(Sweep{{}, where});
    sweep.axes.push_back(make_axis(where, "algorithm", joined(cases.algorithms, ",")));
    for (const auto& [key, names] :
         {std::pair{"compiler", defined_compilers()}, {"field", defined_fields()}}) {
        if (!names.empty())
            sweep.axes.push_back(make_axis({fmt::format("--{}", key)}, key, joined(names, ",")));
    }
    for (const auto& [key, values] : {std::pair{"curve", cases.curves},
                                      {"bits", cases.bits},
                                      {"operation", cases.operations},
                                      {"terms", cases.terms}}) {
        if (!values.empty())
            experiment.override_axis(make_axis({fmt::format("--{}", key)}, key, joined(values, ",")));
    }
    return experiment;
}

std::string_view usual_curve() {
    for (const std::string& name : defined_fields()) {
        const auto has_its_prime = [&](const Curve& curve) {
            return !curve.field.is_binary() && curve.field.p == field_named(name).prime;
        };
        if (const Curve* curve = find_in(built_in_curves(), true, has_its_prime)) return curve->name;
    }
    return defined_fields().empty() ? "B-233" : "P-256";
}

void add_usual_size(Experiment& experiment) {
    const auto takes_no_curve = [](const Axis::Value& name) {
        return !find_algorithm(name.where, name.text).works_on(Domain::kCurve);
    };
    const std::optional<Operation> operation = experiment.named_operation();
    const bool moduli =
        operation ? domain_of(*operation) == Domain::kModulus
                  : std::ranges::any_of(experiment.sweeps.front().axes.front().values, takes_no_curve);
    const Location where{"command line"};
    experiment.defaults.push_back(moduli ? make_axis(where, "bits", std::to_string(Case::kUsualBits))
                                         : make_axis(where, "curve", usual_curve()));
}

}  // namespace ecbench
