// The prime as a number.

/// p where the mask is set.
INLINE Number masked_prime(u32 mask) {
    Number r;
    UNROLL
    for (int i = 0; i < N; ++i) r.limb[i] = PRIME[i] & mask;
    return r;
}
