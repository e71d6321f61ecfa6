// lib25519: X25519 alone and in batches, and the routines under its signatures. Its header declares them all,
// though its manual promises to keep only the functions of whole protocols.
#include "algos/peers/curve_library.hpp"
#include "algos/peers/entry_point.hpp"
#include "algos/peers/rfc7748.hpp"
#include "algos/peers/rfc8032.hpp"
#include "algos/schemes/schemes.hpp"

namespace ecbench {
namespace {

using Bytes32 = std::array<Word, 4>;
using BatchRoutine = void(void* results, const void* scalars, const void* points, long long count);

Bytes32 low_words(const Natural& n) {
    return {n.words[0], n.words[1], n.words[2], n.words[3]};
}

class Lib25519Ladder final : public Rfc7748Multiplier {
public:
    Lib25519Ladder(const Symbols& symbols, const Curve& curve)
        : Rfc7748Multiplier(curve),
          one_(symbols.required("lib25519_nP_montgomery25519")),
          many_(symbols.required("lib25519_nPbatch_montgomery25519")) {}

    void set_up(ScalarBatch batch) override { packed_.resize(3 * batch.size()); }

private:
    void multiply(ScalarBatch batch) override {
        const auto& [problems, results] = batch;
        const std::size_t count = batch.size();
        if (count == 1) return one_(&results[0].x, &problems[0].k, &problems[0].point.x);
        for (std::size_t i = 0; i < count; ++i) {
            packed_[count + i] = low_words(problems[i].k);
            packed_[2 * count + i] = low_words(problems[i].point.x);
        }
        many_(packed_.data(), packed_.data() + count, packed_.data() + 2 * count,
              static_cast<long long>(count));
        for (std::size_t i = 0; i < count; ++i) std::ranges::copy(packed_[i], results[i].x.words.begin());
    }

    void (*one_)(void*, const void*, const void*);
    BatchRoutine* many_;
    std::vector<Bytes32> packed_;
};

template <class Given>
class Lib25519Edwards final : public Rfc8032Engine<Given> {
public:
    Lib25519Edwards(const Symbols& symbols, const Curve& curve)
        : Rfc8032Engine<Given>(curve), symbols_(symbols) {}

    void set_up(PointBatch<Given> batch) override {
        if constexpr (std::is_same_v<Given, SumProblem>) {
            for (const SumProblem& sum : batch.problems)
                packed_.resize(std::max(packed_.size(), 2 * sum.count));
        }
    }

    void compute(PointBatch<Given> batch) override {
        for (std::size_t i = 0; i < batch.size(); ++i) {
            Natural& y = (batch.results[i] = {}).y;
            multiply(y, batch.problems[i]);
            y.words[4] = 0;  // A further byte says that the points could be decoded.
        }
    }

private:
    void multiply(Natural& out, const ScalarProblem& problem) const { fixed_base_(&out, &problem.k); }

    /// The routine subtracts its second product, so it gets -P.
    void multiply(Natural& out, const DoubleBaseProblem& problem) const {
        Natural negated = this->encoded(problem.term.point);
        negated.flip(this->kSignBit);
        double_base_(&out, &problem.g, &problem.term.k, &negated);
    }

    void multiply(Natural& out, const SumProblem& sum) {
        for (std::size_t i = 0; i < sum.count; ++i) {
            packed_[i] = low_words(sum.terms[i].k);
            packed_[sum.count + i] = low_words(this->encoded(sum.terms[i].point));
        }
        sum_(&out, packed_.data(), packed_.data() + sum.count, static_cast<long long>(sum.count));
    }

    Symbols symbols_;
    void (*fixed_base_)(void*, const void*) = symbols_.required("lib25519_nG_merged25519");
    void (*double_base_)(void*, const void*, const void*,
                         const void*) = symbols_.required("lib25519_mGnP_ed25519");
    BatchRoutine* sum_ = symbols_.required("lib25519_multiscalar_ed25519");
    std::vector<Bytes32> packed_;
};

/// It takes the signature before its message, and copies that. Its own signatures have random nonces, and so
/// are not those of RFC 8032.
std::unique_ptr<Engine> lib25519_verifier(const Symbols& symbols) {
    int (*const open)(void*, long long*, const void*, long long, const void*) =
        symbols.required("lib25519_sign_ed25519_open");
    return plain_entry_point(
        [open, both = Bytes(), room = Bytes()](const Request& request, Bytes& /*none*/) mutable {
            both = request.signature;
            append(both, request.message);
            room.resize(both.size());
            long long size = 0;
            return open(room.data(), &size, both.data(), std::ssize(both), request.public_key.data()) == 0;
        });
}

struct Lib25519 {
    static constexpr std::string_view kName = "lib25519";
    static constexpr std::string_view kAdvice = "install it (Debian 13: lib25519-1), or ";
    static constexpr std::array kFiles{"lib25519.so.1"};

    static Algorithm description() {
        return {.name = "",
                .summary =
                    "lib25519's X25519, alone and in batches, and its multiplications and verification on "
                    "Ed25519",
                .factories = {{{Operation::kXOnlyMul, Operation::kFixedBaseMul, Operation::kDoubleBaseMul,
                                Operation::kMultiScalarMul, Operation::kEcdh, Operation::kEddsaVerify},
                               nullptr}},
                .constant_time = true,
                .variable_time = {Operation::kDoubleBaseMul, Operation::kMultiScalarMul},
                .peer = Peer{.is_strongest =
                                 [](const Task& task) {
                                     const bool is_ladder =
                                         task.curve != nullptr && task.curve->model == &kMontgomeryCurve;
                                     return description().does(task.operation) &&
                                            why_not_25519(task).empty() &&
                                            (is_ladder ? task.batch >= 4
                                                       : task.operation != Operation::kFixedBaseMul);
                                 }},
                .restriction = why_not_25519};
    }

    PeerLibrary version() const {
        return {"lib25519", fmt::format("X25519 by {}", implementation()),
                library_holding(reinterpret_cast<const void*>(implementation))};
    }

    static Handicaps handicaps(const Task& task) {
        const bool takes_points =
            task.operation == Operation::kDoubleBaseMul || task.operation == Operation::kMultiScalarMul;
        return takes_points ? Handicaps{"decompression"} : Handicaps();
    }

    std::unique_ptr<Engine> multiplier(const Setup& setup) const {
        switch (setup.task.operation) {
            case Operation::kXOnlyMul:
                return std::make_unique<Lib25519Ladder>(symbols, setup.curve());
            case Operation::kEcdh:
                return ecdh_engine(setup.curve(), {std::make_unique<Lib25519Ladder>(symbols, setup.curve()),
                                                   Operation::kXOnlyMul});
            case Operation::kEddsaVerify:
                return lib25519_verifier(symbols);
            case Operation::kFixedBaseMul:
                return std::make_unique<Lib25519Edwards<ScalarProblem>>(symbols, setup.curve());
            case Operation::kDoubleBaseMul:
                return std::make_unique<Lib25519Edwards<DoubleBaseProblem>>(symbols, setup.curve());
            default:
                return std::make_unique<Lib25519Edwards<SumProblem>>(symbols, setup.curve());
        }
    }

    Symbols symbols;
    const char* (*implementation)() = symbols.required("lib25519_nP_montgomery25519_implementation");
};

}  // namespace

Algorithm lib25519_peer() {
    return curve_library_peer<Lib25519>();
}

}  // namespace ecbench
