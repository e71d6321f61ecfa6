// What every form of a prime field shares: products, halving, and the way in and out.

INLINE Number inline_product(Number a, Number b) {
#if MONTGOMERY && !SPARSE
    return product_by_rows(a, b);
#else
    u32 t[2 * N];
    long_product(t, a, b);
    return reduce(t);
#endif
}

INLINE Number inline_square(Number a) {
#if MONTGOMERY && !SPARSE
    return product_by_rows(a, a);
#else
    u32 t[2 * N];
    long_square(t, a);
    return reduce(t);
#endif
}

// Outside the main loops, one copy of each is enough.
CALLED Number times(Number a, Number b) {
    return inline_product(a, b);
}
CALLED Number squared(Number a) {
    return inline_square(a);
}

// Longer products would overflow the instruction cache, and a CPU's compiler takes minutes over them. INLINED
// is 0, 1 for only the doublings, or 2 for the additions too.
#if defined(__CUDACC_RTC__) && INLINED > 0
#define multiply inline_product
#define square inline_square
#else
#define multiply times
#define square squared
#endif

/// The host's table of constants, all but the first in the field's form.
enum { R_SQUARED, ONE, MINUS_A, TWO_B, TWO, FOUR, FOUR_B, EIGHT_B };

INLINE Number field_constant(int which) {
    Number r;
    LOAD(r, CONSTANTS + which * N, 1);
    return r;
}

INLINE Number negative(Number a) {
    return subtract(small_number(0), a);
}
INLINE Number triple(Number a) {
    return add(add(a, a), a);
}
INLINE Number times_minus_a(Number v) {
    if (A_IS_ZERO) return small_number(0);
    return A_IS_MINUS_3 ? triple(v) : times(v, field_constant(MINUS_A));
}
INLINE bool is_zero(Number a) {
    return limbs_are_zero(canonical(a));
}

INLINE Number halved(Number a) {
    const u32 top = add_numbers(&a, a, masked_prime(0 - (a.limb[0] & 1)));
    UNROLL
    for (int i = 0; i < N; ++i) {
        const u32 above = i + 1 < N ? a.limb[i + 1] : top;
        a.limb[i] = funnel(above, a.limb[i] << (32 - LIMB_BITS), 33 - LIMB_BITS) & LIMB_MASK;
    }
    return a;
}

INLINE Number read_element(GLOBAL const u32* limbs) {
    Number a;
    LOAD(a, limbs, 1);
    return MONTGOMERY ? times(a, field_constant(R_SQUARED)) : a;
}

// A record in is the scalar, a word of 0, x and y. A record out is x, y, and whether the point is neutral.
#define X_IN (SCALAR_WORDS + 1)
#define Y_IN (X_IN + N)
#define WORDS_IN (Y_IN + N)
#define WORDS_OUT (2 * N + 1)

INLINE void write_point(GLOBAL u32* record, bool stores, Number x, Number y, bool neutral) {
    x = canonical(MONTGOMERY ? times(x, small_number(1)) : x);
    y = canonical(MONTGOMERY ? times(y, small_number(1)) : y);
    if (!stores) return;
    STORE(record, 1, x);
    STORE(record + N, 1, y);
    record[2 * N] = neutral;
}
