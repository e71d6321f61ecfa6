// The only file that includes CLI11, which is slow to compile.
#include "cli/app.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "cli/commands/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/text/names.hpp"
#include "cli/text/terminal.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

/// Declares the commands. Each stores its exit status when parsing reaches it.
class CommandLine {
public:
    explicit CommandLine(const Registry& registry) : registry_(registry) {
        app_.set_version_flag("--version", "ecbench " ECBENCH_VERSION);
        app_.require_subcommand(1);
        add_run();
        add_bench();
        add_compute();
        add_verify();
        add_reproduce();
        add_leak();
        add_kernels();
        add_listings();
        add_reports();
    }

    int run(int argc, const char* const* argv) {
        if (argc < 2) {
            std::cerr << app_.help();
            return kBadUsage;
        }
        if (argv[1][0] != '-' && std::find(names_.begin(), names_.end(), argv[1]) == names_.end()) {
            fail_unknown({"command line"}, "command", argv[1], names_);
        }
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            return app_.exit(request);
        } catch (const CLI::ParseError& error) {
            throw UsageError(error.what(), "; see --help");
        }
        return status_;
    }

private:
    template <class Action>
    CLI::App& command(const char* name, const char* summary, Action action) {
        names_.emplace_back(name);
        return *app_.add_subcommand(name, summary)->callback([this, action] { status_ = action(); });
    }

    /// A flag that may be repeated, with one value each time.
    static void repeatable(CLI::App& app, const char* flag, std::vector<std::string>& values,
                           const char* type, const char* help) {
        app.add_option(flag, values, help)->type_name(type)->allow_extra_args(false);
    }

    void add_case_flags(CLI::App& app) {
        repeatable(app, "--curve", cases_.curves, "C", "A curve, such as B-233");
        repeatable(app, "--operation", cases_.operations, "OP",
                   "An operation, such as scalar-mul, mod-exp or mod-mul");
        repeatable(app, "--set", run_.sets, "KEY=VALUE", "Set an option; `ecbench list` shows them");
        std::vector<std::string_view> names;
        for (const Algorithm& algorithm : registry_.algorithms) names.push_back(algorithm.name);
        app.footer("Algorithms:\n  " + join(names, "\n  "));
    }

    void add_bits_flag(CLI::App& app) {
        repeatable(app, "--bits", cases_.bits, "N", "The size of a modulus, in place of a curve");
    }

    void add_run_flags(CLI::App& app, const char* output_help) {
        app.add_option("-o,--output", run_.output, output_help)->type_name("DIR");
        app.add_flag("--quick", run_.quick,
                     "At most 10 inputs and 6 rounds, or what the file's \"quick\" says");
        app.add_flag("--dry-run", run_.dry_run, "List the cases and estimate the time; write nothing");
        app.add_flag("--fresh", run_.fresh, "Start over, and keep the old results beside the new");
    }

    void add_run() {
        CLI::App& app = command("run", "Check, then time, every case of an experiment file",
                                [this] { return run_command(path_, run_, registry_); });
        app.add_option("experiment", path_, "The JSON file")->required();
        add_run_flags(app, "Where to write results.jsonl; by default results/NAME");
        repeatable(app, "--filter", run_.filters, "KEY=VALUE",
                   "Keep only the cases with this value, or one of a list");
        repeatable(app, "--set", run_.sets, "KEY=VALUE",
                   "Replace a key in every case, or seed, inputs or repeats");
        app.add_option("--shard", run_.shard, "Run part I of N, counting from 1")->type_name("I/N");
    }

    void add_bench() {
        CLI::App& app =
            command("bench", "Check and time algorithms without a file; values may be lists with commas",
                    [this] { return bench_command(cases_, baseline_, run_, registry_); });
        app.add_option("algorithm", cases_.algorithms, "One or more")->required();
        add_case_flags(app);
        add_bits_flag(app);
        app.add_option("--baseline", baseline_, "By default the first peer, or else the first algorithm")
            ->type_name("ALGORITHM");
        add_run_flags(app, "Also write results.jsonl here");
    }

    void add_compute() {
        CLI::App& app = command("compute", "Answer JSON lines with the code that run times", [this] {
            cases_.algorithms = {algorithm_};
            return compute_command(cases_, run_.sets, hex_, input_, registry_);
        });
        app.add_option("algorithm", algorithm_, "Its name")->required();
        app.add_option("file", input_, "By default standard input");
        add_case_flags(app);
        app.add_flag("--hex", hex_, "Read bare digits in quotes as hexadecimal");
    }

    void add_verify() {
        CLI::App& app =
            command("verify", "Check algorithms, with each value of each option, against the reference",
                    [this] { return verify_command(cases_, run_.sets, vectors_, registry_); });
        app.add_option("algorithm", cases_.algorithms, "By default all");
        add_case_flags(app);
        add_bits_flag(app);
        repeatable(app, "--vectors", vectors_, "FILE",
                   "Check against a KeyPair, PKV, ECC CDH, RSADP or RSASP1 file of NIST's instead");
    }

    void add_reproduce() {
        CLI::App& app =
            command("reproduce", "Regenerate the papers' tables and figures, and judge their claims",
                    [this] { return reproduce_command(papers_, path_, run_, registry_); });
        app.add_option("paper", papers_,
                       "Some of robert, martins, szerwinski, antao, bos and leaderboard; by default all");
        add_run_flags(app, "Where to write; by default results/reproduce");
        app.add_option("--experiments", path_, "A folder with a folder of experiment files for each paper")
            ->type_name("DIR");
    }

    void add_leak() {
        CLI::App& app =
            command("leak", "Test whether the time depends on the scalar or the exponent", [this] {
                cases_.algorithms = {algorithm_};
                return leak_command(cases_, run_.sets, leak_, registry_);
            });
        app.add_option("algorithm", algorithm_, "Its name")->required();
        add_case_flags(app);
        add_bits_flag(app);
        app.add_option("--samples", leak_.samples, "Calls to time; by default those of about five seconds")
            ->check(CLI::Range(100, 10'000'000))
            ->type_name("N");
        app.add_option("--plot", leak_.plot, "Draw the two distributions in a .png, .pdf or .svg file")
            ->type_name("FILE");
        app.add_flag("--json", leak_.json, "For scripts");
    }

    void add_kernels() {
        CLI::App& app =
            command("kernels", "Compile the GPU kernels for CUDA, and show their registers and instructions",
                    [this] { return kernels_command(cases_, run_.sets, architectures_, json_, registry_); });
        app.add_option("algorithm", cases_.algorithms, "By default all that run on a device");
        add_case_flags(app);
        add_bits_flag(app);
        app.add_option("--arch", architectures_, "One or more, with commas; by default sm_90")
            ->type_name("sm_NN");
        app.add_flag("--json", json_, "For scripts");
    }

    void add_listings() {
        command("list", "Show algorithms, options and curves", [this] {
            return list_command(json_, registry_);
        }).add_flag("--json", json_, "For scripts");
        command("doctor", "Measure this machine, and warn of what would spoil a result", [this] {
            return doctor_command(json_);
        }).add_flag("--json", json_, "For scripts");
    }

    void add_reports() {
        CLI::App& report = command("report", "Print tables from stored results",
                                   [this] { return report_command(path_, format_); });
        report.add_option("dir", path_, "A folder of results")->required();
        report.add_option("--format", format_, "table, csv, markdown, latex, html, or trace for Perfetto")
            ->type_name("FORMAT");

        CLI::App& plot = command("plot", "Draw figures from stored results",
                                 [this] { return plot_command(path_, run_.output, image_formats_); });
        plot.add_option("dir", path_, "A folder of results")->required();
        plot.add_option("-o,--output", run_.output, "Where to write; by default that folder")
            ->type_name("DIR");
        plot.add_option("--format", image_formats_, "Some of png,pdf,svg; by default all")->type_name("LIST");
    }

    const Registry& registry_;
    CLI::App app_{"Checks and times parallel public-key arithmetic.", "ecbench"};
    std::vector<std::string_view> names_;
    int status_ = kSuccess;

    RunArguments run_;
    CaseArguments cases_;
    LeakArguments leak_;
    std::vector<std::string> vectors_;
    std::vector<std::string> papers_;
    std::string path_;
    std::string algorithm_;
    std::string baseline_;
    std::string input_ = "-";
    std::string format_ = "table";
    std::string image_formats_ = "png,pdf,svg";
    std::string architectures_ = "sm_90";
    bool hex_ = false;
    bool json_ = false;
};

int fail(const std::exception& error, ExitStatus status) {
    std::cout.flush();
    complain(error.what());
    return status;
}

}  // namespace

int run_command_line(int argc, const char* const* argv, const Registry& registry) {
    handle_interrupts();
    cores();  // Reads the affinity mask before anything narrows it.
    try {
        const int status = CommandLine(registry).run(argc, argv);
        if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
        return status;
    } catch (const UsageError& error) {
        return fail(error, kBadUsage);
    } catch (const Inapplicable& error) {
        return fail(error, kBadUsage);
    } catch (const Unavailable& error) {
        return fail(error, kUnavailableHere);
    } catch (const std::exception& error) {
        return fail(error, kWrongOrFailed);
    }
}

}  // namespace ecbench
