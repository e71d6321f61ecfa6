#include "cli/tune/contest.hpp"

#include <set>

#include "cli/experiment/curves.hpp"

namespace ecbench {
namespace {

bool is_swept(const Contest& contest, std::size_t option) {
    const auto value = [&](const Case& spec) { return spec.settings.entries()[option].value; };
    return std::ranges::any_of(
        contest.written, [&](const Case& spec) { return value(spec) != value(contest.written.front()); });
}

/// Sets the other options of an unresolved case back to their defaults.
void keep_options(Case& spec, const std::function<bool(std::size_t)>& wanted) {
    const Settings old = std::exchange(spec.settings, Settings(spec.algorithm->options));
    for (std::size_t i = 0; i < old.entries().size(); ++i) {
        const Settings::Entry& entry = old.entries()[i];
        if (entry.given && wanted(i)) spec.settings.set(*entry.option, entry.value.value());
    }
}

/// Only what was given, so that `auto` still suits another machine.
Json written_json(const Case& spec, const std::filesystem::path& folder) {
    Json json = Archive::write(spec.keys());
    for (const Settings::Entry& entry : spec.settings.entries()) {
        const bool lacked = std::ranges::any_of(
            spec.lacking, [&](const auto& pair) { return pair.first == entry.option->name; });
        if (!entry.given && !lacked) json.erase(entry.option->name);
    }
    for (const auto& [key, usual] : {std::pair<const char*, Json>{"batch", 1},
                                     {"workers", 1},
                                     {"shared", "none"},
                                     {"operation", "scalar-mul"}}) {
        if (json.value(key, Json()) == usual) json.erase(key);
    }
    if (spec.inputs.file)
        json["inputs_file"] = std::filesystem::proximate(spec.inputs.file->path, folder).string();
    if (spec.curve != nullptr && !is_built_in(*spec.curve))
        json["curve"] =
            (std::filesystem::path(".") / std::filesystem::proximate(file_of(*spec.curve), folder)).string();
    return json;
}

}  // namespace

Case Contest::usual() const {
    Case spec = written.front();
    keep_options(spec, [&](std::size_t i) { return !is_swept(*this, i); });
    spec.resolve();
    return spec;
}

std::string Contest::setting_of(std::size_t candidate) const {
    std::vector<std::string> parts;
    const auto entries = written.at(candidate).settings.entries();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Option& option = *entries[i].option;
        if (is_swept(*this, i))
            parts.push_back(fmt::format("{}={}", option.name,
                                        entries[i].value ? option.text_of(*entries[i].value) : "auto"));
    }
    return joined(parts, " ");
}

std::vector<Contest> find_contests(const Experiment& experiment, const Selector& filter) {
    std::vector<Contest> contests;
    std::map<std::string, std::size_t> places;
    std::set<std::string> seen;
    for (Case& written : experiment.unresolved_cases()) {
        Case spec = written;
        spec.resolve();
        if (!spec.matches(filter)) continue;
        // Values without effect would race against themselves.
        if (const std::vector<std::string_view> ignored = spec.ignored_options(); !ignored.empty()) {
            keep_options(written,
                         [&](std::size_t i) { return !contains(ignored, spec.algorithm->options[i]->name); });
            (spec = written).resolve();
        }
        Case work = written;
        work.settings = {};
        const std::string key = fmt::format("{}{}{}", spec.sweep, work.id(0, {}),
                                            spec.measure == Measure::kTime ? "" : spec.id(0, {}));
        if (!seen.insert(key + spec.id(0, {})).second) continue;
        const auto [place, is_new] = places.try_emplace(key, contests.size());
        Contest& contest = is_new ? contests.emplace_back() : contests[place->second];
        if (!is_new && !spec.skip_reason.empty()) continue;
        if (!is_new && !contest.resolved.front().skip_reason.empty()) contest = {};
        contest.written.push_back(std::move(written));
        contest.resolved.push_back(std::move(spec));
    }
    return contests;
}

std::string experiment_text(const Experiment& experiment, std::span<const Case> cases,
                            const std::filesystem::path& folder) {
    const Method& method = experiment.method;
    Json head{{"name", experiment.presentation.name},
              {"seed", experiment.seed},
              {"method", Archive::write(method.sampling())}};
    if (method.is_open_ended()) head["method"].erase("repeats");
    if (method.patience) head["method"]["patience"] = *method.patience;
    if (method.time_limit != Method().time_limit) head["method"]["time_limit"] = method.time_limit;
    if (experiment.baseline) head["baseline"] = Archive::write(experiment.baseline);
    std::string text = "{\n";
    for (const auto& [key, value] : head.items())
        text += fmt::format("  {}: {},\n", json_text(key), json_text(value));
    std::vector<std::string> lines;
    for (const Case& spec : cases) lines.push_back("    " + json_text(written_json(spec, folder)));
    return fmt::format("{}  \"cases\": [\n{}\n  ]\n}}\n", text, fmt::join(lines, ",\n"));
}

}  // namespace ecbench
