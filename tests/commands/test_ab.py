"""How well `ab` sees small changes is for scripts/trials. Here the builds differ fifty times over."""

import json

import pytest

SHORT = ["--seconds", "0.05", "--set", "inputs=4"]
POWER = ["my-power", "--bits", "128", *SHORT]


def library(ecbench, name):
    return ecbench.build / "tests" / f"{name}.so"


def test_two_builds_of_a_plugin_keep_their_names(ecbench):
    old, new = library(ecbench, "repeated_1"), library(ecbench, "repeated_50")
    rows = json.loads(ecbench("ab", old, new, *POWER, "--set", "window=2,3", "--json").stdout)
    assert [(row["case"]["window"], row["change"]) for row in rows] == [(2, "slower"), (3, "slower")]
    for row in rows:
        assert 1 < row["ci95"][0] < row["ratio"] < row["ci95"][1]
        assert (row["layouts"] >= 6, row["new_ns"] > row["old_ns"]) == (True, True)

    assert "% slower" in ecbench("ab", old, new, *POWER, "--fail-above", "2%", status=1).stderr
    ecbench("ab", old, new, *POWER, "--fail-above", "1e6")
    assert " faster " in ecbench("ab", new, old, *POWER, "--fail-above", "0").stdout


def test_two_binaries_skip_what_does_not_apply(ecbench, planted):
    builds = [ecbench.program, planted.program]
    done = ecbench("ab", *builds, "halve-and-add", "--curve", "B-163,P-192", *SHORT, "--json")
    [row] = json.loads(done.stdout)
    assert row["case"]["curve"] == "B-163"
    assert row["case"] == row["old_case"]
    assert 0 < row["ci95"][0] <= row["ratio"] <= row["ci95"][1]
    assert (row["change"] == "faster") <= (row["ci95"][1] < 1)
    assert (row["change"] == "slower") <= (row["ci95"][0] > 1)
    assert "on P-192 is skipped" in done.stderr
    ecbench("ab", *builds, "halve-and-add", "--curve", "P-192", status=2)
    gate = ["--curve", "B-163,P-192", *SHORT, "--fail-above", "1e6"]
    assert "error: halve-and-add on P-192" in ecbench("ab", *builds, "halve-and-add", *gate, status=1).stderr
    assert "OLD (" in ecbench("ab", *builds, "flips-a-bit", status=2).stderr


def test_a_wrong_build_is_named_and_gets_no_ratio(ecbench, planted):
    builds = [library(ecbench, "repeated_1"), library(ecbench, "repeated_0")]
    done = ecbench("ab", *builds, *POWER, "--json", status=1)
    assert (json.loads(done.stdout), "repeated_0.so) is wrong" in done.stderr) == ([], True)
    late = ecbench("ab", planted.program, planted.program, "goes-stale", "--curve", "B-163", *SHORT, status=1)
    assert "is wrong" in late.stderr
    alone = ecbench(
        "ab", planted.program, planted.program, "wrong-alone", "--curve", "B-163", *SHORT, status=1
    )
    assert "is wrong" in alone.stderr


def test_a_fault_costs_one_case_and_prints_stay_out(ecbench):
    faulty = library(ecbench, "faulty")
    flags = ["--bits", "60", "--operation", "mod-mul", "--time-limit", "2", *SHORT, "--json"]
    faults = "fault=crashes-late,hangs,scribbles,prints"
    done = ecbench("ab", faulty, faulty, "faulty", "--set", faults, *flags, status=1)
    assert [row["case"]["fault"] for row in json.loads(done.stdout)] == ["prints"]
    assert all(cause in done.stderr for cause in ("signal 11", "time limit", "changed its inputs"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.so", "PLUGIN", "my-power"], "OLD (missing.so) is no file"),
        (["PLUGIN", "BINARY", "my-power"], "not one of each"),
        (["BINARY", "/bin/true", "ladder"], "NEW (/bin/true) is neither"),
        (["PLUGIN", "PLUGIN", "my-powr"], "my-power"),
        (["BINARY", "BINARY", "ladder", "--seconds", "0"], "--seconds"),
        (["BINARY", "BINARY", "ladder", "--set", "repeats=3"], "--seconds"),
        (["BINARY", "BINARY", "ladder", "--fail-above", "much"], "--fail-above"),
    ],
)
def test_bad_requests_name_the_cause(ecbench, arguments, cause):
    files = {"PLUGIN": library(ecbench, "power"), "BINARY": ecbench.program}
    assert cause in ecbench("ab", *(files.get(word, word) for word in arguments), status=2).stderr
