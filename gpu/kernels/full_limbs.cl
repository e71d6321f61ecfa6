// Sums and products of numbers in 32-bit limbs, on the carry chains.
//
// A wide product writes an aligned pair of registers. So products at even places go to one sum and those at
// odd places to another, which stands one limb higher, and the two are added at the end.

/// Returns the carry.
INLINE u32 add_numbers(Number* r, Number a, Number b) {
    Carry c = no_carry();
    UNROLL
    for (int i = 0; i < N; ++i) r->limb[i] = add_step(&c, a.limb[i], b.limb[i], i > 0);
    return add_end(&c, 0, 0);
}

/// Returns all ones if it borrows.
INLINE u32 subtract_numbers(Number* r, Number a, Number b) {
    Carry c = no_carry();
    UNROLL
    for (int i = 0; i < N; ++i) r->limb[i] = subtract_step(&c, a.limb[i], b.limb[i], i > 0);
    return subtract_end(&c, 0, 0);
}

/// Adds w times every second limb of a, from `first` up, to successive pairs of `sum`. With `carry_out`, the
/// limb after them, which must be small, takes the carry.
INLINE void add_products(Carry* c, u32* sum, const Number* a, int first, u32 w, bool chained,
                         bool carry_out) {
    UNROLL
    for (int j = 0; j < N; j += 2) {
        if (first + j >= N) continue;
        product_step(c, sum + j, a->limb[first + j], w, chained || j > 0);
        if (carry_out && first + j + 2 >= N) sum[j + 2] = add_end(c, sum[j + 2], 0);
    }
}

/// t[0, 2N) = a·b, or with `above_diagonal` the sum of a[j]·b[i] for j > i.
INLINE void sum_rows(u32* t, Number a, Number b, bool above_diagonal) {
    u32 odd[2 * N];
    Carry c = no_carry();
    UNROLL
    for (int i = 0; i < 2 * N; ++i) t[i] = odd[i] = 0;
    UNROLL
    for (int i = 0; i < N; ++i) {
        // The chain that takes the top limb of a cannot carry, since the rows so far fit below its end. The
        // other starts from that flag of 0 all the same: given two free chains for each row, the assembler
        // starts them all at once, and runs out of flags.
        const int first = above_diagonal ? i + 1 : 0;
        UNROLL
        for (int k = 0; k < 2; ++k) {
            const int j = first + (N - 1 - first + k) % 2;
            if (first < N)
                add_products(&c, (i + j) % 2 == 0 ? t + i + j : odd + i + j - 1, &a, j, b.limb[i], k == 1,
                             k == 1);
        }
    }
    UNROLL
    for (int i = 1; i < 2 * N; ++i) t[i] = add_step(&c, t[i], odd[i - 1], i > 1);
}

INLINE void long_product(u32* t, Number a, Number b) {
    sum_rows(t, a, b, false);
}

INLINE void long_square(u32* t, Number a) {
    sum_rows(t, a, a, true);
    UNROLL
    for (int i = 2 * N - 1; i > 0; --i) t[i] = funnel(t[i], t[i - 1], 31);
    Carry c = no_carry();
    UNROLL
    for (int i = 0; i < N; ++i) product_step(&c, t + 2 * i, a.limb[i], a.limb[i], i > 0);
}
