// gpu-jacobian: Szerwinski and Güneysu's left-to-right binary method, a thread for each multiplication. Every
// bit computes both outcomes, so that the threads of a warp stay together.
//
// The scalar is below the order, so a sum that is kept never meets the point or its opposite.

#if !defined(PROBE)
ENTRY(run) {
    in += operation_index(count) * WORDS_IN;
    const Affine p = {read_element(in + X_IN), read_element(in + Y_IN)};
    Jacobian sum = from_affine(p);
    bool neutral = true;
    ROLLED
    for (int i = SCALAR_BITS - 1; i >= 0; --i) {
        Number ratio;
        bool equal;
        sum = twice(sum);
        const Jacobian added = choose_point(neutral, from_affine(p), add_affine(sum, p, &ratio, &equal));
        const bool bit = bits_at(in, i, 1);
        sum = choose_point(bit, added, sum);
        neutral = neutral && !bit;
    }
    const Affine product = to_affine(sum.x, sum.y, invert(sum.z));
    write_point(out + operation_index(count) * WORDS_OUT, !is_padding(count), product.x, product.y, neutral);
}
#endif
