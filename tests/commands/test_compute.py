import json
import subprocess

import pytest

B233 = ("ladder", "--curve", "B-233")
ORDER = 0x1000000000000000000000000000013E974E72F8A6922031D2603CFE0D7
GX = 0xFAC9DFCBAC8313BB2139F1BB755FEF65BC391F8B36F8F8EB7371FD558B
GY = 0x1006A08A41903350678E58528BEBF8A0BEFF867A7CA36716F7E01F81052
G = {"x": hex(GX), "y": hex(GY)}
INFINITY = {"infinity": True}


def test_scalars_of_any_size_and_spelling(ecbench):
    huge = ORDER * 10**400 + 1
    ones = [1, "1", "0x01", "0X1", " 1 ", ORDER + 1, huge, str(huge), hex(huge).upper()]
    assert ecbench.compute([{"k": k} for k in ones], *B233) == [G] * len(ones)
    assert ecbench.compute([{"k": k} for k in (0, ORDER, 2 * ORDER)], *B233) == [INFINITY] * 3
    assert ecbench.compute([{"k": ORDER - 1, **G}], *B233) == [{"x": hex(GX), "y": hex(GX ^ GY)}]
    assert ecbench.compute([{"k": 5, **INFINITY}], *B233) == [INFINITY]


def test_hex_applies_to_quoted_digits_only(ecbench):
    sixteen, ten = ecbench.compute([{"k": 16}, {"k": 10}], *B233)
    lines = [{"k": "10", "x": f"{GX:064x}", "y": f"{GY:X}"}, {"k": 10}]
    assert ecbench.compute(lines, *B233, "--hex") == [sixteen, ten]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"k": 1, "x": GX, "y": GY ^ 1}, "the point is not on B-233"),
        ({"k": 1, "x": GX | 1 << 233, "y": GY}, "out of range"),
        ({"k": 1, "x": GX, "y": 1 << 5000}, "out of range"),
        ({"k": 1, "x": GX}, "y is missing"),
        ({"x": GX, "y": GY}, '"k" is missing'),
        ({"k": -1}, "negative"),
        ({"k": 1.5}, "not an integer"),
        ('{"k": 1e30}', "not an integer"),
        ({"k": "1f"}, "--hex"),
        ({"k": "0020"}, "--hex"),
        ({"k": "0x"}, "not an integer"),
        ({"k": None}, "null"),
        ({"k": 1, "z": 1}, 'unknown key "z"'),
        ("[1]", "must be an object"),
        ('{"k": 1} x', "not valid JSON"),
    ],
)
def test_a_bad_line_gets_an_error_and_the_rest_their_answers(ecbench, line, message):
    before, error, after = ecbench.compute([{"k": 1}, "  ", line, {"k": 0}], *B233, status=1)
    assert (before, after) == (G, INFINITY)
    assert error["error"].startswith("line 3: ")
    assert message in error["error"]


def test_points_outside_the_subgroup_are_refused(ecbench):
    b = 0x66647EDE6C332C7F8C0923BB58213B333B20E9CE4281FE115F7D8F90AD
    for _ in range(232):  # The square root of b, which with x = 0 is the point of order 2.
        b = int("0".join(f"{b:b}"), 2)
        while b >> 233:
            b = b % (1 << 233) ^ b >> 233 ^ (b >> 233) << 74
    [error] = ecbench.compute([{"k": 1, "x": 0, "y": b}], *B233, status=1)
    assert "subgroup" in error["error"]
    quartic = [{"k": 3, "x": 0, "y": 1}, {"k": 3, "x": 0, "y": 2**255 - 20}]
    neutral, error = ecbench.compute(quartic, "double-and-add", "--curve", "JQ-25519", status=1)
    assert neutral == INFINITY
    assert "subgroup" in error["error"]


def test_many_lines_keep_their_order_across_threads(ecbench):
    lines = [{"k": k * k} for k in range(1500)]
    expected = ecbench.compute(lines, "ladder", "--curve", "B-163")
    assert len({json.dumps(answer) for answer in expected}) == len(lines)
    assert ecbench.compute(lines, "double-halve-split", "--curve", "B-163") == expected
    assert ecbench.compute(lines, "halve-and-add", "--curve", "B-163", "--set", "workers=3") == expected


@pytest.mark.parametrize("indent", [None, 1])
def test_a_json_array_gets_one_message(ecbench, indent):
    done = ecbench("compute", *B233, stdin=json.dumps([{"k": 1}, {"k": 2}], indent=indent), status=2)
    assert (done.stdout, done.stderr.count("error"), "array" in done.stderr) == ("", 1, True)


def test_a_sum_refuses_just_the_points_outside_the_subgroup(ecbench):
    curve = json.loads(ecbench("curve", "BLS12-381").stdout)
    p = int(curve["p"], 16)
    roots = [(x, pow(x**3 + 4, (p + 1) // 4, p)) for x in range(40)]
    outside = [{"k": 1, "x": x, "y": y} for x, y in roots if y * y % p == x**3 + 4]
    inside = [
        {"k": 1, **point}
        for point in ecbench.compute([{"k": 3**k} for k in range(40)], "ladder", "--curve", "BLS12-381")
    ]
    flags = ["pippenger", "--operation", "multi-scalar-mul", "--curve", "BLS12-381"]
    total, *errors = ecbench.compute(
        [{"terms": inside * 8 + last} for last in [[], *([q] for q in outside)]], *flags, status=1
    )
    assert [total] == ecbench.compute([{"k": 4 * (3**40 - 1)}], "ladder", "--curve", "BLS12-381")
    assert len(errors) > 10
    assert all("subgroup" in error["error"] for error in errors)


def test_a_sum_may_be_longer_than_other_lines(ecbench):
    line = '{"terms": [{"k": 1},' + " " * 2**24 + '{"k": 0}]}'
    assert ecbench.compute([line], "straus", "--operation", "multi-scalar-mul", "--curve", "B-233") == [G]


def test_a_file_from_windows(ecbench):
    (ecbench.folder / "in.jsonl").write_bytes('{"k": 1}\r\n\r\n{"k": 0}'.encode("utf-16"))
    assert ecbench.compute([], *B233, "in.jsonl") == [G, INFINITY]


def test_each_line_is_answered_before_the_next_arrives(ecbench):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([ecbench.program, "compute", *B233], **pipes) as process:
        for k, expected in ((1, G), (0, INFINITY)):
            process.stdin.write(b'{"k": %d}\r\n' % k)
            process.stdin.flush()
            assert json.loads(process.stdout.readline()) == expected


def test_a_closed_pipe_ends_quietly_and_a_full_disk_does_not(ecbench):
    lines = '{"k": 1}\n' * 20000
    done = ecbench("compute", *B233, stdin=lines, prefix=["sh", "-c", '"$@" | head -1', "sh"])
    assert (json.loads(done.stdout), done.stderr) == (G, "")
    done = ecbench("compute", *B233, stdin='{"k": 1}', prefix=["sh", "-c", '"$@" >/dev/full', "sh"], status=1)
    assert "cannot write" in done.stderr
