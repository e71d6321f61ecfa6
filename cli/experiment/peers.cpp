#include "cli/experiment/peers.hpp"

#include <set>

#include "algos/peers/peers.hpp"
#include "cli/experiment/registry.hpp"
#include "cli/text/terminal.hpp"

namespace ecbench {
namespace {

/// Nothing for a curve from a file.
std::optional<Task> task_of(const CaseKeys& keys) {
    const OperationInfo* operation = find_in(kOperationTable, keys.operation, &OperationInfo::name);
    const Curve* curve = find_in(built_in_curves(), keys.curve, &Curve::name);
    if (operation == nullptr || (curve == nullptr && !keys.bits)) return std::nullopt;
    return Task{operation->operation, curve, keys.bits.value_or(kAnyBits)};
}

}  // namespace

void add_peers(Experiment& experiment) {
    const Location where{"--against"};
    Axis peers{"algorithm", {}, where};
    for (const Algorithm& algorithm : registry()) {
        if (algorithm.peer) peers.values.push_back({std::string(algorithm.name), where});
    }
    Axes common = experiment.overrides;  // An option may be one that only a peer has.
    std::erase_if(common, [](const Axis& axis) { return !contains(kCommonKeys, axis.key); });
    std::vector<std::string_view> operations;
    for (const Case& spec : expand(experiment.sweeps, experiment.defaults, common))
        append_once(operations, name_of(spec.operation));
    experiment.baseline = make_selector({peers});
    experiment.sweeps.push_back({{peers, make_axis(where, "operation", joined(operations, ","))}, where});
    experiment.against_peers = true;
}

std::vector<Case> with_applicable_peers(std::vector<Case> cases) {
    std::vector<Case> kept;
    std::set<const Algorithm*> named;
    std::set<std::string> without_peer;
    std::vector<std::string> workloads;
    for (Case& spec : cases) {
        Case resolved = spec;
        resolved.resolve();
        const bool runs = resolved.skip_reason.empty();
        if (spec.sweep == 0) {
            named.insert(spec.algorithm);
            if (runs && !contains(workloads, spec.workload())) without_peer.insert(spec.workload());
            if (runs) append_once(workloads, spec.workload());
        } else if (!runs || named.contains(spec.algorithm) || !contains(workloads, spec.workload())) {
            continue;
        }
        if (runs && spec.algorithm->peer) without_peer.erase(spec.workload());
        const Option* timing = spec.algorithm->peer ? find_option(*spec.algorithm, kTiming.name) : nullptr;
        if (timing == nullptr || timing->only_for != spec.operation || !spec.shown.empty()) {
            kept.push_back(std::move(spec));
            continue;
        }
        spec.shown.push_back(timing->name);
        for (const Choice& choice : timing->choices)
            kept.emplace_back(spec).settings.set(*timing, choice.value);
    }
    if (!without_peer.empty()) warn(fmt::format("no peer applies here to {}", fmt::join(without_peer, ", ")));
    return kept;
}

std::vector<std::string> absent_peer_notes(std::span<const CaseKeys> timed) {
    std::vector<std::string> notes;
    for (const Algorithm& peer : registry()) {
        std::vector<std::string> places;
        for (const CaseKeys& keys : timed) {
            const auto is_its = [&](const CaseKeys& other) {
                return other.algorithm.starts_with(peer.name) && other.operation == keys.operation &&
                       other.curve == keys.curve && other.bits == keys.bits;
            };
            const std::optional<Task> task = task_of(keys);
            if (task && peer.peer && peer.peer->is_strongest(*task) && std::ranges::none_of(timed, is_its))
                append_once(places, keys.bits ? fmt::format("{} bits", *keys.bits) : keys.curve);
        }
        if (places.empty()) continue;
        notes.push_back(fmt::format(
            "Not timed: {}, the strongest known peer {}on {}. {}", peer.name,
            peer.peer->on_library ? "" : "for batches with IFMA ", joined(places, ", "),
            peer.peer->on_library ? fmt::format("Name its library with --peer {}=LIBRARY.", peer.name)
                                  : "`ecbench list` says whether it runs here."));
    }
    return notes;
}

}  // namespace ecbench
