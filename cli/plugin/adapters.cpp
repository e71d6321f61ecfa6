// A plugin's functions as a Multiplier and a ModularEngine. The timed call passes pointers, and copies
// nothing.
#include <cstddef>

#include "cli/plugin/plugin.hpp"
#include "threads/cores.hpp"

namespace ecbench {
namespace {

static_assert(sizeof(ecbench_point) == sizeof(AffinePoint) &&
              offsetof(ecbench_point, y) == offsetof(AffinePoint, y) &&
              offsetof(ecbench_point, infinity) == offsetof(AffinePoint, infinity));
static_assert(sizeof(ecbench_scalar_problem) == sizeof(ScalarProblem) &&
              offsetof(ecbench_scalar_problem, point) == offsetof(ScalarProblem, point));
static_assert(ECBENCH_BINARY == static_cast<int>(CurveForm::kBinary) &&
              ECBENCH_JACOBI_QUARTIC == static_cast<int>(CurveForm::kJacobiQuartic));
static_assert(ECBENCH_MOD_EXP == static_cast<int>(Operation::kModExp) &&
              ECBENCH_MOD_MUL == static_cast<int>(Operation::kModMul));

/// What `prepare` has made, and all that it was given.
class PluginState {
public:
    PluginState(const ecbench_algorithm& algorithm, const Curve* curve, const ModularTask& task,
                const Settings& settings, int first_core)
        : algorithm_(algorithm) {
        for (const Settings::Entry& entry : settings.entries()) options_.push_back(entry.value.value());
        processors_.resize(1);
        for (const Settings::Entry& entry : settings.entries()) {
            if (entry.option->name == "threads") processors_.resize(entry.value.value());
        }
        const std::vector<int>& all = cores().processors;
        for (std::size_t i = 0; i < processors_.size(); ++i)
            processors_[i] = all[(first_core + i) % all.size()];
        if (curve != nullptr) describe(*curve);
        setup_ = {static_cast<ecbench_operation>(task.operation), curve != nullptr ? &curve_ : nullptr,
                  task.bits, options_.data(), processors_.data()};
        prepare();
    }
    PluginState(const PluginState&) = delete;
    PluginState& operator=(const PluginState&) = delete;
    ~PluginState() {
        if (algorithm_.release != nullptr) algorithm_.release(state_);
    }

    void* get() const { return state_; }
    void rest() const {
        if (algorithm_.rest != nullptr) algorithm_.rest(state_);
    }

private:
    void describe(const Curve& curve) {
        const auto number = [](const Natural& n) { return std::bit_cast<ecbench_number>(n); };
        name_ = curve.name;
        curve_ = {name_.c_str(),
                  static_cast<ecbench_form>(curve.form),
                  curve.field_bits(),
                  number(curve.form == CurveForm::kBinary ? curve.modulus.polynomial() : curve.p),
                  number(curve.a),
                  number(curve.b),
                  number(curve.order),
                  number(curve.cofactor),
                  {number(curve.generator.x), number(curve.generator.y), false}};
    }

    void prepare() {
        const char* text = nullptr;
        const int status =
            algorithm_.prepare != nullptr ? algorithm_.prepare(&setup_, &state_, &text) : ECBENCH_OK;
        if (status == ECBENCH_OK) return;
        const std::string reason =
            concat(algorithm_.name, ": ", printable(text != nullptr ? text : "it gave no reason"));
        if (status == ECBENCH_INAPPLICABLE) throw Inapplicable(reason);
        if (status == ECBENCH_UNAVAILABLE) throw Unavailable(reason);
        throw std::runtime_error(reason);
    }

    const ecbench_algorithm& algorithm_;
    std::vector<int> options_;
    std::vector<int> processors_;
    std::string name_;
    ecbench_curve curve_{};
    ecbench_setup setup_{};
    void* state_ = nullptr;
};

class PluginMultiplier final : public Multiplier {
public:
    PluginMultiplier(const ecbench_algorithm& algorithm, const Setup& setup)
        : state_(algorithm, &setup.curve, {Operation::kScalarMul}, setup.settings, setup.first_core),
          multiply_(algorithm.scalar_mul) {}

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        if (problems.empty()) return;
        multiply_(state_.get(), reinterpret_cast<const ecbench_scalar_problem*>(problems.data()),
                  reinterpret_cast<ecbench_point*>(results.data()), problems.size());
    }

    void rest() override { state_.rest(); }

private:
    PluginState state_;
    decltype(ecbench_algorithm::scalar_mul) multiply_;
};

class PluginEngine final : public ModularEngine {
public:
    PluginEngine(const ecbench_algorithm& algorithm, const ModularSetup& setup)
        : state_(algorithm, nullptr, setup.task, setup.settings, setup.first_core),
          set_moduli_(algorithm.set_moduli),
          compute_(setup.task.operation == Operation::kModExp ? algorithm.mod_exp : algorithm.mod_mul) {}

    void set_up(ModularProblems problems) override {
        moduli_.clear();
        problems_.clear();
        for (const ModularProblem& problem : problems) {
            moduli_.push_back({problem.modulus->words().data(), problem.modulus->words().size()});
            problems_.push_back(
                {moduli_.back(), problem.a, problem.b, problem.b_words().size(), problem.result});
        }
        if (set_moduli_ != nullptr && !problems.empty())
            set_moduli_(state_.get(), moduli_.data(), moduli_.size());
    }

    void compute(ModularProblems problems) override {
        if (!problems.empty()) compute_(state_.get(), problems_.data(), problems_.size());
    }

    void rest() override { state_.rest(); }

private:
    PluginState state_;
    decltype(ecbench_algorithm::set_moduli) set_moduli_;
    decltype(ecbench_algorithm::mod_exp) compute_;
    std::vector<ecbench_modulus> moduli_;
    std::vector<ecbench_modular_problem> problems_;
};

}  // namespace

std::unique_ptr<Multiplier> plugin_multiplier(const ecbench_algorithm& algorithm, const Setup& setup) {
    return std::make_unique<PluginMultiplier>(algorithm, setup);
}

std::unique_ptr<ModularEngine> plugin_engine(const ecbench_algorithm& algorithm, const ModularSetup& setup) {
    return std::make_unique<PluginEngine>(algorithm, setup);
}

}  // namespace ecbench
