// The products that modular operations are made of.
//
// A Ring hides the reduction, the form of numbers and the instruction set, so each exponentiation is compiled
// once. Its numbers have one value for each lane, and each lane has a modulus of its own.
#pragma once

#include <functional>

#include "algos/engine/modular_engine.hpp"
#include "algos/montgomery/kernels.hpp"

namespace ecbench {

/// Results may overwrite operands.
class Ring : Uncopyable {
public:
    virtual ~Ring() = default;

    virtual int lanes() const { return 1; }

    /// Derives constants and makes room. Returns the words in a number, a whole number of cache lines.
    virtual int set_up(ModularProblems lanes) = 0;
    /// Takes up moduli for which set_up() was called, and returns the same.
    virtual int enter(ModularProblems lanes) = 0;

    /// An integer below the lane's modulus, as it is.
    virtual void load(Word* number, int lane, WordSpan value) = 0;
    /// A product of which one factor was not in Montgomery form, or what from_montgomery() left.
    virtual void store(Word* result, const Word* number, int lane) = 0;

    /// Multiply and divide by the factor that multiply() divides by.
    virtual void to_montgomery(Word* /*number*/) {}
    virtual void from_montgomery(Word* /*number*/) {}

    virtual void multiply(Word* out, const Word* a, const Word* b) = 0;
    /// out = a^(2^times), for `times` from 1 up.
    virtual void square(Word* out, const Word* a, int times) = 0;

    /// The multiply instructions of a product and of a square at the present size.
    virtual FieldFloor floor() const { return {}; }
    /// Whether to_montgomery() and from_montgomery() are each a product.
    virtual bool uses_montgomery_form() const { return false; }
    virtual void rest() {}
};

/// The kernel for moduli of up to that many bits. Its number of lanes is the same for all.
using KernelForSize = std::function<MontgomeryKernel(int bits)>;

/// Montgomery form around a kernel. No branch or address depends on an operand.
std::unique_ptr<Ring> montgomery_ring(KernelForSize kernel_for);

}  // namespace ecbench
