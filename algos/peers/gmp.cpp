// GMP. On curves it is Antão's baseline: the same ladder as ours, on its arithmetic.
#include <dlfcn.h>
#include <gmpxx.h>

#include "algos/base/lists.hpp"
#include "algos/curve/weierstrass/formulas.hpp"
#include "algos/field/gmp.hpp"
#include "algos/modular/long_words.hpp"
#include "algos/peers/field_library.hpp"
#include "algos/peers/loaded_library.hpp"
#include "algos/peers/peers.hpp"
#include "algos/scalar/microbenchmarks/field.hpp"

namespace ecbench {
namespace {

static_assert(std::is_same_v<mp_limb_t, Word>);

/// mpz_powm on the caller's words, without a copy; for a product, mpn_mul_n and mpn_tdiv_qr. GMP has no way
/// to keep what it derives from a modulus.
class GmpModular final : public ModularEngine {
public:
    explicit GmpModular(Operation operation) : operation_(operation) {
        mpz_realloc2(power_.get_mpz_t(), Modulus::kMaxBits);
    }

    void compute(ModularProblems problems) override {
        for (const ModularProblem& problem : problems)
            operation_ == Operation::kModExp ? raise(problem) : multiply(problem);
    }

private:
    struct View {
        explicit View(WordSpan words) {
            static constexpr Word kZero = 0;
            mpz_roinit_n(&integer, words.empty() ? &kZero : words.data(), std::ssize(words));
        }
        __mpz_struct integer{};
    };

    void raise(const ModularProblem& problem) {
        const View base(problem.a_words());
        const View exponent(problem.b_words());
        const View modulus(problem.modulus->words());
        mpz_ptr power = power_.get_mpz_t();
        mpz_powm(power, &base.integer, &exponent.integer, &modulus.integer);
        copy_padded(problem.result, problem.modulus->size(), {mpz_limbs_read(power), mpz_size(power)});
    }

    void multiply(const ModularProblem& problem) {
        const int n = problem.modulus->size();
        mpn_mul_n(product_.data(), problem.a, problem.b, n);
        mpn_tdiv_qr(quotient_.data(), problem.result, 0, product_.data(), 2 * n,
                    problem.modulus->words().data(), n);
    }

    Operation operation_;
    mpz_class power_;
    std::array<Word, 2 * words_for(Modulus::kMaxBits)> product_{};
    std::array<Word, words_for(Modulus::kMaxBits) + 1> quotient_{};
};

}  // namespace

bool gmp_lacks_mulx() {
    static const bool lacks = lacks_mulx(library_holding(dlsym(RTLD_NEXT, "__gmpz_powm")));
    return lacks;
}

Algorithm gmp_peer() {
    return {.name = "gmp",
            .summary = "the ladder on GMP's mpn arithmetic, and mpz_powm",
            .factories = field_library_factories<WeierstrassFormulas<WordLanes<GmpElement>, A::kAny>,
                                                 GmpModular, FieldBenchmark<GmpElement>>(),
            .accepts = {{&kWeierstrass}, "the ladder on GMP needs a prime Weierstrass curve"},
            .peer = Peer{.runs_our_formulas = true,
                         .library =
                             [] {
                                 return PeerLibrary{gmp_version, gmp_lacks_mulx() ? "without MULX" : ""};
                             },
                         .handicaps = [](const Task&) { return generic_if(gmp_lacks_mulx()); }}};
}

}  // namespace ecbench
