// The running sum of Montgomery's product, a row at a time, for any modulus. N is at least 2.

/// even + 2^32·odd + pending.
typedef struct {
    u32 even[N + 3];
    u32 odd[N + 3];
    u32 pending;
} RowSum;

INLINE void clear_rows(RowSum* sum) {
    UNROLL
    for (int i = 0; i < N + 3; ++i) sum->even[i] = sum->odd[i] = 0;
    sum->pending = 0;
}

/// Adds a·w. With `settle` it also adds what is pending, whose carry is the start of the odd chain.
INLINE void add_row(RowSum* sum, Number a, u32 w, bool settle) {
    Carry c = no_carry();
    if (settle) sum->even[0] = add_step(&c, sum->even[0], sum->pending, false);
    add_products(&c, sum->odd, &a, 1, w, settle, true);
    add_products(&c, sum->even, &a, 0, w, false, true);
}

/// Drops the lowest limb. The two sums change places, and their pairs stay aligned.
INLINE void shift_rows(RowSum* sum) {
    sum->pending = sum->even[1];
    UNROLL
    for (int i = 0; i < N + 3; ++i) {
        sum->even[i] = sum->odd[i];
        sum->odd[i] = i + 2 < N + 3 ? sum->even[i + 2] : 0;
    }
}

/// After a shift: r gets the low N limbs, and the rest is returned.
INLINE u32 join_rows(Number* r, const RowSum* sum) {
    Carry c = no_carry();
    UNROLL
    for (int i = 0; i < N; ++i)
        r->limb[i] = add_step(&c, sum->even[i], i == 0 ? sum->pending : sum->odd[i - 1], i > 0);
    return add_end(&c, sum->even[N], sum->odd[N - 1]);
}
