import json

import pytest


def made(name, time, baseline=None, peer=False, build="a"):
    """A record whose intervals reach 1% to either side."""
    record = {
        "format": 1,
        "id": name,
        "name": name,
        "case": {"algorithm": name, "operation": "scalar-mul", "curve": "P-256", "batch": 1, "workers": 1},
        "peer": peer,
        "status": "ok",
        "group": "g",
        "machine": {"processor": "P"},
        "build": {"executable": build, "peers": {}},
        "ns_per_op": {"median": time, "ci95": [time * 0.99, time * 1.01]},
    }
    if baseline:
        ratio = baseline["ns_per_op"]["median"] / time
        ends = [ratio * 0.99, ratio * 1.01]
        record["baseline"] = {"id": baseline["id"], "ns_per_op": ratio * time, "speedup": ratio, "ci95": ends}
    return record


def compared(ecbench, before, after, *flags, status=0):
    ecbench.store("a", before)
    ecbench.store("b", after)
    cases = json.loads(ecbench("compare", "a", "b", "--json", *flags, status=status).stdout)["cases"]
    return {case["name"]: case for case in cases}


def test_real_changes_are_marked_and_only_they_fail(ecbench):
    before = [made(name, 1000) for name in "xyz"]
    after = [made("z", 500), made("y", 1020), made("x", 1500)]
    cases = compared(ecbench, before, after, "--fail-above", "60")
    assert [(c["ratio"], c["change"]) for c in cases.values()] == [
        (1.5, "slower"),
        (1.02, "unchanged"),
        (0.5, "faster"),
    ]
    assert all(c["ci95"][0] < c["ratio"] < c["ci95"][1] for c in cases.values())
    errors = ecbench("compare", "a", "b", "--fail-above", "1%", status=1).stderr
    assert errors.count("error") == 2
    assert ("50.0% slower\n" in errors, "2.0% slower, which may be noise" in errors) == (True, True)
    assert compared(ecbench, before, after, "--noise", "0")["y"]["change"] == "slower"


def test_a_ratio_within_the_noise_is_not_called_unchanged(ecbench):
    compared(ecbench, [made("x", 1000)], [made("x", 1100)], "--fail-above", "15")
    table = ecbench("compare", "a", "b", "--fail-above", "15", "--strict", status=1).stdout
    assert all(words in table for words in ("cannot tell", "17%", "ecbench ab"))
    assert ("unchanged" in table, "95% CI" in table) == (False, False)
    few = {**made("x", 3000), "warnings": ["few-samples"]}
    assert compared(ecbench, [made("x", 1000)], [few])["x"]["change"] == "unclear"


@pytest.mark.parametrize(("peer", "change"), [(True, "unchanged"), (False, "slower")])
def test_a_baseline_cancels_drift_unless_its_code_may_have_changed(ecbench, peer, change):
    old, new = made("base", 1000, peer=peer), made("base", 2000, peer=peer, build="b")
    case = compared(ecbench, [old, made("x", 100, old)], [new, made("x", 200, new, build="b")])["x"]
    assert (case["raw_ratio"], case["anchored"], case["change"]) == (2, peer, change)


def test_a_case_that_broke_fails_and_a_lone_one_is_named(ecbench):
    broken = {**made("x", 1), "status": "wrong", "reason": "r"}
    del broken["ns_per_op"]
    cases = compared(ecbench, [made("x", 9), made("y", 9)], [broken], "--fail-above", "5", status=1)
    assert cases["x"]["change"] == "broken"
    assert "1 case only in a: y" in ecbench("compare", "a", "b").stderr


@pytest.mark.parametrize(
    "changes",
    [
        {"status": "skipped", "reason": "r", "ns_per_op": None},
        {"warnings": ["no-calm"]},
        {"id": "z", "case": made("z", 9)["case"]},
    ],
)
def test_a_gate_that_could_not_check_a_case_fails(ecbench, changes):
    compared(ecbench, [made("x", 9), made("y", 9)], [made("x", 9), {**made("y", 9), **changes}])
    assert "could not be checked" in ecbench("compare", "a", "b", "--fail-above", "50", status=1).stderr


def test_sums_of_two_lengths_are_two_cases(ecbench):
    file = ecbench.write([{"algorithm": "straus", "operation": "multi-scalar-mul"}])
    for terms in (2, 8):
        ecbench("run", file, "-o", terms, "--set", f"terms={terms}")
    assert "no timed case in common" in ecbench("compare", 2, 8, status=2).stderr


def test_real_runs_match_even_with_another_method(ecbench):
    file = ecbench.write([{"algorithm": ["ladder", "halve-and-add", "ntl"]}], baseline={"algorithm": "ntl"})
    ecbench("run", file, "-o", "a")
    ecbench("run", file, "-o", "b", "--set", "repeats=4")
    assert "3 cannot tell" in ecbench("compare", "a", "a", "--fail-above", "0").stdout
    cases = json.loads(ecbench("compare", "a", "b", "--json").stdout)["cases"]
    assert [case["anchored"] for case in cases] == [True, True, False]
    assert all(case["pace_ratio"] > 0 for case in cases)
    assert len(ecbench("compare", "a", "b", "--format", "csv").stdout.splitlines()) == 4


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "no timed case in common"),
        (["--fail-above", "x"], "expected a number"),
        (["--noise=-1"], "negative"),
    ],
)
def test_bad_comparisons_are_refused(ecbench, flags, message):
    ecbench.store("a", [made("x", 1)])
    ecbench.store("b", [made("y", 1)])
    assert message in ecbench("compare", "a", "b", *flags, status=2).stderr


def test_the_spread_of_the_rounds_widens_the_interval(ecbench):
    def with_rounds(time, slow_rounds):
        return [{**made("x", time), "samples_ns": [[time]] * (20 - slow_rounds) + [[2 * time]] * slow_rounds}]

    for slow_rounds, change in ((0, "slower"), (4, "unchanged")):
        case = compared(ecbench, with_rounds(1000, slow_rounds), with_rounds(1400, 0), "--noise", "0")["x"]
        assert case["change"] == change
    assert "may be noise" in ecbench("compare", "a", "b", "--fail-above", "10", status=1).stderr


@pytest.mark.parametrize(("baseline", "change"), [(750, "unchanged"), (400, "slower")])
def test_a_baseline_that_alone_got_faster_counts_only_beyond_a_neighbours_effect(ecbench, baseline, change):
    old, new = made("base", 1000, peer=True), made("base", baseline, peer=True)
    assert compared(ecbench, [old, made("x", 100, old)], [new, made("x", 100, new)])["x"]["change"] == change


@pytest.mark.parametrize(
    ("pace", "processor", "change"),
    [(150, "P", "unchanged"), (100, "P", "slower"), (70, "P", "slower"), (150, "Q", "slower")],
)
def test_a_slower_pace_of_the_same_machine_explains_a_slower_case(ecbench, pace, processor, change):
    old = {**made("x", 100), "pace_ns": [100, 100, 900]}
    new = {**made("x", 190), "pace_ns": [pace] * 3, "machine": {"processor": processor}}
    case = compared(ecbench, [old], [new])["x"]
    assert (case["change"], case["pace_ratio"]) == (change, pace / 100 if processor == "P" else None)


@pytest.mark.parametrize(("pace", "change"), [(150, "unchanged"), (100, "faster")])
def test_a_slower_pace_explains_a_baseline_that_alone_got_slower(ecbench, pace, change):
    def run(time, pace):
        baseline = made("base", time, peer=True)
        return [{**record, "pace_ns": [pace]} for record in (baseline, made("x", 100, baseline))]

    assert compared(ecbench, run(1000, 100), run(1900, pace))["x"]["change"] == change
