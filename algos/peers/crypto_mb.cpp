// Intel's multi-buffer library: mbx_exp_mb8, eight exponentiations at once. It derives its constants from the
// moduli in every call, and has no way to keep them.

#include "algos/base/lists.hpp"
#include "algos/isa/processor.hpp"
#include "algos/modular/long_words.hpp"
#include "algos/peers/peers.hpp"
#include "algos/peers/rfc7748.hpp"
#include "algos/scalar/ladder/description.hpp"
#include "algos/schemes/schemes.hpp"

#if defined(ECBENCH_HAVE_CRYPTO_MB)
#include <crypto_mb/cpu_features.h>
#include <crypto_mb/exp.h>
#include <crypto_mb/version.h>
#endif

namespace ecbench {
namespace {

/// The library has code for four numbers of 52-bit limbs, and wants two bits to spare in the last. With
/// only one bit in the last, it gets the modulus 2^k + 1 wrong.
std::string why_not_that_size(int modulus_bits, int exponent_bits) {
    std::string sizes;
    for (const int limbs : {20, 40, 60, 79}) {
        const int least = 52 * (limbs - 1) + 2;
        const int most = 52 * limbs - 2;
        if (modulus_bits >= least && modulus_bits <= most)
            return exponent_bits > modulus_bits
                       ? "crypto_mb takes no exponent that is longer than the modulus"
                       : "";
        sizes += (sizes.empty() ? "" : ", ") + std::to_string(least) + " to " + std::to_string(most);
    }
    return "crypto_mb takes only moduli of these numbers of bits: " + sizes;
}

#if defined(ECBENCH_HAVE_CRYPTO_MB)

class CryptoMb final : public ModularEngine {
public:
    std::string why_inapplicable(ModularProblems problem) override {
        return why_not_that_size(problem[0].modulus->bits(), problem[0].b_bits);
    }

    void set_up(ModularProblems problems) override {
        for (const ModularProblem& problem : problems) {
            const std::size_t bytes = mbx_exp_BufferSize(problem.modulus->bits());
            if (bytes > buffer_.size()) buffer_.resize(bytes);
        }
    }

    void compute(ModularProblems problems) override {
        while (!problems.empty()) {
            // The lanes of a call have moduli of one length.
            std::size_t count = 1;
            while (count < std::min(kLanes, problems.size()) &&
                   problems[count].modulus->bits() == problems.front().modulus->bits())
                ++count;
            compute_lanes(problems.first(count));
            problems = problems.subspan(count);
        }
    }

    std::size_t grain() const override { return kLanes; }
    Work work(std::size_t count) const override { return {.idle_lanes = (kLanes - count % kLanes) % kLanes}; }

private:
    static constexpr std::size_t kLanes = 8;
    static constexpr int kMaxWords = words_for(52 * 79);

    void compute_lanes(ModularProblems lanes) {
        int exponent_bits = 1;
        for (const ModularProblem& problem : lanes) exponent_bits = std::max(exponent_bits, problem.b_bits);
        std::array<int64u*, kLanes> results{};
        std::array<const int64u*, kLanes> bases{};
        std::array<const int64u*, kLanes> exponents{};
        std::array<const int64u*, kLanes> moduli{};
        for (std::size_t i = 0; i < kLanes; ++i) {
            const bool idle = i >= lanes.size();
            const ModularProblem& problem = lanes[idle ? 0 : i];
            const Word* exponent = problem.b;
            if (words_for(problem.b_bits) < words_for(exponent_bits)) {
                copy_padded(padded_[i].data(), words_for(exponent_bits), problem.b_words());
                exponent = padded_[i].data();
            }
            problem.result[problem.modulus->size() - 1] = 0;  // The library writes only the modulus's bytes.
            results[i] = reinterpret_cast<int64u*>(idle ? unused_.data() : problem.result);
            bases[i] = reinterpret_cast<const int64u*>(problem.a);
            exponents[i] = reinterpret_cast<const int64u*>(exponent);
            moduli[i] = reinterpret_cast<const int64u*>(problem.modulus->words().data());
        }
        const mbx_status status =
            mbx_exp_mb8(results.data(), bases.data(), exponents.data(), exponent_bits, moduli.data(),
                        lanes.front().modulus->bits(), buffer_.data(), static_cast<int>(buffer_.size()));
        require_success("exp_mb8", status);
        // Where a power of a nonzero base is 0, the library returns M.
        for (const ModularProblem& problem : lanes) {
            const WordSpan m = problem.modulus->words();
            if (std::equal(m.begin(), m.end(), problem.result)) std::fill_n(problem.result, m.size(), 0);
        }
    }

    std::vector<int8u> buffer_;
    std::array<std::array<Word, kMaxWords>, kLanes> padded_{};
    std::array<Word, kMaxWords> unused_{};
};

std::unique_ptr<ModularEngine> prepare_crypto_mb(const Setup& /*setup*/) {
    return std::make_unique<CryptoMb>();
}

/// Without either kind of IFMA the library links and loads, and every call fails.
std::string crypto_mb_missing() {
    return mbx_is_crypto_mb_applicable(0) != 0
               ? ""
               : "crypto_mb needs AVX-512 with IFMA and VBMI2, or AVX-IFMA, which this processor lacks";
}

/// For AVX-IFMA it has only some of its routines.
void resolve_crypto_mb(const Task& task, Settings& /*settings*/) {
    const MBX_ALGO routine =
        task.curve == nullptr ? MBX_ALGO_EXP : static_cast<MBX_ALGO>(crypto_mb_family(*task.curve));
    if (mbx_get_algo_info(routine) == 0)
        throw Unavailable("for this, crypto_mb needs AVX-512 with IFMA, which this processor lacks");
}

PeerLibrary crypto_mb_library() {
    const bool wide = contains(instruction_sets(), "avx512ifma");
    return {fmt::format("{}.{}.{}", MBX_VER_MAJOR, MBX_VER_MINOR, MBX_VER_PATCH),
            !crypto_mb_missing().empty() ? ""
            : wide                       ? "its code for AVX-512 IFMA"
                                         : "its code for AVX-IFMA"};
}

#else

constexpr auto prepare_crypto_mb = nullptr;
constexpr auto prepare_crypto_mb_curve = nullptr;
constexpr auto prepare_crypto_mb_scheme = nullptr;
constexpr auto crypto_mb_library = nullptr;

void resolve_crypto_mb(const Task& /*task*/, Settings& /*settings*/) {}

std::string crypto_mb_missing() {
    return "built without crypto_mb; on x86-64, run scripts/install-dependencies and build again";
}

#endif

constexpr std::string_view kCryptoMbCurves =
    "crypto_mb has P-256, P-384 and P-521; SM2 without ECDSA; X25519; and Ed25519's keys and signatures";

std::string crypto_mb_restriction(const Task& task) {
    using enum Operation;
    if (task.curve == nullptr && is_scheme(task.operation))
        return task.bits % 1024 == 0 && task.bits <= 4096
                   ? ""
                   : "crypto_mb takes RSA keys of 1024, 2048, 3072 and 4096 bits";
    if (task.curve == nullptr) return task.bits == kAnyBits ? "" : why_not_that_size(task.bits, task.bits);
    const auto is = [&](std::string_view name) { return is_twin_of(*task.curve, name); };
    const auto among = [&](std::initializer_list<Operation> operations) {
        return contains(operations, task.operation);
    };
    const bool known = ((is("P-256") || is("P-384") || is("P-521")) && task.operation != kXOnlyMul) ||
                       (is("SM2") && among({kScalarMul, kFixedBaseMul, kEcdh})) ||
                       (is_curve_of_x25519(*task.curve) && among({kXOnlyMul, kEcdh})) ||
                       (is("Ed25519") && among({kFixedBaseMul, kEddsaSign, kEddsaVerify}));
    return std::string(known ? "" : kCryptoMbCurves);
}

/// Our ladder finds y, outside the timed call, and our code decodes keys.
std::vector<Module> crypto_mb_modules(const Task& task, const Settings& settings) {
    if (task.operation == Operation::kScalarMul) return modules_of<kLadderCode>(task, settings);
    const bool is_ours = is_scheme(task.operation) && task.curve != nullptr && task.curve->model != &kEdwards;
    return is_ours ? scheme_modules({Operation::kEcdh, task.curve}, Operation::kXOnlyMul)
                   : std::vector<Module>();
}

}  // namespace

Algorithm crypto_mb_peer() {
    return {.name = "crypto-mb",
            .summary = "Intel's key exchange, signatures and exponentiation, eight at once",
            .factories = {{{Operation::kScalarMul, Operation::kXOnlyMul, Operation::kFixedBaseMul,
                            Operation::kEcdh},
                           prepare_crypto_mb_curve},
                          {{Operation::kEcdsaSign, Operation::kEcdsaVerify, Operation::kEddsaSign,
                            Operation::kEddsaVerify, Operation::kRsaPrivate, Operation::kRsaPublic},
                           prepare_crypto_mb_scheme},
                          {{Operation::kModExp}, prepare_crypto_mb}},
            .accepts = {{&kWeierstrass, &kMontgomeryCurve, &kEdwards}, kCryptoMbCurves},
            .constant_time = true,
            .peer = Peer{.library = crypto_mb_library,
                         .is_strongest =
                             [](const Task& task) {
                                 return task.batch >= 8 && crypto_mb_peer().does(task.operation) &&
                                        crypto_mb_restriction(task).empty();
                             },
                         .needs = "avx512ifma"},
            .missing = crypto_mb_missing,
            .restriction = crypto_mb_restriction,
            .resolve = resolve_crypto_mb,
            .modules = crypto_mb_modules};
}

}  // namespace ecbench
