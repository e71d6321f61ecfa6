// Arithmetic modulo an odd prime that is known only at run time, for the few steps around a multiplication of
// points. A residue is a Natural in Montgomery form: aR, where R is 2^64 for each word of the prime. All is
// constant time, unless it says otherwise.
#pragma once

#include "algos/base/bytes.hpp"
#include "algos/modules/module.hpp"
#include "algos/schemes/modulo_kernels.hpp"

namespace ecbench {

class Modulo {
public:
    explicit Modulo(const Natural& prime);
    /// One serves every prime.
    static Module module();

    const Natural& prime() const { return prime_; }
    const Natural& one() const { return one_; }
    /// Variable time.
    bool is_reduced(Natural n) const { return n.subtract(prime_); }

    /// ab/R. So the product of a residue and a plain number is a plain number. One factor is reduced, and the
    /// other below R.
    Natural times(const Natural& a, const Natural& b) const { return kernels_.times(a, b, prime_, inverse_); }
    Natural square(const Natural& a) const { return times(a, a); }
    /// These three serve plain numbers too.
    Natural add(const Natural& a, const Natural& b) const { return kernels_.add(a, b, prime_, inverse_); }
    Natural subtract(const Natural& a, const Natural& b) const {
        return kernels_.subtract(a, b, prime_, inverse_);
    }
    Natural negate(const Natural& a) const { return subtract({}, a); }

    /// From a number below R to its residue, and back to the reduced number.
    Natural enter(const Natural& n) const { return times(n, r_squared_); }
    Natural leave(const Natural& a) const { return times(a, Natural{{1}}); }
    /// The reduced number, from little-endian bytes of any length.
    Natural reduce(ByteSpan bytes) const;
    Natural reduce(const Natural& n, int bits) const { return reduce(low_bytes(n, bytes_for(bits))); }

    enum class Values { kSecret, kPublic };
    /// Replaces each residue by its inverse, with one inversion, whose time may depend on public values. None
    /// is 0.
    void invert_all(std::span<Natural> residues, Values values);

private:
    Natural prime_;
    int words_;
    Word inverse_;  ///< -1/p modulo 2^64.
    Natural one_;
    Natural r_squared_;
    ModuloKernels kernels_;
    std::vector<Natural> products_;
};

}  // namespace ecbench
