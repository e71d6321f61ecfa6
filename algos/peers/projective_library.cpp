#include "algos/peers/projective_library.hpp"

#include <algorithm>

namespace ecbench {
namespace {

template <class Given>
class ProjectiveEngine final : public BatchEngine<PointBatch<Given>> {
public:
    ProjectiveEngine(std::unique_ptr<ProjectiveLibrary> library, const Curve& curve)
        : library_(std::move(library)), curve_(curve), result_words_(3 * library_->words) {}

    void set_up(PointBatch<Given> batch) override {
        std::size_t most = std::max<std::size_t>(2, batch.size());
        if constexpr (std::is_same_v<Given, SumProblem>) {
            for (const SumProblem& sum : batch.problems) most = std::max(most, sum.count);
        }
        library_->reserve(most);
        points_.resize(std::max(points_.size(), most * library_->point_words));
        scalars_.resize(std::max(scalars_.size(), most * ProjectiveLibrary::kScalarWords));
        results_.resize(std::max(results_.size(), batch.size() * result_words_));
    }

    void compute(PointBatch<Given> batch) override {
        if constexpr (std::is_same_v<Given, ScalarProblem>) {
            load(batch.problems);
            library_->multiply_each(results_.data(), points_.data(), scalars_.data(), batch.size());
        } else {
            for (std::size_t i = 0; i < batch.size(); ++i)
                sum(&results_[i * result_words_], batch.problems[i]);
        }
        store(batch.results);
    }

private:
    void load(std::span<const ScalarProblem> terms) {
        for (std::size_t i = 0; i < terms.size(); ++i)
            library_->load(&points_[i * library_->point_words],
                           &scalars_[i * ProjectiveLibrary::kScalarWords], terms[i]);
    }

    void sum(Word* result, const SumProblem& problem) {
        load({problem.terms, problem.count});
        std::fill_n(result, result_words_, 0);
        if (problem.count > 0) library_->sum(result, points_.data(), scalars_.data(), problem.count);
    }

    void sum(Word* result, const DoubleBaseProblem& problem) {
        const std::array<ScalarProblem, 2> terms{{{problem.g, curve_.generator}, problem.term}};
        sum(result, {terms.data(), terms.size()});
    }

    void store(std::span<AffinePoint> answers) {
        const int words = library_->words;
        std::size_t finite = 0;
        for (std::size_t i = 0; i < answers.size(); ++i) {
            const Word* result = &results_[i * result_words_];
            answers[i] = {.infinity = std::count(result + 2 * words, result + result_words_, 0) == words};
            if (!answers[i].infinity && finite++ < i)
                std::copy_n(result, result_words_, &results_[(finite - 1) * result_words_]);
        }
        if (finite > 0) library_->to_affine(points_.data(), results_.data(), finite);
        const Word* point = points_.data();
        for (AffinePoint& answer : answers) {
            if (answer.infinity) continue;
            library_->store(answer.x, point);
            library_->store(answer.y, point + words);
            point += library_->point_words;
        }
    }

    std::unique_ptr<ProjectiveLibrary> library_;
    const Curve& curve_;
    int result_words_;
    std::vector<Word> points_;
    std::vector<Word> scalars_;
    std::vector<Word> results_;
};

}  // namespace

std::unique_ptr<Engine> projective_engine(std::unique_ptr<ProjectiveLibrary> library, const Task& task) {
    if (task.operation == Operation::kMultiScalarMul)
        return std::make_unique<ProjectiveEngine<SumProblem>>(std::move(library), *task.curve);
    if (task.operation == Operation::kDoubleBaseMul)
        return std::make_unique<ProjectiveEngine<DoubleBaseProblem>>(std::move(library), *task.curve);
    return std::make_unique<ProjectiveEngine<ScalarProblem>>(std::move(library), *task.curve);
}

}  // namespace ecbench
