// gpu-window: a thread for each multiplication, with an affine table of odd multiples in registers.
//
// An odd scalar has a signed odd digit in every window, so all threads add at the same steps and no sum is
// neutral before the last. An even k is replaced by r - k, and the point by its opposite.

#define ENTRIES (1 << (WINDOW - 1))
#define TOP_WINDOW ((SCALAR_BITS - 1) / WINDOW)

// Shared memory holds numbers with their limbs BLOCK apart: two for each thread in the tree, then the ratios.
#define TREE_NODE(memory, i) ((memory) + (i) / BLOCK * N * BLOCK + (i) % BLOCK)
#define RATIO(memory, entry) ((memory) + ((entry) + 1) * N * BLOCK + thread_in_block())

/// Every thread gets 1/a for one inversion in the block, by a tree of products. No a may be 0.
INLINE Number shared_inverse(LOCAL u32* memory, Number a) {
    const u32 thread = thread_in_block();
    u32 widest = 1;
    while (2 * widest < BLOCK) widest *= 2;
    STORE(TREE_NODE(memory, BLOCK + thread), BLOCK, a);
    block_barrier();
    // Node i is the product of 2i and 2i + 1. A level has the nodes from `width` up to twice that.
    ROLLED
    for (u32 width = widest; width > 0; width /= 2) {
        const u32 node = width + thread;
        if (thread < width && node < BLOCK) {
            Number left, right;
            LOAD(left, TREE_NODE(memory, 2 * node), BLOCK);
            LOAD(right, TREE_NODE(memory, 2 * node + 1), BLOCK);
            left = times(left, right);
            STORE(TREE_NODE(memory, node), BLOCK, left);
        }
        block_barrier();
    }
    if (thread == 0) {
        LOAD(a, TREE_NODE(memory, 1), BLOCK);
        a = invert(a);
        STORE(TREE_NODE(memory, 1), BLOCK, a);
    }
    block_barrier();
    ROLLED
    for (u32 width = 1; width <= widest; width *= 2) {
        const u32 node = width + thread;
        if (thread < width && node < BLOCK) {
            Number left, right;
            LOAD(a, TREE_NODE(memory, node), BLOCK);
            LOAD(right, TREE_NODE(memory, 2 * node + 1), BLOCK);
            right = times(a, right);
            LOAD(left, TREE_NODE(memory, 2 * node), BLOCK);
            STORE(TREE_NODE(memory, 2 * node), BLOCK, right);
            left = times(a, left);
            STORE(TREE_NODE(memory, 2 * node + 1), BLOCK, left);
        }
        block_barrier();
    }
    LOAD(a, TREE_NODE(memory, BLOCK + thread), BLOCK);
    return a;
}

/// table[i] = (2i + 1)·p. Registers cannot be indexed, so the entries move along instead.
INLINE void make_table(Affine* table, LOCAL u32* memory, Affine p) {
    // On the isomorphic curve where 2p is affine, every addition is a mixed one.
    const Jacobian doubled = twice(from_affine(p));
    const Affine step = {doubled.x, doubled.y};
    Jacobian sum = from_affine(to_affine(p.x, p.y, doubled.z));
    UNROLL
    for (int k = 0; k < ENTRIES; ++k) {
        table[k].x = sum.x;
        table[k].y = sum.y;
    }
    STORE(TREE_NODE(memory, thread_in_block()), BLOCK, doubled.z);
    ROLLED
    for (int i = 1; i < ENTRIES; ++i) {
        Number ratio;
        bool equal;
        sum = add_affine(sum, step, &ratio, &equal);
        STORE(RATIO(memory, i), BLOCK, ratio);
        UNROLL
        for (int k = 1; k < ENTRIES; ++k) table[k - 1] = table[k];
        table[ENTRIES - 1].x = sum.x;
        table[ENTRIES - 1].y = sum.y;
    }
    Number inverse;
    LOAD(inverse, TREE_NODE(memory, thread_in_block()), BLOCK);
    inverse = shared_inverse(memory, times(sum.z, inverse));
    ROLLED
    for (int i = ENTRIES - 1; i >= 0; --i) {
        const Affine entry = to_affine(table[ENTRIES - 1].x, table[ENTRIES - 1].y, inverse);
        UNROLL
        for (int k = ENTRIES - 1; k > 0; --k) table[k] = table[k - 1];
        table[0] = entry;
        if (i == 0) break;
        Number ratio;
        LOAD(ratio, RATIO(memory, i), BLOCK);
        inverse = times(inverse, ratio);
    }
}

/// Between the two inversions, a thread's two nodes of the tree hold the first entry. That leaves the
/// additions enough registers on P-256. It is volatile, or the compiler would keep a copy in them.
INLINE void park(volatile LOCAL u32* nodes, Affine first) {
    STORE(nodes, BLOCK, first.x);
    STORE(nodes + N * BLOCK, BLOCK, first.y);
}

INLINE Affine look_up(const Affine* table, volatile LOCAL u32* nodes, u32 index) {
    Affine r;
    LOAD(r.x, nodes, BLOCK);
    LOAD(r.y, nodes + N * BLOCK, BLOCK);
    UNROLL
    for (int k = 1; k < ENTRIES; ++k) {
        r.x = choose(index == k, table[k].x, r.x);
        r.y = choose(index == k, table[k].y, r.y);
    }
    return r;
}

/// Writes k, or r - k if k is even, which it returns.
INLINE bool make_odd(GLOBAL u32* odd, GLOBAL const u32* k) {
    const bool even = k[0] % 2 == 0;
    Carry c = no_carry();
    UNROLL
    for (int i = 0; i < SCALAR_WORDS; ++i) {
        const u32 difference = subtract_step(&c, ORDER[i], k[i], i > 0);
        odd[i] = even ? difference : k[i];
    }
    odd[SCALAR_WORDS] = odd[SCALAR_WORDS + 1] = 0;
    return even;
}

#if !defined(PROBE)
ENTRY(run) {
    SHARED u32 memory[(ENTRIES + 1) * N * BLOCK];
    in += operation_index(count) * WORDS_IN;
    GLOBAL u32* k = scratch + thread_in_grid() * (SCALAR_WORDS + 2);
    Affine p = {read_element(in + X_IN), read_element(in + Y_IN)};
    p.y = choose(make_odd(k, in), negative(p.y), p.y);
    Affine table[ENTRIES];
    make_table(table, memory, p);
    LOCAL u32* nodes = TREE_NODE(memory, thread_in_block());
    park(nodes, table[0]);

    // With b the window's bits of k/2, the top digit is 2b + 1 and every other one 2b + 1 - 2^WINDOW.
    Jacobian sum = from_affine(look_up(table, nodes, bits_at(k, TOP_WINDOW * WINDOW + 1, WINDOW)));
    int doublings = WINDOW;
    ROLLED
    for (int window = TOP_WINDOW - 1;; --window) {
        ROLLED
        for (int i = 0; i < doublings; ++i) sum = twice(sum);
        if (window < 0) break;
        const u32 b = bits_at(k, window * WINDOW + 1, WINDOW);
        Affine entry = look_up(table, nodes, (b < ENTRIES ? ~b : b) % ENTRIES);
        entry.y = choose(b < ENTRIES, negative(entry.y), entry.y);
        Number ratio;
        bool equal;
        sum = add_affine(sum, entry, &ratio, &equal);
        if (window == 0) doublings = equal ? 1 : 0;
        // Only the last addition can meet its own entry, for a few k near r. Their digit is negative.
        if (equal) {
            sum = from_affine(look_up(table, nodes, ~b % ENTRIES));
            sum.y = negative(sum.y);
        }
    }

    const bool neutral = is_zero(sum.z);
    const Affine product =
        to_affine(sum.x, sum.y, shared_inverse(memory, choose(neutral, field_constant(ONE), sum.z)));
    write_point(out + operation_index(count) * WORDS_OUT, !is_padding(count), product.x, product.y, neutral);
}
#endif
