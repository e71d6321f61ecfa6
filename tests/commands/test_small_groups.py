"""Every scalar on groups small enough to list, against arithmetic that is written here."""

import json

import pytest


class Prime:
    """by² = x³ + cx² + ax + constant, which covers the Weierstrass and Montgomery forms."""

    def __init__(self, form, p, a, b):
        self.description = {"form": form, "p": p, "a": a, "b": b}
        self.size = p
        self.b, self.c, self.a, self.constant = (b, a, 1, 0) if form == "montgomery" else (1, 0, a, b)

    def points(self):
        p = self.size
        roots = {}
        for y in range(p):
            roots.setdefault(self.b * y * y % p, []).append(y)
        return [
            (x, y)
            for x in range(p)
            for y in roots.get((((x + self.c) * x + self.a) * x + self.constant) % p, [])
        ]

    def add(self, first, second):
        (x1, y1), (x2, y2), p = first, second, self.size
        if x1 == x2 and (y1 + y2) % p == 0:
            return None
        rise, run = (
            (3 * x1 * x1 + 2 * self.c * x1 + self.a, 2 * self.b * y1) if x1 == x2 else (y2 - y1, x2 - x1)
        )
        slope = rise * pow(run, -1, p)
        x = (self.b * slope * slope - self.c - x1 - x2) % p
        return x, (slope * (x1 - x) - y1) % p


class Binary:
    """y² + xy = x³ + x² + 1, a Koblitz curve."""

    def __init__(self, poly):
        self.description = {"poly": poly, "a": 1, "b": 1}
        self.size = 1 << poly[0]
        self.modulus = sum(1 << exponent for exponent in poly)

    def times(self, a, b):
        product = 0
        while b:
            product ^= a * (b & 1)
            a, b = min(a << 1, a << 1 ^ self.modulus), b >> 1
        return product

    def points(self):
        elements = range(self.size)
        return [
            (x, y)
            for x in elements
            for y in elements
            if self.times(y, y ^ x) == self.times(self.times(x, x), x ^ 1) ^ 1
        ]

    def add(self, first, second):
        (x1, y1), (x2, y2) = first, second
        if x1 == x2 and y2 == x1 ^ y1:
            return None
        rise, run = (self.times(x1, x1) ^ y1, x1) if x1 == x2 else (y1 ^ y2, x1 ^ x2)
        slope = next(s for s in range(self.size) if self.times(s, run) == rise)
        x = self.times(slope, slope) ^ slope ^ x1 ^ x2 ^ 1
        return x, self.times(slope, x1 ^ x) ^ x ^ y1


def multiples(curve, point):
    """Up to its order. None is the neutral element."""
    found = [None, point]
    while following := curve.add(found[-1], point):
        found.append(following)
    return found


def subgroup(curve, order):
    points = curve.points()
    group = next(g for g in (multiples(curve, point) for point in points) if len(g) == order)
    numbers = {"order": order, "cofactor": (len(points) + 1) // order, "gx": group[1][0], "gy": group[1][1]}
    return {**curve.description, **numbers}, group


def in_edwards_form(description, group):
    p, a, b = description["p"], description["a"], description.pop("b")
    group = [None] + [(u * pow(v, -1, p) % p, (u - 1) * pow(u + 1, -1, p) % p) for u, v in group[1:]]
    coefficients = {"a": (a + 2) * pow(b, -1, p), "d": (a - 2) * pow(b, -1, p)}
    return {**description, **coefficients, "form": "edwards", "gx": group[1][0], "gy": group[1][1]}, group


def answer(point, keys="xy"):
    return dict(zip(keys, map(hex, point), strict=False)) if point else {"infinity": True}


def expect_every_multiple(ecbench, description, group, cases):
    (ecbench.folder / "c.json").write_text(json.dumps(description))
    lines = [{"k": k} for k in range(len(group))]
    for case in cases:
        algorithm, *settings = case.split()
        flags = [f"--set={setting}" for setting in settings]
        assert ecbench.compute(lines, algorithm, *flags, "--curve", "c.json") == list(map(answer, group)), (
            case
        )


def test_glv_on_a_curve_from_a_file(ecbench):
    windows = [
        f"{name} endomorphism=glv window={w}" for name in ("fixed-window", "batch-window") for w in (2, 3)
    ]
    others = [
        "batch-window endomorphism=glv steps=affine",
        "fixed-window endomorphism=none",
        "double-and-add",
        "double-and-add direction=right-to-left",
        "double-and-add recoding=binary",
        "pipelined-double-and-add",
        "glv-split",
        "comb simd=off",
        "comb simd=off table_kib=1",
        "comb simd=on",
    ]
    expect_every_multiple(ecbench, *subgroup(Prime("weierstrass", 8209, 0, 7), 8293), windows + others)


# The a of the Edwards form can be scaled to -1, to 1, or to neither.
MONTGOMERY = [(1019, 5, 1, 251), (1019, 11, 1018, 257), (1009, 3, 11, 241), (1009, 9, 11, 241)]


@pytest.mark.parametrize("form", ["montgomery", "edwards"])
@pytest.mark.parametrize(("p", "a", "b", "order"), MONTGOMERY)
def test_montgomery_and_edwards_curves(ecbench, form, p, a, b, order):
    curve = subgroup(Prime("montgomery", p, a, b), order)
    cases = [
        "double-and-add",
        "pipelined-double-and-add",
        "ladder",
        "lane-ladder",
        "fixed-window",
        "batch-window",
        "batch-window steps=affine",
        "comb",
    ]
    expect_every_multiple(ecbench, *(in_edwards_form(*curve) if form == "edwards" else curve), cases)


@pytest.mark.parametrize("algorithm", ["ladder", "lane-ladder", "batch-window"])
def test_every_x_of_a_montgomery_curve_and_of_its_twist(ecbench, algorithm):
    p, a = 1019, 5
    curve, twist = Prime("montgomery", p, a, 1), Prime("montgomery", p, a, p - 1)
    (ecbench.folder / "c.json").write_text(json.dumps(subgroup(curve, 251)[0]))
    groups = {x: multiples(c, (x, y)) for c in (curve, twist) for x, y in c.points() if 2 * y < p}
    assert len(groups) == p
    problems = [(k, x) for x in [*groups, p, p + 1, 5 * p + 2] for k in (0, 1, 4, 251, 1023, 3**400 + x)]
    lines = [{"k": k, "x": x} for k, x in problems]
    answers = ecbench.compute(lines, algorithm, "--operation", "x-only-mul", "--curve", "c.json")
    assert answers == [answer(groups[x % p][k % len(groups[x % p])], "x") for k, x in problems]


@pytest.mark.parametrize(("poly", "order"), [([3, 1, 0], 7), ([5, 2, 0], 11), ([7, 1, 0], 71)])
def test_binary_curves(ecbench, poly, order):
    cases = [
        "double-and-add",
        "halve-and-add",
        "double-halve-split",
        "pipelined-halve-and-add",
        "ladder",
        "tau-and-add",
        "tau-and-add threads=2",
        "comb",
    ]
    expect_every_multiple(ecbench, *subgroup(Binary(poly), order), cases)
    # Its edge cases are every scalar here. A window that is too wide for the group is refused.
    names = [
        "straus",
        "pippenger",
        "double-and-add",
        "halve-and-add",
        "double-halve-split",
        "tau-and-add",
        "fixed-window",
        "batch-window",
    ]
    assert (
        " 0 failed"
        in ecbench(
            "verify", *names, "--curve", "c.json", "--set", "isa=auto", "--set", "encoding=auto"
        ).stdout
    )
