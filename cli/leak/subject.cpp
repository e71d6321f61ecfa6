#include "cli/leak/subject.hpp"

#include "algos/random.hpp"
#include "cli/measure/modular_workload.hpp"
#include "cli/measure/scalar_workload.hpp"
#include "threads/clock.hpp"
#include "threads/workers.hpp"

namespace ecbench {
namespace {

constexpr std::size_t kPublicInputs = 251;

class ScalarSubject final : public Subject {
public:
    ScalarSubject(Case& spec, Word seed)
        : batch_(spec.batch),
          random_(seed, "secrets"),
          reference_(Reference::of(*spec.curve)),
          points_(random_problems(*reference_, seed, kPublicInputs)),
          multiplier_(prepare_workers(*spec.algorithm, *spec.curve, spec.settings, spec.workers)) {
        fixed_.flip(spec.curve->order.bit_length() - 1);
        fixed_.flip(0);
    }

    void draw(const std::vector<bool>& fixed) override {
        problems_.resize(fixed.size() * batch_);
        results_.assign(problems_.size(), kUnwritten);
        for (std::size_t i = 0; i < problems_.size(); ++i) {
            const Natural k = random_.nonzero_below(reference_->curve().order);
            problems_[i] = {fixed[i / batch_] ? fixed_ : k, points_[random_.next() % points_.size()].point};
        }
    }

    double time_call(std::size_t call) override {
        return time_ns([&] {
            multiplier_->multiply({&problems_[call * batch_], batch_}, {&results_[call * batch_], batch_});
        });
    }

    void check(std::size_t call) override {
        const ScalarProblem& problem = problems_[call * batch_];
        multiplier_->complete({&problem, 1}, {&results_[call * batch_], 1});
        require_equal(problem, results_[call * batch_],
                      reference_->multiply(to_integer(problem.k), problem.point));
    }

private:
    std::size_t batch_;
    Random random_;
    std::unique_ptr<Reference> reference_;
    std::vector<ScalarProblem> points_;
    std::unique_ptr<Multiplier> multiplier_;
    Natural fixed_;
    std::vector<ScalarProblem> problems_;
    std::vector<AffinePoint> results_;
};

class ModularSubject final : public Subject {
public:
    ModularSubject(Case& spec, Word seed)
        : task_(spec.task()),
          batch_(spec.batch),
          random_(seed, "secrets"),
          pool_(random_inputs(task_.operation, task_.bits, Sharing::kModulus, seed, kPublicInputs)),
          engine_(prepare_workers(*spec.algorithm, task_, spec.settings, spec.workers)) {}

    void draw(const std::vector<bool>& fixed) override {
        const mpz_class top = mpz_class(1) << (task_.bits - 1);
        std::vector<Word> words(words_for(task_.bits));
        inputs_.clear();
        for (std::size_t i = 0; i < fixed.size() * batch_; ++i) {
            for (Word& word : words) word = random_.next();
            const mpz_class secret = top + (fixed[i / batch_] ? mpz_class(1) : to_integer(words) % top);
            const ModularInput& known = pool_[random_.next() % pool_.size()];
            inputs_.emplace_back(task_.operation, known.modulus, to_integer(known.a), secret);
        }
        results_.assign(inputs_.size() * words.size(), ~Word{0});
        problems_.clear();
        for (const ModularInput& input : inputs_)
            problems_.push_back(input.problem(&results_[problems_.size() * words.size()]));
    }

    double time_call(std::size_t call) override {
        const ModularProblems problems{&problems_[call * batch_], batch_};
        engine_->set_up(problems);
        return time_ns([&] { engine_->compute(problems); });
    }

    void check(std::size_t call) override {
        const ModularInput& input = inputs_[call * batch_];
        require_equal(task_.operation, input, {problems_[call * batch_].result, input.a.size()},
                      reference_answer(task_.operation, input));
    }

private:
    ModularTask task_;
    std::size_t batch_;
    Random random_;
    std::vector<ModularInput> pool_;
    std::unique_ptr<ModularEngine> engine_;
    std::vector<ModularInput> inputs_;
    std::vector<ModularProblem> problems_;
    std::vector<Word> results_;
};

}  // namespace

std::unique_ptr<Subject> Subject::of(Case& spec, Word seed) {
    if (spec.curve != nullptr) return std::make_unique<ScalarSubject>(spec, seed);
    return std::make_unique<ModularSubject>(spec, seed);
}

}  // namespace ecbench
