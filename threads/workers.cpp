#include "threads/workers.hpp"

#include <utility>

#include "threads/team.hpp"

namespace ecbench {
namespace {

class Workers final : public Multiplier {
public:
    /// Copy i runs at place i·stride, which leaves the places between to its own helpers.
    Workers(std::vector<std::unique_ptr<Multiplier>> copies, int stride)
        : copies_(std::move(copies)),
          team_(static_cast<int>(copies_.size()), Launch::kPool,
                {.threads = static_cast<int>(copies_.size()) * stride, .stride = stride},
                [this](int member, const void* batch) { work(member, *static_cast<const Batch*>(batch)); }) {
        errors_.resize(copies_.size());
    }

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        const Batch batch{problems, results};
        team_.run(&batch);
        std::exception_ptr first;
        for (std::exception_ptr& error : errors_) {
            if (error) first = std::exchange(error, nullptr);
        }
        if (first) std::rethrow_exception(first);
    }

    void rest() override {
        team_.rest();
        for (const auto& copy : copies_) copy->rest();
    }

    std::optional<double> rescue_rate() const override {
        if (!copies_.front()->rescue_rate()) return std::nullopt;
        double sum = 0;
        for (const auto& copy : copies_) sum += copy->rescue_rate().value_or(0);
        return sum / static_cast<double>(copies_.size());
    }

private:
    struct Batch {
        std::span<const ScalarProblem> problems;
        std::span<AffinePoint> results;
    };

    void work(std::size_t member, const Batch& batch) {
        const std::size_t begin = batch.problems.size() * member / copies_.size();
        const std::size_t count = batch.problems.size() * (member + 1) / copies_.size() - begin;
        try {
            copies_[member]->multiply(batch.problems.subspan(begin, count),
                                      batch.results.subspan(begin, count));
        } catch (const std::exception&) {
            errors_[member] = std::current_exception();
        }
    }

    std::vector<std::unique_ptr<Multiplier>> copies_;
    std::vector<std::exception_ptr> errors_;
    Team team_;
};

}  // namespace

std::unique_ptr<Multiplier> prepare_workers(const Algorithm& algorithm, const Curve& curve,
                                            Settings& settings, int workers) {
    const int each = algorithm.threads(settings);
    std::vector<std::unique_ptr<Multiplier>> copies;
    copies.reserve(workers);
    for (int i = 0; i < workers; ++i)
        copies.push_back(algorithm.prepare({curve, settings, i * each, workers * each}));
    if (workers == 1) return std::move(copies.front());
    return std::make_unique<Workers>(std::move(copies), each);
}

}  // namespace ecbench
