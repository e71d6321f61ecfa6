// Makes a HalvingGroup of a coordinate system C, and covers the cases that its formulas leave out.
#pragma once

#include <new>

#include "algos/curve/binary/halving.hpp"
#include "algos/curve/group.hpp"

namespace ecbench {

/// The neutral element has a Z whose words are all 0. Inverter and HalfTrace are the field's tables.
template <class C, class Inverter, class HalfTrace>
class BinaryGroup final : public HalvingGroup {
    using F = typename C::Field;
    using Entry = typename C::Entry;
    using Projective = typename C::Projective;

public:
    /// `half_trace` may be null if nothing will be halved.
    BinaryGroup(const Curve& curve, const Inverter& inverter, const HalfTrace* half_trace)
        : b_(F::from(curve.b)), invert_(inverter), half_trace_(half_trace) {}

    std::size_t point_bytes() const override { return sizeof(Projective); }

    void set_neutral(Point& out) const override { put(out, Projective{}); }

    void from_affine(Point& out, const AffinePoint& p) const override { put(out, C::from_affine(load(p))); }

    [[gnu::noinline]] void to_affine(AffinePoint& out, const Point& point) const override {
        const auto& p = get<Projective>(point);
        const Affine<F> affine = C::entry_to_affine(C::to_entry(p, invert_(p.z)));  // Neutral gives (0, 0).
        store(out.x, affine.x);
        store(out.y, affine.y);
        out.infinity = is_blank(p.z);
    }

    [[gnu::noinline]] void twice(Point& out, const Point& point, int times) const override {
        Projective p = get<Projective>(point);
        for (int i = 0; i < times; ++i) p = C::twice(p, b_);
        put(out, p);
    }

    void add(Point& out, const Point& left, const Point& right, bool subtract) const override {
        const auto& p = get<Projective>(left);
        const Projective q = C::negate_if(get<Projective>(right), F::mask(subtract));
        if (is_blank(q.z)) return put(out, Projective{p});
        if (is_blank(p.z)) return put(out, q);
        const Projective sum = C::add(p, q);
        if (is_zero(sum.z)) return add_same_x(out, left, q);
        put(out, sum);
    }

    void make_table(std::span<Point> points) const override {
        if constexpr (C::kEntryIsAffine) {
            const auto& p = get<Projective>(points[0]);
            put(points[0], Entry{p.x, p.y});
            points = points.subspan(1);
        }
        if (!points.empty()) normalize(points.data(), points.size(), get<Projective>(points[0]).z);
    }

    void twice_add(Point& sum, int times, const Point& entry, bool subtract) const override {
        const Entry q = C::negate_if(get<Entry>(entry), F::mask(subtract));
        if constexpr (requires { &C::twice_add; }) {
            if (times > 0) {
                twice(sum, sum, times - 1);
                const Projective result = C::twice_add(get<Projective>(sum), q);
                if (!is_zero(result.z)) return put(sum, result);
                times = 1;
            }
        }
        twice(sum, sum, times);
        add_entry(sum, q);
    }

    void first_half(Point& half, const AffinePoint& p) const override {
        put(half, ecbench::halve(load(p), *half_trace_));
    }

    void halve(Point& out, const Point& half, int times) const override {
        Half<F> p = get<Half<F>>(half);
        for (int i = 0; i < times; ++i) p = ecbench::halve(p, *half_trace_);
        put(out, p);
    }

    void add_half(Point& sum, const Point& half, bool subtract) const override {
        add_entry(sum, C::negate_if(C::half_to_entry(get<Half<F>>(half).point), F::mask(subtract)));
    }

private:
    template <class T>
    static const T& get(const Point& point) {
        return *std::launder(reinterpret_cast<const T*>(&point));
    }

    template <class T>
    [[gnu::always_inline]] static void put(Point& point, const T& value) {
        static_assert(sizeof(T) <= sizeof(Point));
        ::new (static_cast<void*>(&point)) T(value);
    }

    static Affine<F> load(const AffinePoint& p) { return {F::from(p.x), F::from(p.y)}; }

    [[gnu::noinline]] void add_entry(Point& sum, const Entry& q) const {
        const auto& p = get<Projective>(sum);
        if (is_blank(p.z)) return put(sum, C::from_entry(q));
        const Projective result = C::add(p, q);
        if (is_zero(result.z)) return add_same_x(sum, sum, C::from_entry(q));
        put(sum, result);
    }

    /// q is p or its opposite.
    [[gnu::noinline, gnu::cold]] void add_same_x(Point& out, const Point& p, const Projective& q) const {
        Point other;
        put(other, q);
        std::array<AffinePoint, 2> affine;
        to_affine(affine[0], p);
        to_affine(affine[1], other);
        if (is_zero(F::from(affine[0].y) + F::from(affine[1].y))) return twice(out, p, 1);
        set_neutral(out);
    }

    /// Montgomery's simultaneous inversion. `product` is that of every Z up to and including points[0]'s;
    /// returns its inverse.
    [[gnu::noinline]] F normalize(Point* points, std::size_t count, const F& product,
                                  const F* earlier = nullptr) const {
        F inverse;
        if (count == 1) {
            inverse = invert_(product);
        } else {
            const F next_z = get<Projective>(points[1]).z;
            inverse = normalize(points + 1, count - 1, product * next_z, &product) * next_z;
        }
        put(points[0],
            C::to_entry(get<Projective>(points[0]), earlier != nullptr ? inverse * *earlier : inverse));
        return inverse;
    }

    F b_;
    const Inverter& invert_;
    const HalfTrace* half_trace_;
};

}  // namespace ecbench
