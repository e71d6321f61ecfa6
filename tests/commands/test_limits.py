import json

import pytest

MIB = 1 << 20


def peak_bytes(ecbench, *arguments, stdin=b""):
    if ecbench.sanitized:
        pytest.skip("the sanitizers hold memory of their own")
    done = ecbench(*arguments, stdin=stdin, prefix=["/usr/bin/time", "-f", "%M"], env=ecbench.no_devices)
    return 1024 * int(done.stderr.split()[-1]), done.stdout


def test_a_hundred_thousand_cases_fit_in_200_mb(ecbench):
    cases = [
        {"algorithm": "double-and-add", "window": {"from": 2, "to": 6}, "batch": {"from": 1, "to": 20000}}
    ]
    peak, output = peak_bytes(ecbench, "run", ecbench.write(cases), "--dry-run")
    assert "100000 cases" in output
    assert peak < 200e6


def test_compute_streams_in_constant_memory(ecbench):
    def peak(count):
        lines = "".join(f'{{"base": 3, "exponent": 5, "modulus": {2 * i + 3}}}\n' for i in range(count))
        size, output = peak_bytes(ecbench, "compute", "montgomery", stdin=lines)
        assert output.count("result") == count
        return size

    assert peak(200_000) < peak(10_000) + 2 * MIB


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({"batch": {"from": 1, "to": 10**6}, "workers": [1, 2]}, "limit of 1000000"),
        ({"batch": 10**6 + 1}, "from 1 to 1000000"),
        ({"label": "x" * 16 * MIB}, "limit of 16 MiB"),
        ({"label": json.loads("[" * 40 + "]" * 40)}, "limit of 32 levels"),
    ],
    ids=["cases", "batch", "size", "nesting"],
)
def test_a_refusal_names_the_limit(ecbench, case, message):
    assert message in ecbench("run", ecbench.write([{"algorithm": "ladder", **case}]), status=2).stderr


def test_an_endless_file_is_refused(ecbench):
    assert "limit of 16 MiB" in ecbench("run", "/dev/zero", status=2).stderr
