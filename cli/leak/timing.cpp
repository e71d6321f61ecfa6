#include "cli/leak/timing.hpp"

#include <numeric>

#include "cli/operations/description.hpp"
#include "cli/system/sandbox.hpp"
#include "cli/text/terminal.hpp"
#include "threads/clock.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

double fraction_of_test(int calls, double seconds) {
    const double enough = std::max(1.0 * calls / kEnoughCalls, std::min(calls / 400.0, seconds / 60));
    return std::max(calls / 1e5, std::min(enough, seconds / 5));
}

}  // namespace

SecretTimes sample_times(Case& spec, Word seed, int calls) {
    const Sandbox::Step step(0);
    const ScopedPin pin;
    constexpr std::size_t kPublicInputs = 251;
    const std::unique_ptr<Problems> problems =
        description_of(spec.operation).problems({spec.task(), Sharing::kModulus});
    problems->draw(0, seed, kPublicInputs);
    Workers workers(*spec.algorithm, spec.task(), spec.settings, spec.workers);
    Random classes(seed, "classes");
    Random secrets(seed, "secrets");
    std::vector<std::size_t> inputs(spec.batch);
    constexpr std::size_t kKinds = std::tuple_size_v<SecretTimes>;
    std::vector<std::size_t> kinds(std::clamp<std::size_t>(4096 / spec.batch, kKinds, 50));
    SecretTimes times;
    Progress progress;
    const std::int64_t start = now_ns();
    // The first block warms up, and has every class checked.
    for (int done = -static_cast<int>(kinds.size());;) {
        // A block's inputs are made first, so that nothing between two calls depends on their class.
        problems->truncate(kPublicInputs);
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            const bool fixed = classes.next() % 2 == 0;
            kinds[i] = fixed ? 1 + classes.next() % (kKinds - 1) : 0;
            if (done < 0) kinds[i] = i % kKinds;
            for (int j = 0; j < spec.batch; ++j)
                problems->add_with_secret(secrets.next() % kPublicInputs, static_cast<Secret>(kinds[i]),
                                          secrets);
        }
        for (std::size_t i = 0; i < kinds.size(); ++i, ++done) {
            if (calls > 0 && done == calls) return times;
            std::iota(inputs.begin(), inputs.end(), kPublicInputs + i * inputs.size());
            problems->load(inputs);
            workers.set_up(*problems);
            const double time = time_ns([&] { workers.compute(*problems); });
            if (done >= 0) times.at(kinds[i]).push_back(time);
            if (done >= 0 || i >= kKinds) continue;
            workers.complete(*problems);
            problems->check(0);
        }
        const double seconds = static_cast<double>(now_ns() - start) / 1e9;
        const double fraction = calls > 0 ? 1.0 * done / calls : fraction_of_test(done, seconds);
        if (fraction >= 1) return times;
        progress.show(fraction, spec.name());
    }
}

}  // namespace ecbench
