// A field whose prime is just below a power of two, with Bos's redundant form (his section 4.1): any N limbs
// stand for their residue. Row k of FOLDS holds the signed digits of the weight of limb N + k, modulo p; for
// NIST's primes that is NIST's reduction.

/// Folds a small signed limb N back in. A second pass is Bos's "unlikely event", which random values never
/// reach.
INLINE Number fold_top(Number a, int top) {
    ROLLED
    do {
        i64 column = 0;
        UNROLL
        for (int i = 0; i < N; ++i) {
            column += a.limb[i] + (i64)FOLDS[i] * top;
            a.limb[i] = (u32)column & LIMB_MASK;
            column >>= LIMB_BITS;
        }
        top = (int)column;
    } while (top != 0);
    return a;
}

INLINE Number add(Number a, Number b) {
    const u32 carry = add_numbers(&a, a, b);
    return fold_top(a, carry);
}

INLINE Number subtract(Number a, Number b) {
    const u32 borrow = subtract_numbers(&a, a, b);
    return fold_top(a, (int)borrow);
}

INLINE Number reduce(const u32* t) {
    Number r;
    i64 column = 0;
    UNROLL
    for (int i = 0; i < N; ++i) {
        column += t[i];
        UNROLL
        for (int k = 0; k < N; ++k) column += (i64)FOLDS[k * N + i] * t[N + k];
        r.limb[i] = (u32)column & LIMB_MASK;
        column >>= LIMB_BITS;
    }
    return fold_top(r, (int)column);
}

INLINE Number canonical(Number a) {
    // The bits above those of p count how often it fits, to within one.
    const u32 multiple = (u32)((u64)a.limb[N - 1] >> (FIELD_BITS - (N - 1) * LIMB_BITS));
    i64 column = 0;
    UNROLL
    for (int i = 0; i < N; ++i) {
        column += a.limb[i] - (i64)multiple * PRIME[i];
        a.limb[i] = (u32)column & LIMB_MASK;
        column >>= LIMB_BITS;
    }
    Number less;
    const u32 borrow = subtract_numbers(&less, a, masked_prime(~0u));
    return choose(borrow != 0, a, less);
}
