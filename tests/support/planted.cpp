// ecbench with broken algorithms, to show what the harness does with them.
#include "algos/base/lists.hpp"
#include "algos/modular/algorithms.hpp"
#include "algos/scalar/algorithms.hpp"
#include "algos/schemes/schemes.hpp"
#include "cli/commands/commands.hpp"
#include "cli/experiment/registry.hpp"
#include "tests/support/engines.hpp"

namespace {

using namespace ecbench;

enum class Fault { kFlipsABit, kGoesStale, kThrows, kWrongAlone, kFlipsX };

template <Fault Kind>
class Planted final : public Multiplier {
public:
    explicit Planted(const Setup& setup)
        : ladder_(prepared<Multiplier>(ladder(), setup.task, setup.settings)) {}

    void compute(ScalarBatch batch) override {
        if (Kind == Fault::kThrows) throw std::runtime_error("the planted failure");
        // Right through the first check and one burst; after that it writes nothing.
        if (Kind == Fault::kGoesStale && rests_ > 1) return;
        ladder_->compute(batch);
        if (Kind == Fault::kFlipsABit || (Kind == Fault::kWrongAlone && batch.size() == 1))
            batch.results.back().y.flip(5);
        if (Kind == Fault::kFlipsX) batch.results.back().x.flip(5);
    }

    void rest() override { ++rests_; }

private:
    std::unique_ptr<Multiplier> ladder_;
    int rests_ = 0;
};

template <Fault Kind>
Algorithm planted(std::string_view name) {
    Algorithm algorithm = ladder();
    algorithm.name = name;
    algorithm.factories =
        for_scalar_mul([](const Setup& setup) { return std::make_unique<Planted<Kind>>(setup); });
    if (Kind == Fault::kFlipsX) add_schemes(algorithm);
    return algorithm;
}

/// Leaves the last problem of a batch unanswered.
class WrongExponentiation final : public ModularEngine {
public:
    explicit WrongExponentiation(const Setup& setup)
        : engine_(prepared<ModularEngine>(barrett(), setup.task, setup.settings)) {}

    void set_up(ModularProblems problems) override { engine_->set_up(problems); }
    void compute(ModularProblems problems) override { engine_->compute(problems.first(problems.size() - 1)); }

private:
    std::unique_ptr<ModularEngine> engine_;
};

Algorithm wrong_power() {
    Algorithm algorithm = barrett();
    algorithm.name = "wrong-power";
    algorithm.factories = {{algorithm.operations(),
                            [](const Setup& setup) { return std::make_unique<WrongExponentiation>(setup); }}};
    add_schemes(algorithm);
    return algorithm;
}

}  // namespace

int main(int argc, char** argv) {
    append(registry(), {planted<Fault::kFlipsABit>("flips-a-bit"), planted<Fault::kGoesStale>("goes-stale"),
                        planted<Fault::kThrows>("throws"), planted<Fault::kWrongAlone>("wrong-alone"),
                        planted<Fault::kFlipsX>("flips-x"), wrong_power()});
    return run_command_line(argc, argv);
}
