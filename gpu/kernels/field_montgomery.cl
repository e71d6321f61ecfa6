// A prime field in Montgomery's form, fully reduced.
//
// With SPARSE, p is ±1 modulo 2^32 and DIGITS are the signed digits of whichever of ±p ends in -1. They are
// 0 or ±2^SHIFTS, so the quotient's digits are the sum's own, and the reduction multiplies nothing.

/// top·R + a is below 2p.
INLINE Number reduce_once(Number a, u32 top) {
    Number less;
    Carry c = no_carry();
    UNROLL
    for (int i = 0; i < N; ++i) less.limb[i] = subtract_step(&c, a.limb[i], PRIME[i], i > 0);
    return choose(subtract_end(&c, top, 0) != 0, a, less);
}

INLINE Number add(Number a, Number b) {
    const u32 top = add_numbers(&a, a, b);
    return reduce_once(a, top);
}

INLINE Number subtract(Number a, Number b) {
    const u32 borrow = subtract_numbers(&a, a, b);
    add_numbers(&a, a, masked_prime(borrow));
    return a;
}

#if SPARSE

/// Adds to the signed `sum` what digit j contributes to the upper half: itself times the top j limbs of q.
/// The digits come in rising order, so that each chain is no longer than its term.
INLINE void add_upper_term(u32* sum, const u32* q, int j) {
    const int top = SHIFTS[j] > 0 ? j + 1 : j;
    u32 term[N + 1];
    UNROLL
    for (int k = 0; k <= N; ++k) {
        const u32 limb = k < j ? q[N - j + k] : 0;
        term[k] =
            SHIFTS[j] == 0 ? limb : funnel(limb, k > 0 && k <= j ? q[N - j + k - 1] : 0, 32 - SHIFTS[j]);
    }
    Carry c = no_carry();
    UNROLL
    for (int k = 0; k <= N; ++k) {
        if (k > top)
            sum[k] = (int)sum[top] >> 31;
        else if (DIGITS[j] > 0)
            sum[k] = add_step(&c, sum[k], term[k], k > 0);
        else
            sum[k] = subtract_step(&c, sum[k], term[k], k > 0);
    }
}

INLINE Number reduce(u32* t) {
    // The lower half becomes the quotient, a column at a time.
    i64 column = 0;
    UNROLL
    for (int i = 0; i < N; ++i) {
        column += t[i];
        UNROLL
        for (int j = 1; j < N; ++j) {
            if (j <= i) column += (i64)DIGITS[j] * t[i - j];
        }
        t[i] = (u32)column;
        column >>= 32;
    }
    u32 sum[N + 1];
    UNROLL
    for (int k = 0; k <= N; ++k) sum[k] = (u32)(k == 0 ? column : column >> 32);
    UNROLL
    for (int j = 1; j <= N; ++j) {
        if (DIGITS[j] != 0) add_upper_term(sum, t, j);
    }
    Number r, upper;
    LOAD(r, sum, 1);
    LOAD(upper, t + N, 1);
    const u32 top = sum[N] + add_numbers(&r, r, upper);
    // Adding a multiple of p leaves less than 2p, and subtracting one leaves more than -p.
    if (SPARSE > 0) return reduce_once(r, top);
    add_numbers(&r, r, masked_prime(top));
    return r;
}

#else

INLINE Number product_by_rows(Number a, Number b) {
    RowSum sum;
    clear_rows(&sum);
    UNROLL
    for (int i = 0; i < N; ++i) {
        add_row(&sum, a, b.limb[i], true);
        add_row(&sum, masked_prime(~0u), sum.even[0] * (u32)NEGATIVE_INVERSE, false);
        shift_rows(&sum);
    }
    const u32 top = join_rows(&a, &sum);
    return reduce_once(a, top);
}

#endif

INLINE Number canonical(Number a) {
    return a;
}
