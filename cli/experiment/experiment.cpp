#include "cli/experiment/experiment.hpp"

#include <filesystem>

#include "cli/experiment/presentation.hpp"
#include "cli/experiment/selector.hpp"
#include "cli/text/input.hpp"
#include "cli/text/integers.hpp"
#include "cli/text/names.hpp"

namespace ecbench {
namespace {

constexpr std::size_t kMaxFileBytes = std::size_t{16} << 20;

/// Returns false if the key is not one of these three.
bool set_number(Experiment& experiment, const Location& where, std::string_view key, std::string_view text) {
    const auto is = [&](std::string_view name) {
        return same_name(key, name) || same_name(key, concat("method.", name));
    };
    const auto count = [&](std::string_view name) {
        return static_cast<int>(parse_count(where, name, text, 1, Experiment::kMaxSamples));
    };
    if (is("inputs")) {
        experiment.method.inputs = count("inputs");
    } else if (is("repeats")) {
        experiment.method.repeats = count("repeats");
    } else if (same_name(key, "seed")) {
        experiment.seed = parse_count(where, "seed", text, 0, std::numeric_limits<std::int64_t>::max());
    } else {
        return false;
    }
    return true;
}

/// `measure` is a key of a case. At the top level or in `method` it is a default.
void read_measure(Experiment& experiment, const Node& parent, const Registry& registry) {
    const Node* measure = parent.find("measure");
    if (measure == nullptr) return;
    if (find_axis(experiment.defaults, "measure") != nullptr)
        measure->where.fail("the default \"measure\" is given twice");
    experiment.defaults.push_back(read_axis(*measure, registry));
}

void read_method(Experiment& experiment, const Node& method, const Registry& registry) {
    constexpr std::array<std::string_view, 3> kKeys{"inputs", "repeats", "measure"};
    method.allow_only("\"method\"", kKeys);
    for (const Node& member : method.children) {
        if (!same_name(member.key, "measure"))
            set_number(experiment, member.where, member.key, member.scalar(member.key));
    }
    read_measure(experiment, method, registry);
}

}  // namespace

Experiment Experiment::read(const std::string& path, const Registry& registry) {
    constexpr std::array<std::string_view, 11> kKeys{"name",     "description", "format",   "seed",
                                                     "method",   "measure",     "defaults", "cases",
                                                     "baseline", "figures",     "tables"};
    const std::string text = read_text(path, kMaxFileBytes);
    if (trim(text).empty()) throw UsageError(path, ": the file is empty; an experiment needs \"cases\"");
    const Node root = parse_document(text, {path, 1});
    // The format comes first: a later one may well have keys that this version does not know.
    if (const Node* format = root.find("format");
        format != nullptr && trim(format->scalar("\"format\"")) != "1") {
        format->where.fail("this version of ecbench reads format 1, not ", quote(format->text));
    }
    root.allow_only("an experiment", kKeys);

    Experiment experiment{.name = std::filesystem::path(path).stem()};
    if (const Node* name = root.find("name")) experiment.name = trim(name->scalar("\"name\""));
    if (const Node* seed = root.find("seed"))
        set_number(experiment, seed->where, "seed", seed->scalar("\"seed\""));
    if (const Node* defaults = root.find("defaults")) {
        experiment.defaults = read_axes(*defaults, "\"defaults\"", registry);
        make_selector(experiment.defaults, registry);  // Checks even the values that no case takes up.
    }
    if (const Node* method = root.find("method")) read_method(experiment, *method, registry);
    read_measure(experiment, root, registry);

    const Node* cases = root.find("cases");
    if (cases == nullptr) root.where.fail("an experiment needs \"cases\"");
    for (const Node& item : cases->one_or_more("\"cases\"")) {
        experiment.sweeps.push_back({read_axes(item, "a case", registry), item.where});
    }
    if (const Node* baseline = root.find("baseline")) {
        experiment.baseline = make_selector(read_axes(*baseline, "\"baseline\"", registry), registry);
        experiment.baseline_where = baseline->where;
    }
    if (const Node* figures = root.find("figures")) experiment.figures = read_figures(*figures, registry);
    if (const Node* tables = root.find("tables")) experiment.tables = read_tables(*tables, registry);
    return experiment;
}

void Experiment::set(std::string_view assignment, const Registry& registry) {
    const Location flag{"--set"};
    const auto [key, value] = split_assignment(flag, assignment);
    if (!set_number(*this, flag, key, value)) override_axis(make_axis(flag, key, value, registry));
}

void Experiment::override_axis(Axis axis) {
    if (find_axis(overrides, axis.key) != nullptr) {
        axis.where.fail(axis.key, " is set twice; to sweep it, give one list with commas");
    }
    overrides.push_back(std::move(axis));
}

std::optional<Operation> Experiment::named_operation(const Registry& registry) const {
    const Axis* axis = find_axis(overrides, "operation");
    if (axis == nullptr) return std::nullopt;
    Case sample;
    assign(sample, axis->key, axis->values.front(), registry);
    return sample.operation;
}

void Experiment::make_quick() {
    method.inputs = std::min(method.inputs, 10);
    method.repeats = std::min(method.repeats, 6);
}

std::vector<Case> Experiment::cases(const Registry& registry) const {
    std::vector<Case> all = unresolved_cases(registry);
    for (Case& spec : all) spec.resolve();
    return all;
}

std::vector<Case> Experiment::unresolved_cases(const Registry& registry) const {
    if (std::int64_t{method.inputs} * method.repeats > kMaxSamples) {
        throw UsageError("inputs times repeats is past the limit of ", kMaxSamples, " samples for a case");
    }
    return expand(sweeps, defaults, overrides, registry);
}

}  // namespace ecbench
