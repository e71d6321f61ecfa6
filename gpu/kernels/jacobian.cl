// Jacobian coordinates on y² = x³ + ax + b: x = X/Z² and y = Y/Z³.

typedef struct {
    Number x, y;
} Affine;

typedef struct {
    Number x, y, z;
} Jacobian;

INLINE Jacobian from_affine(Affine p) {
    const Jacobian r = {p.x, p.y, field_constant(ONE)};
    return r;
}

INLINE Affine to_affine(Number x, Number y, Number inverse_z) {
    const Number zz = squared(inverse_z);
    const Affine r = {times(x, zz), times(y, times(zz, inverse_z))};
    return r;
}

INLINE Jacobian choose_point(bool condition, Jacobian p, Jacobian q) {
    const Jacobian r = {choose(condition, p.x, q.x), choose(condition, p.y, q.y),
                        choose(condition, p.z, q.z)};
    return r;
}

/// 4M + 4S for a = -3, and 3M + 4S for a = 0. Scaling the usual result by 1/2 turns its factors 2, 4 and 8
/// into one halving.
INLINE Jacobian twice(Jacobian p) {
#if A_IS_MINUS_3 || A_IS_ZERO
    const Number zz = A_IS_ZERO ? small_number(0) : square(p.z);
    const Number third = A_IS_ZERO ? square(p.x) : multiply(subtract(p.x, zz), add(p.x, zz));
    const Number slope = add(third, halved(third));
#else
    const Number zz = square(p.z);
    const Number slope = halved(subtract(triple(square(p.x)), times_minus_a(square(zz))));
#endif
    Jacobian r;
    r.z = multiply(p.y, p.z);
    const Number yy = square(p.y);
    const Number s = multiply(p.x, yy);
    r.x = subtract(subtract(square(slope), s), s);
    r.y = subtract(multiply(slope, subtract(s, r.x)), square(yy));
    return r;
}

#if INLINED < 2
#undef multiply
#undef square
#define multiply times
#define square squared
#endif

/// 8M + 3S, whatever a is. The sum's Z is 0 if the points are opposite or *equal.
INLINE Jacobian add_affine(Jacobian p, Affine q, bool* equal) {
    const Number zz = square(p.z);
    const Number h = subtract(multiply(q.x, zz), p.x);
    const Number rise = subtract(multiply(multiply(q.y, p.z), zz), p.y);

    *equal = is_zero(h) && is_zero(rise);
    Jacobian r;
    r.z = multiply(p.z, h);
    const Number hh = square(h);
    const Number v = multiply(hh, p.x);
    const Number hhh = multiply(hh, h);
    r.x = subtract(subtract(subtract(square(rise), hhh), v), v);
    r.y = subtract(multiply(rise, subtract(v, r.x)), multiply(p.y, hhh));
    return r;
}
