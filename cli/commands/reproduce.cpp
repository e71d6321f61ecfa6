// Runs every experiment of the papers, and makes their tables, figures and verdicts.
#include <unistd.h>

#include <deque>
#include <iostream>

#include "cli/commands/execute.hpp"
#include "cli/measure/estimate.hpp"
#include "cli/report/reproduction.hpp"
#include "cli/run/run.hpp"
#include "cli/text/format.hpp"
#include "cli/text/terminal.hpp"
#include "threads/clock.hpp"

namespace ecbench {
namespace {

/// Each PAPER/ID.json of the papers that were named, or of all.
std::vector<ItemName> find_items(const std::filesystem::path& root, const std::vector<std::string>& named) {
    namespace fs = std::filesystem;
    std::vector<ItemName> items;
    std::error_code error;
    for (const fs::directory_entry& paper : fs::directory_iterator(root, error)) {
        if (!paper.is_directory()) continue;
        for (const fs::directory_entry& file : fs::directory_iterator(paper)) {
            if (file.path().extension() == ".json")
                items.push_back({paper.path().filename(), file.path().stem()});
        }
    }
    if (error) throw UsageError("cannot read {}: {}", root.string(), error.message());
    if (items.empty())
        throw UsageError("{} holds no experiment; they belong in PAPER/ID.json", root.string());
    std::sort(items.begin(), items.end(), listed_before);
    if (named.empty()) return items;

    std::vector<std::string_view> papers;
    for (const ItemName& item : items) append_once(papers, item.paper);
    std::vector<std::string> chosen;
    for (const std::string& name : split(joined(named, ","), ','))
        chosen.emplace_back(papers[find_name({"command line"}, "paper", name, papers)]);
    std::erase_if(items, [&](const ItemName& item) { return !contains(chosen, item.paper); });
    return items;
}

struct Job {
    Job(ItemName item, Experiment read)
        : name(std::move(item)), experiment(std::move(read)), plan(experiment, {}, "") {}

    /// The folder may also hold records of an earlier version of the file, or of a quick run.
    void open(const std::filesystem::path& folder, const Arguments& arguments) {
        experiment.presentation.quick = arguments.quick;
        experiment.presentation.ids = plan.ids();
        run.emplace(experiment, plan, folder / name.path(), arguments.fresh);
    }

    /// Returns whether some group should go on from its samples. It should not if its last wait brought no
    /// calm.
    bool reopen(const std::filesystem::path& folder) {
        run.emplace(experiment, plan, folder / name.path(), false);
        int calm = 0;
        for (const CaseGroup& group : run->pending()) calm += run->earlier_calm(group);
        return std::exchange(pending_calm, calm) != calm && calm > 0;
    }

    ItemName name;
    Experiment experiment;
    Plan plan;
    std::optional<Run> run;
    double seconds = 0;
    int pending_calm = 0;
};

double estimate_all(std::deque<Job>& jobs) {
    Progress progress;
    double seconds = 0;
    double done = 0;
    for (Job& job : jobs) {
        progress.show(done++ / static_cast<double>(jobs.size()), "estimating");
        seconds += job.seconds = estimate_seconds(job.run ? job.run->pending() : job.plan.groups(),
                                                  job.experiment, Probing::kCoarse);
    }
    return seconds;
}

/// Returns whether something was measured, and every result was right.
bool measure_all(std::deque<Job>& jobs, Runner& runner) {
    const double total = estimate_all(jobs);
    const std::int64_t start = now_ns();
    Progress progress;
    double done = 0;
    int number = 0;
    bool right = true;
    bool measured = false;
    for (Job& job : jobs) {
        // The estimate's error so far corrects the rest, the more the longer it has run.
        const double trusted = std::clamp(total / 10, 1.0, 60.0);
        const double pace = (static_cast<double>(now_ns() - start) / 1e9 + trusted) / (done + trusted);
        const std::string name = printable(job.name.path().string());
        note(fmt::format("[{}/{}] {}{}", ++number, jobs.size(), name,
                         job.run->pending().empty()
                             ? ": already done"
                             : fmt::format("; about {} left", duration_text((total - done) * pace))));
        job.run->measure(runner, [&](double fraction, const std::string& workload) {
            progress.show((done + fraction * job.seconds) / std::max(total, 1e-9),
                          fmt::format("{}, {}", name, workload));
        });
        right = right && !job.run->any_bad();
        measured = measured || !job.run->measured_nothing();
        done += job.seconds;
        job.run.reset();
    }
    if (!measured) complain("nothing was measured: every case was skipped");
    return right && measured;
}

/// Adds samples where a claim is unclear or a ratio lacks calm. Returns whether every result was right.
bool settle_all(std::deque<Job>& jobs, const std::filesystem::path& folder, Runner& runner) {
    constexpr int kMostSittings = 7;
    for (Job& job : jobs) {
        for (int sitting = 1; sitting < kMostSittings && job.reopen(folder); ++sitting) {
            const std::string name = printable(job.name.path().string());
            note(fmt::format("{}: adding samples to decide what is unclear ({} of at most {})", name, sitting,
                             kMostSittings - 1));
            Progress progress;
            job.run->measure(runner, [&](double fraction, const std::string& workload) {
                progress.show(fraction, fmt::format("{}, {}", name, workload));
            });
            if (job.run->any_bad()) return false;
        }
        job.run.reset();
    }
    return true;
}

std::optional<Python> python_or_warning() {
    try {
        return Python();
    } catch (const Unavailable& reason) {
        warn(fmt::format("there will be no figures until `ecbench plot` is run on this folder: {}",
                         reason.what()));
        return std::nullopt;
    }
}

}  // namespace

int reproduce_command(const Arguments& arguments) {
    const std::filesystem::path root = arguments.path.empty() ? find_resource("experiments", "robert")
                                                              : std::filesystem::path(arguments.path);
    if (root.empty())
        throw Unavailable(
            "reproduce cannot find its experiments; name the source tree's experiments folder with "
            "--experiments");
    // Our own folder has other experiments too.
    const bool usual = arguments.path.empty() && arguments.papers.empty();
    const std::vector<ItemName> names =
        find_items(root, usual ? std::vector<std::string>{"robert,martins,szerwinski,antao,bos,leaderboard"}
                               : arguments.papers);
    Runner runner;
    std::deque<Job> jobs;
    for (const ItemName& name : names) {
        Experiment experiment = Experiment::read((root / name.path()).string() + ".json", arguments.quick);
        apply_flags(experiment, arguments);
        jobs.emplace_back(name, std::move(experiment));
    }
    if (arguments.dry_run) {
        const double seconds = estimate_all(jobs);
        for (const Job& job : jobs)
            std::cout << printable(job.name.path().string()) << ": " << counted(job.plan.size(), "case")
                      << ", about " << duration_text(job.seconds) << "\n";
        std::cout << counted(jobs.size(), "experiment") << "; estimated time: about "
                  << duration_text(seconds) << " on a calm machine\n";
        return kSuccess;
    }

    const std::filesystem::path folder = arguments.output.empty() ? "results/reproduce" : arguments.output;
    const std::optional<Python> python = python_or_warning();
    for (Job& job : jobs) job.open(folder, arguments);
    enlist(folder, names);
    const bool right = measure_all(jobs, runner) && settle_all(jobs, folder, runner);

    const Reproduction reproduction(folder);
    if (python) note("Drawing the figures.");
    const int drawn = python ? reproduction.draw(*python, folder, "png,pdf,svg") : kUnavailableHere;
    reproduction.write_documents(folder);
    std::vector<Table> claims = claims_tables(reproduction.verdicts());
    for (Table& table : claims) {
        table.columns.resize(3);
        table.notes.clear();
    }
    print(claims);
    note(fmt::format("The verdicts' reasons and every table{} are in {}.",
                     drawn == kSuccess ? " and figure" : ", but not every figure,",
                     (folder / "index.html").string()));
    return right ? drawn : kWrongOrFailed;
}

}  // namespace ecbench
