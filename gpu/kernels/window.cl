// gpu-window: a thread for each multiplication, with an affine table of odd multiples.
//
// An odd scalar has a signed odd digit in every window, so all threads add at the same steps and no sum is
// neutral before the last. An even k is replaced by r - k, and the point by its opposite.

#define ENTRIES (1 << (WINDOW - 1))
#define TOP_WINDOW ((SCALAR_BITS - 1) / WINDOW)

// A thread's scratch space holds the odd scalar, a number for each entry, and then the table if that is
// global.
#define RATIO(own, entry) ((own) + SCALAR_WORDS + 2 + (entry)*N)

#if TABLE_IN_REGISTERS

typedef Affine* Table;

// Registers cannot be indexed.
INLINE void put_entry(Table table, u32 index, Affine p) {
    UNROLL
    for (int k = 0; k < ENTRIES; ++k) {
        table[k].x = choose(index == k, p.x, table[k].x);
        table[k].y = choose(index == k, p.y, table[k].y);
    }
}

INLINE Affine entry_at(Table table, u32 index) {
    Affine r = table[0];
    UNROLL
    for (int k = 1; k < ENTRIES; ++k) {
        r.x = choose(index == k, table[k].x, r.x);
        r.y = choose(index == k, table[k].y, r.y);
    }
    return r;
}

#else

// In shared memory a thread keeps to one bank. In global memory the threads of a warp read different entries,
// so there an entry is best in one piece.
#if TABLE_IS_SHARED
typedef LOCAL u32* Table;
#define TABLE_STRIDE BLOCK
#else
typedef GLOBAL u32* Table;
#define TABLE_STRIDE 1
#endif

INLINE void put_entry(Table table, u32 index, Affine p) {
    STORE(table + 2 * index * N * TABLE_STRIDE, TABLE_STRIDE, p.x);
    STORE(table + (2 * index + 1) * N * TABLE_STRIDE, TABLE_STRIDE, p.y);
}

INLINE Affine entry_at(Table table, u32 index) {
    Affine r;
    LOAD(r.x, table + 2 * index * N * TABLE_STRIDE, TABLE_STRIDE);
    LOAD(r.y, table + (2 * index + 1) * N * TABLE_STRIDE, TABLE_STRIDE);
    return r;
}

#endif

#if BLOCK_INVERTS
#define inverse_of(a) shared_inverse(memory, a)
#else
#define inverse_of(a) invert(a)
#endif

/// Entry i becomes X and Y of (2i + 1)·p, and its ratio that of its Z to the Z before. Returns the last Z.
INLINE Number start_table(Table table, GLOBAL u32* own, Affine p) {
    // Goundar, Joye and Miyaji's DBLU, scaled by 1/2: `step` is 2p and `sum` is p, both with Z = y.
    const Number yy = squared(p.y);
    const Number slope = halved(subtract(triple(squared(p.x)), field_constant(MINUS_A)));
    Affine sum = {times(p.x, yy), squared(yy)};
    Affine step;
    step.x = subtract(subtract(squared(slope), sum.x), sum.x);
    step.y = subtract(times(slope, subtract(sum.x, step.x)), sum.y);
    Number z = p.y;
    put_entry(table, 0, sum);
    ROLLED
    for (int i = 1; i < ENTRIES; ++i) {
        // Meloni's co-Z addition, zadd-2007-m, which keeps `step` at the new Z: 5M + 2S.
        const Number ratio = subtract(sum.x, step.x);
        STORE(RATIO(own, i), 1, ratio);
        z = times(z, ratio);
        const Number hh = squared(ratio);
        const Number rise = subtract(sum.y, step.y);
        step.x = times(step.x, hh);
        sum.x = times(sum.x, hh);
        step.y = times(step.y, subtract(sum.x, step.x));
        sum.x = subtract(subtract(squared(rise), step.x), sum.x);
        sum.y = subtract(times(rise, subtract(step.x, sum.x)), step.y);
        put_entry(table, i, sum);
    }
    return z;
}

/// Makes the entries affine, given the inverse of the last Z.
INLINE void finish_table(Table table, GLOBAL u32* own, Number inverse) {
    ROLLED
    for (int i = ENTRIES - 1;; --i) {
        const Affine entry = entry_at(table, i);
        put_entry(table, i, to_affine(entry.x, entry.y, inverse));
        if (i == 0) break;
        Number ratio;
        LOAD(ratio, RATIO(own, i), 1);
        inverse = times(inverse, ratio);
    }
}

/// Writes k, or r - k if k is even, which it returns.
INLINE bool make_odd(GLOBAL u32* odd, GLOBAL const u32* k) {
    // The choice comes after the whole chain: the compiler may turn it into a branch, which PTX's carry flag
    // need not survive.
    u32 own[SCALAR_WORDS];
    u32 opposite[SCALAR_WORDS];
    UNROLL
    for (int i = 0; i < SCALAR_WORDS; ++i) own[i] = k[i];
    Carry c = no_carry();
    UNROLL
    for (int i = 0; i < SCALAR_WORDS; ++i) opposite[i] = subtract_step(&c, ORDER[i], own[i], i > 0);
    const bool even = own[0] % 2 == 0;
    UNROLL
    for (int i = 0; i < SCALAR_WORDS; ++i) odd[i] = even ? opposite[i] : own[i];
    odd[SCALAR_WORDS] = odd[SCALAR_WORDS + 1] = 0;
    return even;
}

#if !defined(PROBE)
ENTRY(run) {
    in += operation_index(count) * WORDS_IN;
    GLOBAL u32* k = scratch + (size_t)thread_in_grid() * SCRATCH_WORDS;
#if SHARED_WORDS > 0
    SHARED u32 memory[SHARED_WORDS];
#endif
#if TABLE_IN_REGISTERS
    Affine table[ENTRIES] = {{{{0}}, {{0}}}};
#elif TABLE_IS_SHARED
    const Table table = memory + BLOCK_INVERTS * 2 * N * BLOCK + thread_in_block();
#else
    const Table table = RATIO(k, ENTRIES);
#endif
    Affine p = {read_element(in + X_IN), read_element(in + Y_IN)};
    p.y = choose(make_odd(k, in), negative(p.y), p.y);
    finish_table(table, k, inverse_of(start_table(table, k, p)));

    // With b the window's bits of k/2, the top digit is 2b + 1 and every other one 2b + 1 - 2^WINDOW.
    Jacobian sum = from_affine(entry_at(table, bits_at(k, TOP_WINDOW * WINDOW + 1, WINDOW)));
    int doublings = WINDOW;
    ROLLED
    for (int window = TOP_WINDOW - 1;; --window) {
        ROLLED
        for (int i = 0; i < doublings; ++i) sum = twice(sum);
        if (window < 0) break;
        const u32 b = bits_at(k, window * WINDOW + 1, WINDOW);
        Affine entry = entry_at(table, (b < ENTRIES ? ~b : b) % ENTRIES);
        entry.y = choose(b < ENTRIES, negative(entry.y), entry.y);
        bool equal;
        sum = add_affine(sum, entry, &equal);
        if (window == 0) doublings = equal ? 1 : 0;
        // Only the last addition can meet its own entry, for a few k near r. Their digit is negative.
        if (equal) {
            sum = from_affine(entry_at(table, ~b % ENTRIES));
            sum.y = negative(sum.y);
        }
    }

    const bool neutral = is_zero(sum.z);
    const Affine product = to_affine(sum.x, sum.y, inverse_of(choose(neutral, field_constant(ONE), sum.z)));
    write_point(out + operation_index(count) * WORDS_OUT, !is_padding(count), product.x, product.y, neutral);
}
#endif
