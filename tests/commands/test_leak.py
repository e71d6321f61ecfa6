"""That the constant-time algorithms pass is tested without a clock, in tests/algos/constant_time.cpp."""

import json

import pytest


@pytest.mark.parametrize(
    "arguments",
    [
        ["double-and-add", "--curve", "P-192", "--set", "recoding=wnaf"],
        ["montgomery", "--bits", "256", "--set", "batch=2"],
    ],
)
def test_a_sparse_secret_gives_variable_time_code_away(ecbench, arguments):
    result = json.loads(ecbench("leak", *arguments, "--samples", 10000, "--json").stdout)
    assert (result["leaks"], result["decided"], result["t"] < -result["threshold"]) == (True, True, True)
    assert result["fixed"]["samples"] + result["random"]["samples"] == 10000
    assert 0.9 * result["fixed"]["samples"] < sum(result["histogram"]["fixed"]) <= result["fixed"]["samples"]


def test_the_verdict_is_printed_and_drawn(ecbench):
    done = ecbench("leak", "batch-window", "--curve", "B-163", "--samples", 100, "--plot=-$x$.svg")
    assert [line.split(":")[0] for line in done.stdout.splitlines()[1:]] == ["fixed", "random", "t", "leaks"]
    assert ("leaks: undecided" in done.stdout, "too few" in done.stderr) == (True, True)
    assert "time of a call" in (ecbench.folder / "-$x$.svg").read_text()


def test_a_wrong_result_gets_no_verdict(planted):
    done = planted("leak", "flips-a-bit", "--curve", "B-163", "--samples", 100, status=1)
    assert (done.stdout, " gave " in done.stderr) == ("", True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ladder"], "--curve"),
        (["ladder", "--curve", "P-192,P-224"], "one curve"),
        (["ladder", "--curve", "JQ-25519"], "quartic"),
        (["field-arithmetic", "--curve", "P-192"], "scalar-mul"),
        (["ladder", "--curve", "P-192", "--samples", "3"], "--samples"),
        (["ladder", "--curve", "P-192", "--set", "repeats=3"], "--samples"),
        (["ladder", "--curve", "P-192", "--plot", "a.gif"], ".png"),
    ],
)
def test_bad_requests_name_the_cause(ecbench, arguments, cause):
    assert cause in ecbench("leak", *arguments, status=2).stderr
