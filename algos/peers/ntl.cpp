// NTL. It has fields and no curves, so on those this peer is our ladder on its arithmetic.
#include <NTL/ZZ.h>

#include <NTL/ZZ_limbs.h>
#include <NTL/version.h>

#include "algos/base/lists.hpp"
#include "algos/curve/binary/formulas.hpp"
#include "algos/field/ntl.hpp"
#include "algos/isa/processor.hpp"
#include "algos/modular/long_words.hpp"
#include "algos/peers/field_library.hpp"
#include "algos/peers/peers.hpp"

namespace ecbench {
namespace {

/// Single field operations are NTL's own calls, in place, with nothing of ours between them.
class NtlBenchmark final : public Microbenchmark {
public:
    NtlBenchmark(const Curve& curve, Operation operation) : field_(curve.field), operation_(operation) {}

    void set_up(Batch batch) override {
        const std::span lanes = batch[0].starts;
        values_.resize(lanes.size());
        for (std::size_t i = 0; i < lanes.size(); ++i) convert(values_[i], lanes[i].x);
        convert(operand_, batch[0].operand.x);
    }

    void compute(Batch batch) override {
        const int steps = batch[0].steps;
        const NTL::GF2XModulus& f = field_.modulus();
        for (int i = 0; i < steps; ++i) {
            for (NTL::GF2X& v : values_) {
                if (operation_ == Operation::kFieldMul) NTL::MulMod(v, v, operand_, f);
                if (operation_ == Operation::kFieldSquare) NTL::SqrMod(v, v, f);
                if (operation_ == Operation::kFieldInvert) NTL::InvMod(v, v, f);
                if (operation_ == Operation::kFieldInvert) v += operand_;
            }
        }
    }

    bool complete(Batch batch) override {
        const std::span lanes = batch[0].ends;
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            lanes[i] = {};
            NTL::BytesFromGF2X(reinterpret_cast<unsigned char*>(&lanes[i].x), values_[i], sizeof(Natural));
        }
        return false;
    }

private:
    static void convert(NTL::GF2X& polynomial, const Natural& n) {
        NTL::GF2XFromBytes(polynomial, reinterpret_cast<const unsigned char*>(&n), sizeof n);
    }

    NtlElement::Field field_;
    Operation operation_;
    std::vector<NTL::GF2X> values_;
    NTL::GF2X operand_;
};

static_assert(std::is_same_v<NTL::ZZ_limb_t, Word>, "NTL must be built on GMP");

void set_zz(NTL::ZZ& number, WordSpan words) {
    NTL::ZZ_limbs_set(number, words.data(), std::ssize(words));
}

struct NtlModulus {
    NtlModulus(const Modulus& modulus, int /*parameter*/) { set_zz(value, modulus.words()); }
    NTL::ZZ value;
};

/// NTL's PowerMod and MulMod on ZZ. The modulus is converted at set-up, and the numbers are made once.
class NtlModular final : public ModularEngine {
public:
    explicit NtlModular(Operation operation) : operation_(operation) {}

    void set_up(ModularProblems problems) override {
        for (const ModularProblem& problem : problems) problem.modulus->derive<NtlModulus>();
    }

    void compute(ModularProblems problems) override {
        for (const ModularProblem& problem : problems) {
            const NTL::ZZ& m = problem.modulus->derived<NtlModulus>().value;
            set_zz(a_, problem.a_words());
            set_zz(b_, problem.b_words());
            operation_ == Operation::kModExp ? NTL::PowerMod(result_, a_, b_, m)
                                             : NTL::MulMod(result_, a_, b_, m);
            copy_padded(problem.result, problem.modulus->size(),
                        {NTL::ZZ_limbs_get(result_), static_cast<std::size_t>(result_.size())});
        }
    }

private:
    Operation operation_;
    NTL::ZZ a_;
    NTL::ZZ b_;
    NTL::ZZ result_;
};

bool ntl_lacks_pclmul() {
#if defined(NTL_HAVE_PCLMUL)
    return false;
#else
    return contains(instruction_sets(), "pclmul");
#endif
}

}  // namespace

Algorithm ntl_peer() {
    return {
        .name = "ntl",
        .summary = "the ladder on NTL's GF2X arithmetic, and PowerMod",
        .factories =
            field_library_factories<BinaryFormulas<WordLanes<NtlElement>, true>, NtlModular, NtlBenchmark>(),
        .accepts = {{&kBinaryWeierstrass}, "NTL is the peer for binary fields"},
        .peer = Peer{.runs_our_formulas = true,
                     .library =
                         [] {
                             return PeerLibrary{NTL_VERSION, ntl_lacks_pclmul() ? "without PCLMUL" : ""};
                         },
                     .handicaps =
                         [](const Task& task) {
                             return generic_if(task.curve != nullptr ? ntl_lacks_pclmul() : gmp_lacks_mulx());
                         }}};
}

}  // namespace ecbench
