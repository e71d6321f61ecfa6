// GMP. On curves it is Antão's baseline: the same ladder as ours, on its arithmetic.
#include <dlfcn.h>
#include <gmpxx.h>

#include "algos/base/lists.hpp"
#include "algos/curve/weierstrass/formulas.hpp"
#include "algos/field/gmp.hpp"
#include "algos/isa/processor.hpp"
#include "algos/modular/long_words.hpp"
#include "algos/modules/cache.hpp"
#include "algos/peers/field_library.hpp"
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
    // GMP has no call that tells which of its kernels it was built with, so look for the instruction.
    static const bool lacks = [] {
        Dl_info library{};
        if (!contains(instruction_sets(), "bmi2") || dladdr(dlsym(RTLD_NEXT, "__gmpz_powm"), &library) == 0)
            return false;
        const std::string code = file_content(library.dli_fname);
        int found = 0;
        for (std::size_t i = 0; i + 3 < code.size(); ++i) {
            const auto byte = [&](int offset) { return static_cast<unsigned char>(code[i + offset]); };
            if (byte(0) == 0xc4 && (byte(1) & 0x1f) == 2 && (byte(2) & 0x87) == 0x83 && byte(3) == 0xf6)
                ++found;
        }
        return found < 8;  // A few may be chance.
    }();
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
                         .runs_generic_code = [](const Task&) { return gmp_lacks_mulx(); }}};
}

}  // namespace ecbench
