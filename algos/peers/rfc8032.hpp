// A library's multiplications on Ed25519, whose points are encoded as in RFC 8032.
#pragma once

#include <algorithm>
#include <functional>

#include "algos/base/errors.hpp"
#include "algos/engine/multiplier.hpp"
#include "algos/inputs/seeds.hpp"
#include "algos/model/compressed.hpp"

namespace ecbench {

/// compute() leaves each result encoded in its y. Its x is found afterwards, outside the timed call.
template <class Given>
class Rfc8032Engine : public BatchEngine<PointBatch<Given>> {
public:
    explicit Rfc8032Engine(const Curve& curve) : curve_(curve) {}

    bool complete(PointBatch<Given> batch) final {
        for (AffinePoint& result : batch.results) {
            if (result.infinity) continue;
            const bool odd = result.y.bit(kSignBit) != 0;
            if (odd) result.y.flip(kSignBit);
            result.x = to_natural(edwards_abscissa(curve_, to_integer(result.y), odd).value_or(0));
            if (result == AffinePoint{.y = {{1}}}) result = kInfinity;
        }
        return false;
    }

protected:
    /// y, with the lowest bit of x above it.
    static Natural encoded(const AffinePoint& p) {
        Natural bytes = p.y;
        bytes.set_bits(kSignBit, p.x.bit(0));
        return bytes;
    }

    static constexpr int kSignBit = 255;

private:
    const Curve& curve_;
};

/// fixed-base-mul by a library's generation of keys. Its timed call also hashes the seed, in one block of
/// SHA-512.
class KeyGeneration final : public Rfc8032Engine<ScalarProblem> {
public:
    /// Gives the key of each seed in the y of its result. There are as many as the library has lanes, or
    /// fewer.
    using Generate = std::function<void(std::span<AffinePoint>, std::span<const Natural>)>;

    KeyGeneration(const Curve& curve, std::size_t lanes, Generate generate)
        : Rfc8032Engine(curve), lanes_(lanes), generate_(std::move(generate)) {}

    std::string why_inapplicable(ScalarBatch problem) override {
        return seed_of(problem.problems[0].k) != nullptr
                   ? ""
                   : "on Ed25519 this library takes a seed, and no scalar";
    }

    void set_up(ScalarBatch batch) override {
        seeds_.clear();
        for (const ScalarProblem& problem : batch.problems) {
            if (const std::string why = why_inapplicable({{&problem, 1}, {}}); !why.empty())
                throw Inapplicable(why);
            seeds_.push_back(*seed_of(problem.k));
        }
    }

    void compute(ScalarBatch batch) override {
        std::ranges::fill(batch.results, AffinePoint{});
        for (std::size_t i = 0; i < batch.size(); i += lanes_) {
            const std::size_t count = std::min(lanes_, batch.size() - i);
            generate_(batch.results.subspan(i, count), std::span(seeds_).subspan(i, count));
        }
    }

    std::size_t grain() const override { return 0; }
    Work work(std::size_t count) const override { return {.idle_lanes = (lanes_ - count % lanes_) % lanes_}; }

private:
    std::size_t lanes_;
    Generate generate_;
    std::vector<Natural> seeds_;
};

}  // namespace ecbench
