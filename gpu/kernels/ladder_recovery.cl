// The end of an x-only ladder: from the record in and the ladder's two points to the record out.

/// The ladder leaves these in shared memory, `stride` words apart.
enum { Q_X, Q_Z, R_X, R_Z };

INLINE Number coordinate(LOCAL const u32* state, int stride, int which) {
    Number r;
    LOAD(r, state + which * stride, 1);
    return r;
}

/// With Q = kP and R = Q + P: 2y·yQ = 2b + (x·xQ + a)(x + xQ) - xR(x - xQ)².
INLINE void recover(GLOBAL u32* out, bool stores, GLOBAL const u32* in, LOCAL const u32* state, int stride) {
    // The inversion comes first, while few numbers are in registers.
    Number inverse = read_element(in + Y_IN);
    inverse = times(times(add(inverse, inverse), squared(coordinate(state, stride, Q_Z))),
                    coordinate(state, stride, R_Z));
    inverse = invert(inverse);

    const Number x = read_element(in + X_IN);
    const Number qx = coordinate(state, stride, Q_X);
    const Number qz = coordinate(state, stride, Q_Z);
    const Number xz = times(x, qz);
    Number qy = times(subtract(times(x, qx), times_minus_a(qz)), add(xz, qx));
    qy = times(coordinate(state, stride, R_Z), add(qy, times(field_constant(TWO_B), squared(qz))));
    qy = times(subtract(qy, times(coordinate(state, stride, R_X), squared(subtract(xz, qx)))), inverse);
    inverse = times(times(times(inverse, qx), qz), coordinate(state, stride, R_Z));

    const Number y = read_element(in + Y_IN);
    const bool opposite = is_zero(coordinate(state, stride, R_Z));
    write_point(out, stores, choose(opposite, x, times(inverse, add(y, y))),
                choose(opposite, negative(y), qy), is_zero(qz));
}
