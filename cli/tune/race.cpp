// Finds the fastest of some settings of one algorithm, by successive halving.

#include <numeric>

#include "cli/experiment/plan.hpp"
#include "cli/tune/contest.hpp"

namespace ecbench {
namespace {

/// Rounds in the first stage. Each later one has half the candidates and half as many rounds again.
constexpr int kFirstRounds = 3;

class Race {
public:
    Race(Runner& runner, std::span<const Case> candidates, const std::function<void(double)>& progress)
        : runner_(runner), candidates_(candidates), progress_(progress), alive_(candidates.size()) {
        std::iota(alive_.begin(), alive_.end(), 0);
    }

    RaceResult run(Word seed, const Method& method, const Case& usual) {
        for (int rounds = kFirstRounds; alive_.size() > 2; rounds += rounds / 2) {
            result_.field.push_back(alive_.size());
            rank(seed, method.with_repeats(std::min(rounds, method.repeats)));
            alive_.resize(std::min(alive_.size(), std::max<std::size_t>(2, (alive_.size() + 1) / 2)));
        }
        // The winner of a search has had luck as well as speed, so its figures come from samples that chose
        // nothing. If those overturn it, they have chosen, and the new winner gets fresh ones.
        Method whole = method;
        whole.repeats = std::max(method.repeats, kLeastRounds);
        if (alive_.size() == 2) {
            result_.field.push_back(2);
            rank(seed, whole);
        }
        for (int tries = 1; !alive_.empty() && !confirm(seed + tries, whole, usual, tries > 1);) ++tries;
        return result_;
    }

private:
    std::vector<Case> cases_of(const std::vector<std::size_t>& places) const {
        return mapped(places, [&](std::size_t i) { return candidates_[i]; });
    }

    std::vector<Outcome> time(Word seed, const Method& method, const std::vector<Case>& cases) {
        std::vector<Outcome> outcomes =
            runner_.run(seed, method, cases, progress_, Baselines(cases.size(), 0));
        for (const Outcome& outcome : outcomes) result_.any_bad = announce_if_bad(outcome) || result_.any_bad;
        return outcomes;
    }

    /// Sorts the candidates, fastest first, and drops those that cannot be timed. Groups run at different
    /// moments, so each has one pacer from the group before, and only ratios within a group count.
    void rank(Word seed, const Method& method) {
        std::vector<std::pair<double, std::size_t>> scores;
        for (std::size_t next = 0; next < alive_.size();) {
            std::vector<std::size_t> members;
            const bool paced = !scores.empty();
            if (paced) members.push_back(scores.front().second);
            while (next < alive_.size() && members.size() < Plan::kMaxGroup)
                members.push_back(alive_[next++]);

            const std::vector<Outcome> outcomes = time(seed, method, cases_of(members));
            const auto pacer = std::ranges::find_if(outcomes, &Outcome::timed);
            if (pacer == outcomes.end()) continue;
            const double pace =
                paced && outcomes[0].timed() ? scores.front().first : pacer->summary().median.value;
            for (std::size_t i = paced ? 1 : 0; i < members.size(); ++i) {
                if (outcomes[i].timed())
                    scores.emplace_back(pace / outcomes[i].rough_speedup_over(*pacer), members[i]);
            }
            std::ranges::sort(scores);
        }
        alive_ = mapped(scores, [](const auto& score) { return score.second; });
    }

    /// Returns whether the first candidate stands.
    bool confirm(Word seed, const Method& method, const Case& usual, bool last_word) {
        std::vector<Case> cases = cases_of(alive_);
        cases.push_back(usual);
        const std::vector<Outcome> outcomes = time(seed, method, cases);
        const Outcome& first = outcomes.front();
        if (!first.timed()) {
            alive_.erase(alive_.begin());
            return false;
        }
        const auto speedup_over = [&](const Outcome& other) {
            return other.timed() ? first.speedup_over(other) : std::nullopt;
        };
        const std::optional<Estimate> lead = alive_.size() > 1 ? speedup_over(outcomes[1]) : std::nullopt;
        if (!last_word && lead && lead->ci95 && (*lead->ci95)[1] < 1) {
            std::swap(alive_[0], alive_[1]);
            return false;
        }
        result_.winner = alive_[0];
        if (alive_.size() > 1 && outcomes[1].timed()) result_.runner_up = alive_[1];
        result_.ns_per_op = first.summary().median / first.operations_per_call;
        result_.outcome = first;
        result_.over_runner_up = lead;
        result_.over_usual = speedup_over(outcomes.back());
        return true;
    }

    Runner& runner_;
    std::span<const Case> candidates_;
    const std::function<void(double)>& progress_;
    std::vector<std::size_t> alive_;
    RaceResult result_;
};

}  // namespace

RaceResult race(Runner& runner, Word seed, const Method& method, std::span<const Case> candidates,
                const Case& usual, const std::function<void(double)>& progress) {
    return Race(runner, candidates, progress).run(seed, method, usual);
}

}  // namespace ecbench
