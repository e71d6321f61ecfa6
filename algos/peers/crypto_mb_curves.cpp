// crypto_mb's mbx_nistp*_ecdh_mb8, eight multiplications at once. It gives x alone, so y is found outside the
// timed call, from the library's own x for k + 1.
#include <algorithm>

#include "algos/peers/peers.hpp"
#include "algos/scalar/ladder/description.hpp"

#include <crypto_mb/ec_nistp256.h>
#include <crypto_mb/ec_nistp384.h>
#include <crypto_mb/ec_nistp521.h>

namespace ecbench {
namespace {

class CryptoMbCurve final : public Multiplier {
public:
    CryptoMbCurve(const Curve& curve, std::unique_ptr<Ladder> ladder)
        : order_(curve.order),
          bytes_((curve.field.bits() + 7) / 8),
          ecdh_(bytes_ == 32   ? mbx_nistp256_ecdh_mb8
                : bytes_ == 48 ? mbx_nistp384_ecdh_mb8
                               : mbx_nistp521_ecdh_mb8),
          ladder_(std::move(ladder)) {}

    void compute(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        for (std::size_t i = 0; i < problems.size(); i += kLanes)
            multiply_lanes(problems.subspan(i, std::min(kLanes, problems.size() - i)), &results[i]);
    }

    bool complete(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        std::vector<ScalarProblem> following(problems.begin(), problems.end());
        for (ScalarProblem& problem : following) {
            problem.k.add(kOne);
            if (problem.k == order_) problem.k = {};
        }
        std::vector<AffinePoint> next(problems.size());
        compute({following, next});
        const auto z = [](const AffinePoint& p) { return p.infinity ? Natural{} : kOne; };
        for (std::size_t i = 0; i < problems.size(); ++i) {
            AffinePoint whole;
            ladder_->recover(whole, {results[i].x, z(results[i]), next[i].x, z(next[i])}, problems[i]);
            results[i].y = whole.y;
        }
        return true;
    }

    std::size_t grain() const override { return kLanes; }
    Work work(std::size_t count) const override { return {.idle_lanes = (kLanes - count % kLanes) % kLanes}; }

private:
    static constexpr std::size_t kLanes = 8;
    static constexpr Natural kOne{{1}};

    static const int64u* words_of(const Natural& n) {
        return reinterpret_cast<const int64u*>(n.words.data());
    }

    /// The library refuses the scalar 0.
    void multiply_lanes(std::span<const ScalarProblem> lanes, AffinePoint* results) const {
        std::array<std::array<int8u, sizeof(Natural)>, kLanes> shared{};
        std::array<int8u*, kLanes> out{};
        std::array<const int64u*, kLanes> k{};
        std::array<const int64u*, kLanes> x{};
        std::array<const int64u*, kLanes> y{};
        for (std::size_t i = 0; i < kLanes; ++i) {
            const ScalarProblem& problem = lanes[i < lanes.size() ? i : 0];
            out[i] = shared[i].data() + sizeof(Natural) - bytes_;
            k[i] = words_of(problem.k == Natural{} ? kOne : problem.k);
            x[i] = words_of(problem.point.x);
            y[i] = words_of(problem.point.y);
        }
        require_success("ecdh_mb8", ecdh_(out.data(), k.data(), x.data(), y.data(), nullptr, nullptr));
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            std::reverse(shared[i].begin(), shared[i].end());
            results[i] =
                lanes[i].k == Natural{} ? kInfinity : AffinePoint{.x = std::bit_cast<Natural>(shared[i])};
        }
    }

    Natural order_;
    int bytes_;
    decltype(&mbx_nistp256_ecdh_mb8) ecdh_;
    std::unique_ptr<Ladder> ladder_;
};

}  // namespace

std::unique_ptr<Engine> prepare_crypto_mb_curve(const Setup& setup) {
    return std::make_unique<CryptoMbCurve>(setup.curve(), make_ladder(setup));
}

}  // namespace ecbench
