// Between binary numbers of 32-bit limbs and a residue number system.

/// By Horner's rule, in which 2^w is c.
INLINE Residues to_residues(const Channel* c, GLOBAL const u32* limbs, int count) {
    Residues r = {{0, 0}};
    ROLLED
    for (int i = count - 1; i >= 0; --i) {
        const u32 limb = limbs[i];
        UNROLL
        for (int shift = 32 - CHANNEL_BITS; shift >= 0; shift -= CHANNEL_BITS) {
            UNROLL
            for (int base = 0; base < 2; ++base) {
                const Ring m = c->ring[base];
                r.in[base] =
                    ring_residue((Double)r.in[base] * m.offset + low_word(limb >> shift), m, PRODUCT_FOLDS);
            }
        }
    }
    if (SCALED)
        r.in[SECOND_BASE] =
            ring_product(r.in[SECOND_BASE], own_word(c->channel_rows, SCALE_ROW), c->ring[SECOND_BASE]);
    return r;
}

// A number on its way to binary has three words for each column, in place of the second base's digits. It
// ends in the first of the three rows.
#define BINARY_WORDS (3 * BINARY_LIMBS + 1)
#define binary_number(memory, k) ((memory) + AT_ONCE * ROW_WORDS + (k)*BINARY_WORDS)

/// Reduces a number below 2^12 times the divisor. The word after its limbs is 0.
INLINE void take_multiples(LOCAL u32* number, GLOBAL const u32* divisor) {
    const u32 position = divisor[0];
    const u32 quotient = funnel(number[position / 32 + 1], number[position / 32], position % 32) / divisor[1];
    GLOBAL const u32* limbs = divisor + 2;
    i64 column = 0;
    i64 less = 0;  // Ends at 0 if the divisor fits once more, and else at -1.
    for (int i = 0; i < BINARY_LIMBS; ++i) {
        column += number[i] - (i64)((u64)quotient * limbs[i]);
        number[i] = (u32)column;
        less = (less + (u32)column - limbs[i]) >> 32;
        column >>= 32;
    }
    if (less < 0) return;
    column = 0;
    for (int i = 0; i < BINARY_LIMBS; ++i, column >>= 32) {
        column += (i64)number[i] - limbs[i];
        number[i] = (u32)column;
    }
}

/// Leaves each value, fully reduced by the modulus, in its binary_number(). A value is Σ ξj·M'/m'j modulo M':
/// each thread sums a column of that, and one then carries and reduces. The whole block must reach it.
INLINE void to_binary(const Channel* c, const Residues* values, int count, GLOBAL const u32* modulus) {
    u32 own[AT_ONCE];
    FOR_EACH(k, count) own[k] = xi_of(c, values[k]);
    publish_digits(c, FIRST_BASE, own, count);
    for (int i = own_channel(); i < BINARY_LIMBS - 1; i += WIDTH) {
        Wide sums[AT_ONCE];
        FOR_EACH(k, count) sums[k] = wide_from(0);
        for (int j = 0; j < CHANNELS; ++j) {
            const u32 limb = c->tables[COFACTORS_AT + j * BINARY_LIMBS + i];
            FOR_EACH(k, count) add_wide(&sums[k], digit_row(c, FIRST_BASE, k)[j], limb);
        }
        FOR_EACH(k, count) {
            LOCAL u32* column = binary_number(c->memory, k) + i;
            column[0] = (u32)sums[k].low;
            column[BINARY_LIMBS] = (u32)(sums[k].low >> 32);
            column[2 * BINARY_LIMBS] = sums[k].top;
        }
    }
    operation_barrier();
    for (int k = own_channel(); k < count; k += WIDTH) {
        LOCAL u32* number = binary_number(c->memory, k);
        u64 carry = 0;
        for (int i = 0; i < BINARY_LIMBS - 1; ++i) {
            carry += number[i];
            number[i] = (u32)carry;
            carry = (carry >> 32) + number[BINARY_LIMBS + i] + ((u64)number[2 * BINARY_LIMBS + i] << 32);
        }
        number[BINARY_LIMBS - 1] = (u32)carry;
        number[BINARY_LIMBS] = 0;
        take_multiples(number, c->tables + RANGE_AT);
        take_multiples(number, modulus);
    }
    operation_barrier();
}
