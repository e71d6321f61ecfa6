#include "cli/experiment/experiment.hpp"
#include "cli/record/migration.hpp"
#include "cli/text/terminal.hpp"

#include "cli/experiment/peers.hpp"

#include <filesystem>

#include "cli/experiment/presentation.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/text/format.hpp"
#include "cli/text/input.hpp"
#include "gpu/devices.hpp"

namespace ecbench {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{16} << 20;
constexpr std::string_view kRoundsGivenTwice =
    "repeats fixes the number of rounds, and precision and seconds leave it open; give one kind";

/// Returns false if the key is none of kFineMethodKeys. It has no "method." before it.
bool set_fine_number(Method& method, const Location& where, std::string_view key, std::string_view text) {
    const auto number = [&](double least, double most, std::string_view unit) {
        const double value = unit == "percent" ? parse_percent(where, text) : parse_number(where, text);
        if (value < least || value > most)
            where.fail("{} must be from {} to {} {}, not {}", key, least, most, unit, quote(text));
        return value;
    };
    constexpr double kDay = 86400;
    if (same_name(key, "precision")) {
        method.precision = number(0.01, 100, "percent");
    } else if (same_name(key, "seconds")) {
        method.seconds = number(0.001, kDay, "seconds");
    } else if (same_name(key, "burst")) {
        method.burst = number(0.001, 10'000, "milliseconds");
    } else if (same_name(key, "patience")) {
        method.patience = number(0, kDay, "seconds");
    } else {
        return false;
    }
    return true;
}

/// Returns false if the key is not the seed, or a number of the method.
bool set_number(Experiment& experiment, const Location& where, std::string_view key, std::string_view text) {
    const auto is = [&](std::string_view name) {
        return same_name(key, name) || same_name(key, fmt::format("method.{}", name));
    };
    const auto count = [&](std::string_view name) {
        return static_cast<int>(parse_count(where, name, text, 1, Experiment::kMaxSamples));
    };
    if (is("inputs")) {
        experiment.method.inputs = count("inputs");
    } else if (is("repeats")) {
        experiment.method = experiment.method.with_repeats(count("repeats"));
    } else if (is("time_limit")) {
        experiment.method.time_limit = read_seconds(where, text);
    } else if (same_name(key, "seed")) {
        experiment.seed = parse_count(where, "seed", text, 0, std::numeric_limits<std::int64_t>::max());
    } else {
        return false;
    }
    return true;
}

/// `measure` is a key of a case. At the top level or in `method` it is a default.
void read_measure(Experiment& experiment, const Node& parent) {
    const Node* measure = parent.find("measure");
    if (measure == nullptr) return;
    if (find_axis(experiment.defaults, "measure") != nullptr)
        measure->where.fail("the default \"measure\" is given twice");
    experiment.defaults.push_back(read_axis(*measure));
}

void read_method(Experiment& experiment, const Node& method) {
    std::vector<std::string_view> keys(kMethodKeys.begin(), kMethodKeys.end());
    append(keys, kFineMethodKeys);
    method.allow_only("\"method\"", keys);
    if (method.find("repeats") != nullptr &&
        (method.find("precision") != nullptr || method.find("seconds") != nullptr))
        method.where.fail(kRoundsGivenTwice);
    for (const Node& member : method.children) {
        if (same_name(member.key, "measure")) continue;
        const std::string& text = member.scalar(member.key);
        if (!set_fine_number(experiment.method, member.where, member.key, text))
            set_number(experiment, member.where, member.key, text);
    }
    read_measure(experiment, method);
}

/// The parts of an experiment that say what is timed. Where they come a second time, cases replace the
/// earlier ones, and defaults those with their key.
void read_work(Experiment& experiment, const Node& parent) {
    if (const Node* defaults = parent.find("defaults")) {
        const Axes axes = read_axes(*defaults, "\"defaults\"");
        make_selector(axes);  // Checks even the values that no case takes up.
        std::erase_if(experiment.defaults,
                      [&](const Axis& old) { return find_axis(axes, old.key) != nullptr; });
        append(experiment.defaults, axes);
    }
    if (const Node* method = parent.find("method")) read_method(experiment, *method);
    if (const Node* cases = parent.find("cases")) {
        experiment.sweeps.clear();
        for (const Node& item : cases->one_or_more("\"cases\""))
            experiment.sweeps.push_back({read_axes(item, "a case"), item.where});
    }
}

/// `quick`, or `without_gpu`, which may have a `quick` of its own. It is checked even if unused.
void read_smaller(Experiment& experiment, const Node* smaller, bool applies) {
    if (smaller == nullptr) return;
    constexpr std::array<std::string_view, 4> kKeys{"method", "defaults", "cases", "quick"};
    smaller->allow_only(quote(smaller->key),
                        std::span(kKeys).first(same_name(smaller->key, "quick") ? 3 : 4));
    Experiment unused;
    read_work(applies ? experiment : unused, *smaller);
}

Node read_root(const std::string& path) {
    constexpr std::array<std::string_view, 18> kKeys{
        "$schema",  "name",  "title",       "paper", "description", "format",  "seed",   "method", "measure",
        "defaults", "cases", "without_gpu", "quick", "baseline",    "figures", "tables", "claims", "print"};
    // Standard input can be read only once.
    static std::optional<std::string> piped;
    if (path == "-" && !piped) piped = read_text(path, kMaxFileBytes);
    const std::string text = path == "-" ? *piped : read_text(path, kMaxFileBytes);
    if (trim(text).empty()) throw UsageError("{}: the file is empty; an experiment needs \"cases\"", path);
    Node root = parse_document(text, {path, 1});
    // The format comes first: a later one may well have keys that this version does not know.
    const Node* stated = root.find("format");
    const std::string format(stated != nullptr ? trim(stated->scalar("\"format\"")) : "1");
    if (format != "1" && format != "2")
        stated->where.fail("this version of ecbench reads formats 1 and 2, not {}", quote(format));
    if (format == "1" && migrate_experiment(root))
        note(fmt::format("In {}, {} is read as Robert-25519. NIST's curve of that name is Wei25519.",
                         printable(path), kAmbiguousCurve));
    for (const Node& member : root.children) refuse_plugin_key(member.where, member.key);
    root.allow_only("an experiment", kKeys);
    return root;
}

Presentation read_titles(const Node& root, const std::string& path) {
    Presentation about{.name = find_text(root, "name").value_or(std::filesystem::path(path).stem())};
    for (const auto& [key, member] :
         {std::pair{"title", &about.title}, {"paper", &about.paper}, {"description", &about.description}}) {
        const Node* node = root.find(key);
        if (node != nullptr && node->is_scalar()) *member = trim(node->text);
    }
    return about;
}

}  // namespace

Presentation Experiment::read_presentation_only(const std::string& path) {
    const Node root = read_root(path);
    // The cases may bring curves that a selector names.
    if (root.find("cases") != nullptr) return read(path, false).presentation;
    Presentation about = read_titles(root, path);
    read_presentation(about, root);
    return about;
}

Experiment Experiment::read(const std::string& path, bool quick) {
    const Node root = read_root(path);
    Experiment experiment{.presentation = read_titles(root, path),
                          .variation = quick ? Variation::kMethod : Variation::kNone};
    Presentation& about = experiment.presentation;
    if (const Node* seed = root.find("seed"))
        set_number(experiment, seed->where, "seed", seed->scalar("\"seed\""));
    if (root.find("cases") == nullptr) root.where.fail("an experiment needs \"cases\"");
    read_work(experiment, root);
    read_measure(experiment, root);
    const Node* without_gpu = root.find("without_gpu");
    const bool scaled_down = without_gpu != nullptr && !why_no_gpu().empty();
    about.scaled_down = scaled_down;
    read_smaller(experiment, without_gpu, scaled_down);
    if (quick) experiment.make_quick();
    read_smaller(experiment, root.find("quick"), quick);
    if (without_gpu != nullptr) read_smaller(experiment, without_gpu->find("quick"), quick && scaled_down);
    if (const Node* baseline = root.find("baseline")) {
        experiment.baseline = make_selector(read_axes(*baseline, "\"baseline\""));
        experiment.baseline_where = baseline->where;
    }
    read_presentation(about, root);
    return experiment;
}

void Experiment::set(std::span<const std::string> assignments) {
    const Location flag{"--set"};
    bool fixed = false;
    bool open = false;
    for (const std::string& assignment : assignments) {
        const auto [key, value] = split_assignment(flag, assignment);
        const std::string_view name = method_key(key);
        fixed = fixed || name == "repeats";
        open = open || name == "precision" || name == "seconds";
        const bool of_method =
            set_fine_number(method, flag, name, value) || set_number(*this, flag, key, value);
        if (!of_method) override_axis(make_axis(flag, key, value));
        // These change no id.
        if (name == "patience" || name == "time_limit") continue;
        variation = std::max(variation, of_method ? Variation::kMethod : Variation::kCases);
    }
    if (fixed && open) flag.fail(kRoundsGivenTwice);
}

std::string_view method_key(std::string_view typed) {
    using Keys = std::span<const std::string_view>;
    const auto is_option = [&](const Option* option) { return same_name(option->name, typed); };
    for (const Keys keys : {Keys(kMethodKeys), Keys(kFineMethodKeys)}) {
        for (const std::string_view key : keys) {
            if (same_name(typed, fmt::format("method.{}", key))) return key;
            if (same_name(typed, key) && std::ranges::none_of(all_options(), is_option)) return key;
        }
    }
    return "";
}

void Experiment::override_axis(Axis axis) {
    if (find_axis(overrides, axis.key) != nullptr)
        axis.where.fail("{} is set twice; to sweep it, give one list with commas", axis.key);
    overrides.push_back(std::move(axis));
}

std::optional<Operation> Experiment::named_operation() const {
    const Axis* axis = find_axis(overrides, "operation");
    if (axis == nullptr) return std::nullopt;
    Case sample;
    assign(sample, axis->key, axis->values.front());
    return sample.operation;
}

void Experiment::make_quick() {
    method.inputs = std::min(method.inputs, 10);
    method = method.with_repeats(std::min(method.repeats, kLeastRounds));
    method.patience.reset();
}

std::vector<Case> Experiment::unresolved_cases() const {
    if (std::int64_t{method.inputs} * (method.is_open_ended() ? kLeastRounds : method.repeats) > kMaxSamples)
        throw UsageError("inputs times repeats is past the limit of {} samples for a case", kMaxSamples);
    std::vector<Case> cases = expand(sweeps, defaults, overrides);
    const auto is_skipped = [](Case spec) {
        spec.resolve();
        return !spec.skip_reason.empty();
    };
    if (only_runnable) std::erase_if(cases, is_skipped);
    if (cases.empty())
        throw UsageError("no algorithm applies to this here; `ecbench list CURVE` names those of a curve");
    return against_peers ? with_applicable_peers(std::move(cases)) : std::move(cases);
}

}  // namespace ecbench
