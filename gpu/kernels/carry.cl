// Carry chains: PTX on CUDA, and the same sequence with an explicit flag on OpenCL.
//
// A chain starts with a step that is not `chained`, and nothing else may touch the flag until it ends.
// Additions and subtractions never share one. On OpenCL a step that reads a flag which its own kind did not
// set gives nonsense, so that every test would fail.

#if defined(__CUDACC_RTC__)

typedef struct {
} Carry;

#define WITH_FLAG(name, instruction)                                         \
    INLINE u32 name(u32 a, u32 b) {                                          \
        u32 r;                                                               \
        asm volatile(instruction " %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); \
        return r;                                                            \
    }
WITH_FLAG(add_cc, "add.cc.u32")
WITH_FLAG(addc_cc, "addc.cc.u32")
WITH_FLAG(addc, "addc.u32")
WITH_FLAG(sub_cc, "sub.cc.u32")
WITH_FLAG(subc_cc, "subc.cc.u32")
WITH_FLAG(subc, "subc.u32")

INLINE Carry no_carry() {
    return Carry();
}
INLINE u32 add_step(Carry*, u32 a, u32 b, bool chained) {
    return chained ? addc_cc(a, b) : add_cc(a, b);
}
INLINE u32 add_end(Carry*, u32 a, u32 b) {
    return addc(a, b);
}
INLINE u32 subtract_step(Carry*, u32 a, u32 b, bool chained) {
    return chained ? subc_cc(a, b) : sub_cc(a, b);
}
INLINE u32 subtract_end(Carry*, u32 a, u32 b) {
    return subc(a, b);
}

#define MULTIPLY_WITH_FLAG(name, instruction)                                            \
    INLINE u32 name(u32 a, u32 b, u32 c) {                                               \
        u32 r;                                                                           \
        asm volatile(instruction " %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); \
        return r;                                                                        \
    }
MULTIPLY_WITH_FLAG(mad_low_cc, "mad.lo.cc.u32")
MULTIPLY_WITH_FLAG(madc_low_cc, "madc.lo.cc.u32")
MULTIPLY_WITH_FLAG(madc_high_cc, "madc.hi.cc.u32")

/// pair[0, 2) += a·b. The assembler makes one IMAD.WIDE of the two halves. They are two statements because a
/// factor may be pair[0] itself, and in one statement the two could share a register.
INLINE void product_step(Carry*, u32* pair, u32 a, u32 b, bool chained) {
    pair[0] = chained ? madc_low_cc(a, b, pair[0]) : mad_low_cc(a, b, pair[0]);
    pair[1] = madc_high_cc(a, b, pair[1]);
}

#else

enum { NOT_SET, SET_BY_ADDING, SET_BY_SUBTRACTING };

typedef struct {
    u32 bit;
    int state;
} Carry;

INLINE Carry no_carry() {
    const Carry c = {0, NOT_SET};
    return c;
}

INLINE u32 read_flag(Carry* c, int state, bool chained) {
    const u32 bit = !chained ? 0 : c->state == state ? c->bit : 0x5a5a5a5a;
    c->state = state;
    return bit;
}

INLINE u32 add_step(Carry* c, u32 a, u32 b, bool chained) {
    const u64 sum = (u64)a + b + read_flag(c, SET_BY_ADDING, chained);
    c->bit = (u32)(sum >> 32);
    return (u32)sum;
}

INLINE u32 subtract_step(Carry* c, u32 a, u32 b, bool chained) {
    const u64 difference = (u64)a - b - read_flag(c, SET_BY_SUBTRACTING, chained);
    c->bit = (u32)(difference >> 63);
    return (u32)difference;
}

INLINE u32 add_end(Carry* c, u32 a, u32 b) {
    const u32 r = add_step(c, a, b, true);
    *c = no_carry();
    return r;
}

INLINE u32 subtract_end(Carry* c, u32 a, u32 b) {
    const u32 r = subtract_step(c, a, b, true);
    *c = no_carry();
    return r;
}

INLINE void product_step(Carry* c, u32* pair, u32 a, u32 b, bool chained) {
    const u64 product = (u64)a * b;
    pair[0] = add_step(c, pair[0], (u32)product, chained);
    pair[1] = add_step(c, pair[1], (u32)(product >> 32), true);
}

#endif
