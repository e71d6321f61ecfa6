#include "threads/workers.hpp"

#include <utility>

#include "threads/team.hpp"

namespace ecbench {
namespace {

/// Copies of an algorithm, a thread for each, and the even shares of a batch that they get.
template <class Copy>
class Crew {
public:
    /// Copy i runs at place i·stride, which leaves the places between to its own helpers.
    Crew(std::vector<std::unique_ptr<Copy>> copies, int stride)
        : copies_(std::move(copies)),
          errors_(copies_.size()),
          team_(static_cast<int>(copies_.size()), Launch::kPool,
                {.threads = static_cast<int>(copies_.size()) * stride, .stride = stride},
                [this](int member, const void* call) { work(member, *static_cast<const Call*>(call)); }) {}

    const std::vector<std::unique_ptr<Copy>>& copies() const { return copies_; }

    template <class Item>
    std::span<Item> share(std::span<Item> batch, std::size_t member) const {
        const std::size_t begin = batch.size() * member / copies_.size();
        return batch.subspan(begin, batch.size() * (member + 1) / copies_.size() - begin);
    }

    /// Calls job(copy, member) in each member's thread, and passes on an exception of theirs.
    template <class Job>
    void run(const Job& job) {
        const Call call{&job, [](const void* self, Copy& copy, std::size_t member) {
                            (*static_cast<const Job*>(self))(copy, member);
                        }};
        team_.run(&call);
        std::exception_ptr first;
        for (std::exception_ptr& error : errors_) {
            if (error) first = std::exchange(error, nullptr);
        }
        if (first) std::rethrow_exception(first);
    }

    void rest() {
        team_.rest();
        for (const auto& copy : copies_) copy->rest();
    }

private:
    struct Call {
        const void* job;
        void (*invoke)(const void* job, Copy& copy, std::size_t member);
    };

    void work(std::size_t member, const Call& call) {
        try {
            call.invoke(call.job, *copies_[member], member);
        } catch (const std::exception&) {
            errors_[member] = std::current_exception();
        }
    }

    std::vector<std::unique_ptr<Copy>> copies_;
    std::vector<std::exception_ptr> errors_;
    Team team_;
};

class ScalarWorkers final : public Multiplier {
public:
    ScalarWorkers(std::vector<std::unique_ptr<Multiplier>> copies, int stride)
        : crew_(std::move(copies), stride) {}

    void multiply(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        crew_.run([this, problems, results](Multiplier& copy, std::size_t member) {
            copy.multiply(crew_.share(problems, member), crew_.share(results, member));
        });
    }

    bool complete(std::span<const ScalarProblem> problems, std::span<AffinePoint> results) override {
        return crew_.copies().front()->complete(problems, results);
    }

    LaneWork lane_work(std::size_t count) const override {
        LaneWork all;
        const std::size_t workers = crew_.copies().size();
        for (std::size_t i = 0; i < workers; ++i) {
            const LaneWork own =
                crew_.copies()[i]->lane_work(count * (i + 1) / workers - count * i / workers);
            all = {own.instruction, all.instructions + own.instructions, all.idle_lanes + own.idle_lanes};
        }
        return all;
    }

    void rest() override { crew_.rest(); }

    std::optional<double> rescue_rate() const override {
        const auto& copies = crew_.copies();
        if (!copies.front()->rescue_rate()) return std::nullopt;
        double sum = 0;
        for (const auto& copy : copies) sum += copy->rescue_rate().value_or(0);
        return sum / static_cast<double>(copies.size());
    }

private:
    Crew<Multiplier> crew_;
};

class ModularWorkers final : public ModularEngine {
public:
    ModularWorkers(std::vector<std::unique_ptr<ModularEngine>> copies, int stride)
        : crew_(std::move(copies), stride) {}

    /// In one thread, because the shares may have moduli in common.
    void set_up(ModularProblems problems) override {
        for (std::size_t i = 0; i < crew_.copies().size(); ++i)
            crew_.copies()[i]->set_up(crew_.share(problems, i));
    }

    void compute(ModularProblems problems) override {
        crew_.run([this, problems](ModularEngine& copy, std::size_t member) {
            copy.compute(crew_.share(problems, member));
        });
    }

    void rest() override { crew_.rest(); }

    ModularWork work() const override {
        ModularWork all;
        for (const auto& copy : crew_.copies()) {
            const ModularWork own = copy->work();
            all = {all.products + own.products,         all.squares + own.squares,
                   all.problems + own.problems,         std::max(all.instruction, own.instruction),
                   all.instructions + own.instructions, all.idle_lanes + own.idle_lanes};
        }
        return all;
    }

private:
    Crew<ModularEngine> crew_;
};

/// prepare(first core, all threads) makes one copy.
template <class Workers, class Prepare>
auto spread(int workers, int each, Prepare prepare) -> decltype(prepare(0, 0)) {
    std::vector<decltype(prepare(0, 0))> copies;
    copies.reserve(workers);
    for (int i = 0; i < workers; ++i) copies.push_back(prepare(i * each, workers * each));
    if (workers == 1) return std::move(copies.front());
    return std::make_unique<Workers>(std::move(copies), each);
}

}  // namespace

std::unique_ptr<Multiplier> prepare_workers(const Algorithm& algorithm, const Curve& curve,
                                            Settings& settings, int workers) {
    return spread<ScalarWorkers>(workers, algorithm.threads(settings), [&](int first, int all) {
        return algorithm.prepare({curve, settings, first, all});
    });
}

std::unique_ptr<ModularEngine> prepare_workers(const Algorithm& algorithm, const ModularTask& task,
                                               Settings& settings, int workers) {
    return spread<ModularWorkers>(workers, algorithm.threads(settings), [&](int first, int all) {
        return algorithm.prepare_modular({task, settings, first, all});
    });
}

}  // namespace ecbench
