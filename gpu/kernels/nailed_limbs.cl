// Sums and products of numbers in 28-bit limbs, as Szerwinski and Güneysu had them: the spare bits take the
// carries, so no flag is needed, and a column of a product fits 64 bits.

/// Returns the carry.
INLINE u32 add_numbers(Number* r, Number a, Number b) {
    u32 carry = 0;
    UNROLL
    for (int i = 0; i < N; ++i) {
        carry += a.limb[i] + b.limb[i];
        r->limb[i] = carry & LIMB_MASK;
        carry >>= LIMB_BITS;
    }
    return carry;
}

/// Returns all ones if it borrows.
INLINE u32 subtract_numbers(Number* r, Number a, Number b) {
    int carry = 0;
    UNROLL
    for (int i = 0; i < N; ++i) {
        carry += (int)(a.limb[i] - b.limb[i]);
        r->limb[i] = carry & LIMB_MASK;
        carry >>= LIMB_BITS;
    }
    return carry;
}

INLINE void long_product(u32* t, Number a, Number b) {
    u64 column = 0;
    UNROLL
    for (int k = 0; k < 2 * N; ++k) {
        UNROLL
        for (int i = 0; i < N; ++i) {
            if (i <= k && k - i < N) column += (u64)a.limb[i] * b.limb[k - i];
        }
        t[k] = (u32)column & LIMB_MASK;
        column >>= LIMB_BITS;
    }
}

INLINE void long_square(u32* t, Number a) {
    long_product(t, a, a);
}
