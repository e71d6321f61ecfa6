// Arithmetic in one channel of a residue number system, modulo m = 2^w - c, where w is CHANNEL_BITS. Results
// are below m. FOLDING chooses folds over the operator %, and WIDE_SUMS reduces a sum of products only once.

#if CHANNEL_BITS == 32
typedef u64 Double;
#else
typedef u32 Double;
#endif

#define RADIX ((Double)1 << CHANNEL_BITS)
#define low_word(z) ((u32)(z) & (u32)(RADIX - 1))
#define high_word(z) ((u32)((z) >> CHANNEL_BITS))

typedef struct {
    u32 offset;  ///< c, which may be 0.
    u32 wrap;    ///< 2^2w mod m.
} Ring;

INLINE Double ring_modulus(Ring m) {
    return RADIX - m.offset;
}

INLINE Double fold_once(Double z, Ring m) {
    return (Double)high_word(z) * m.offset + low_word(z);
}

/// `folds` must bring z below 2m.
INLINE u32 ring_residue(Double z, Ring m, int folds) {
    if (!FOLDING) return (u32)(z % ring_modulus(m));
    UNROLL
    for (int i = 1; i < folds; ++i) z = fold_once(z, m);
#if CHANNEL_BITS == 32
    // The last fold less m, in one word. It carries unless that is negative.
    const u32 less = (high_word(z) + 1) * m.offset + low_word(z);
    return less < low_word(z) ? less : less - m.offset;
#else
    z = fold_once(z, m);
    return min(z, z - ring_modulus(m));
#endif
}

/// The factors are below 2^w.
INLINE u32 ring_product(u32 x, u32 y, Ring m) {
    return ring_residue((Double)x * y, m, PRODUCT_FOLDS);
}

/// y may be m.
INLINE u32 ring_difference(u32 x, u32 y, Ring m) {
    if (!FOLDING) return (u32)((x + ring_modulus(m) - y) % ring_modulus(m));
    return x < y ? x - y + (u32)ring_modulus(m) : x - y;
}

INLINE u32 ring_sum(u32 x, u32 y, Ring m) {
    return ring_difference(x, (u32)ring_modulus(m) - y, m);
}

/// top·2^64 + low.
typedef struct {
    u64 low;
    u32 top;
} Wide;

INLINE Wide wide_from(u32 value) {
    const Wide sum = {value, 0};
    return sum;
}

INLINE void add_wide(Wide* sum, u32 x, u32 y) {
#if defined(__CUDACC_RTC__)
    u32 pair[2] = {(u32)sum->low, (u32)(sum->low >> 32)};
    Carry c = no_carry();
    product_step(&c, pair, x, y, false);
    sum->top = add_end(&c, sum->top, 0);
    sum->low = (u64)pair[1] << 32 | pair[0];
#else
    const u64 product = (u64)x * y;
    sum->low += product;
    sum->top += sum->low < product;
#endif
}

/// A sum takes up to CHANNELS + 3 terms.
INLINE void add_term(Wide* sum, u32 x, u32 y, Ring m) {
    if (!WIDE_SUMS)
        sum->low = ring_sum((u32)sum->low, ring_product(x, y, m), m);
    else if (CHANNEL_BITS == 32)
        add_wide(sum, x, y);
    else
        sum->low += (u64)x * y;
}

INLINE u32 sum_residue(Wide sum, Ring m) {
    if (!WIDE_SUMS) return (u32)sum.low;
    const Double z = (Double)sum.low;
    const u32 passed = CHANNEL_BITS == 32 ? sum.top : (u32)(sum.low >> 32);
    return ring_residue((FOLDING ? fold_once(z, m) : z % ring_modulus(m)) + (Double)passed * m.wrap, m,
                        SUM_FOLDS - 1);
}
