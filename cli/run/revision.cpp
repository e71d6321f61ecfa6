#include "cli/run/revision.hpp"

#include <map>
#include <set>

namespace ecbench {
namespace {

std::set<std::string> ids_in(const Plan& plan) {
    std::set<std::string> ids;
    for (const PlannedCase& planned : plan.all_cases()) ids.insert(planned.id);
    return ids;
}

/// Edits the stored line, so that fields of later versions stay.
void give_to(Json& line, const Record& old, const PlannedCase& planned) {
    CaseKeys keys = old.keys;
    keys.label = planned.spec.label;
    line["id"] = planned.id;
    line["name"] = name_of_case(keys, planned.spec.shown);
    line["shown"] = planned.spec.shown;
    line["case"] = Archive::write(keys);
}

void follow_baseline(Json& line, const std::map<std::string, const Json*>& moved) {
    if (const auto now = moved.find(line.value("planned_baseline", "")); now != moved.end())
        line["planned_baseline"] = now->second->at("id");
    if (!line.contains("baseline")) return;
    if (const auto now = moved.find(line["baseline"].value("id", "")); now != moved.end()) {
        for (const char* key : {"id", "name"}) line["baseline"][key] = now->second->at(key);
    }
}

}  // namespace

std::vector<Record> relabel(std::vector<Record>& stored, const Plan& plan, const Experiment& experiment) {
    // The file still has its own label, so this one asks for a second case.
    if (find_axis(experiment.overrides, "label") != nullptr) return {};
    const std::set<std::string> present = ids_in(plan);
    std::set<std::string> held;
    std::set<std::string> labels;
    std::map<std::string, std::size_t> unclaimed;
    for (std::size_t i = 0; i < stored.size(); ++i) {
        const Record& record = stored[i];
        held.insert(record.id);
        if (present.contains(record.id) || record.experiment != experiment.presentation.name) continue;
        unclaimed[record.id] = i;
        labels.insert(record.keys.label);
    }
    if (unclaimed.empty()) return {};

    std::vector<Json> lines = mapped(stored, &Record::stored);
    std::map<std::string, const Json*> moved;  // By the old id.
    for (const PlannedCase& planned : plan.all_cases()) {
        if (!held.insert(planned.id).second) continue;
        Case before = planned.spec;
        for (const std::string& label : labels) {
            before.label = label;
            const auto old = unclaimed.extract(before.id(experiment.seed, experiment.method));
            if (!old) continue;
            give_to(lines[old.mapped()], stored[old.mapped()], planned);
            moved[old.key()] = &lines[old.mapped()];
            break;
        }
    }

    std::vector<Record> changed;
    for (std::size_t i = 0; i < stored.size(); ++i) {
        follow_baseline(lines[i], moved);
        if (lines[i] != stored[i].stored) changed.push_back(std::exchange(stored[i], Record::read(lines[i])));
    }
    return changed;
}

void revise(Standing& standing, std::span<const Record> stored, const Plan& plan,
            const Experiment& experiment) {
    std::set<std::string> asked = ids_in(plan);
    std::set<std::string> held;
    for (const Record& record : stored) {
        held.insert(record.id);
        // It was measured where its device or library was not missing.
        if (asked.contains(record.request)) asked.insert(record.id);
    }
    for (const Record& record : stored) {
        if (asked.contains(record.id) || record.experiment != experiment.presentation.name) continue;
        // A run with another method shows what the file has only for that method, and one with other cases
        // nothing.
        const bool same_method =
            record.seed == experiment.seed && record.method.key() == experiment.method.sampling().key();
        if (experiment.variation == Variation::kNone ||
            (experiment.variation == Variation::kMethod && same_method &&
             standing.variation_of(record) == Variation::kMethod))
            standing.drop(record.id);
    }
    standing.ask_for(asked, experiment.variation, held);
}

}  // namespace ecbench
