import json
import os
import re
import statistics
import subprocess
import sys

import pytest

PAIR = [{"algorithm": ["ladder", "halve-and-add"]}]
LADDER = {"algorithm": "ladder"}
FASTER = {"claim": "c", "published": 1, "where": {"algorithm": "halve-and-add"}, "over": LADDER, "below": 1}
ENOUGH = {"inputs": 4, "repeats": 6, "patience": 0}


@pytest.fixture
def probed(monkeypatch):
    monkeypatch.delenv("ECBENCH_PROBE")


@pytest.fixture
def busy_core(probed):
    """The prefix for a command that is to share its only core with a busy loop."""
    pin = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
    loop = subprocess.Popen([*pin, "timeout", "120", sys.executable, "-c", "while True: pass"])
    yield pin
    loop.terminate()
    loop.wait()


def test_a_speed_up_and_its_interval_are_one_statistic(ecbench):
    base, other = ecbench.run(PAIR, method={"inputs": 5, "repeats": 7}, baseline=LADDER)
    assert [len(samples) for samples in other["samples_ns"]] == [5] * 7
    pairs = zip(base["samples_ns"], other["samples_ns"], strict=True)
    rounds = [statistics.median(x / y for x, y in zip(a, b, strict=True)) for a, b in pairs]
    ratio = other["baseline"]
    assert ratio["speedup"] == pytest.approx(statistics.median(rounds))
    assert ratio["ci95"][0] < min(rounds) < max(rounds) < ratio["ci95"][1]
    assert ratio["ns_per_op"] == base["ns_per_op"]["median"]
    assert (other["pairing"], "unprobed" in other["warnings"]) == ("bursts", True)


def test_the_burst_decides_how_finely_cases_alternate(ecbench, probed):
    ecbench.run(PAIR, "--set", "burst=0.001", method=ENOUGH)
    records = ecbench.run(PAIR, "--set", "burst=50", method=ENOUGH)
    assert [(r["method"]["burst"], r["calm"]["stretches"]) for r in records[::2]] == [(0.001, 24), (50, 6)]
    assert [[len(stretches) for stretches in r["calm_mask"]] for r in records[::2]] == [[4] * 6, [1] * 6]
    assert "burst" in ecbench("report", "out").stdout


def test_rounds_go_on_until_a_precision_or_a_budget(ecbench):
    _, loose = ecbench.run(PAIR, method={"inputs": 2, "precision": "100%", "seconds": 300}, baseline=LADDER)
    assert loose["method"] == {
        "inputs": 2,
        "repeats": len(loose["samples_ns"]),
        "precision": 100,
        "seconds": 300,
    }
    assert (loose["method"]["repeats"] >= 12, "imprecise" in loose["warnings"]) == (True, False)
    assert "2 of 2 cases already done" in ecbench("run", "e.json", "-o", "out").stderr

    tight = ["--set", "precision=0.01", "--set", "seconds=0.01", "--fresh"]
    _, short = ecbench.run(PAIR, *tight, baseline=LADDER)
    assert (len(short["samples_ns"]) >= 6, "imprecise" in short["warnings"]) == (True, True)
    [fixed] = ecbench.run([LADDER], "--set", "repeats=2", "--fresh", method={"inputs": 2, "precision": 1})
    assert fixed["method"] == {"inputs": 2, "repeats": 2}


@pytest.mark.parametrize(
    ("method", "flags", "cause"),
    [
        ({"repeats": 5, "precision": 2}, [], "give one kind"),
        ({}, ["--set", "seconds=1", "--set", "repeats=3"], "give one kind"),
        ({"precision": 0}, [], "precision must be from"),
        ({}, ["--set", "patience=-1"], "patience must be from"),
    ],
)
def test_a_senseless_method_is_refused(ecbench, method, flags, cause):
    assert cause in ecbench("run", ecbench.write(PAIR, method=method), *flags, status=2).stderr


def test_without_calm_there_is_no_ratio_and_a_second_run_adds_samples(ecbench, busy_core):
    claim = {**FASTER, "below": 99}
    keys = {"method": {**ENOUGH, "burst": 60, "patience": 0.3}, "baseline": LADDER, "claims": [claim]}
    _, record = ecbench.run(PAIR, prefix=busy_core, **keys)
    assert "no-calm" in record["warnings"]
    assert (record["baseline"]["speedup"], record["baseline"]["ci95"], record["ns_per_op"]["ci95"]) == (
        None,
    ) * 3
    table = ecbench("report", "out").stdout
    assert (re.search(r"\d\.\d+x", table), " unclear " in table or " not-measurable " in table) == (
        None,
        True,
    )
    _, again = ecbench.run(PAIR, prefix=busy_core, **keys)
    rounds = len(record["samples_ns"])
    assert again["samples_ns"][:rounds] == record["samples_ns"]
    assert len(again["calm_mask"]) == len(again["samples_ns"]) >= rounds + 6


def test_a_task_on_the_second_core_leaves_new_threads_no_calm(ecbench, busy_core):
    both = ["taskset", "-c", f"{min(os.sched_getaffinity(0))},{busy_core[-1]}"]
    case = {"algorithm": "pipelined-halve-and-add", "curve": "B-409", "sync": "gate", "launch": "spawn"}
    [record] = ecbench.run([case], prefix=both, method={"inputs": 1, "repeats": 200, "patience": 0})
    if "oversubscribed" in record["warnings"]:
        pytest.skip("needs two cores")
    assert "no-calm" in record["warnings"]


def test_doctor_does_not_count_another_tasks_time_slices_as_calm(ecbench, busy_core):
    report = json.loads(ecbench("doctor", "--json", prefix=busy_core).stdout)
    assert any("processors busy" in warning["message"] for warning in report["warnings"])
    assert report["calm_shares"][0] < 0.7


@pytest.fixture
def claimed(ecbench, probed):
    """Returns a function that stores calm rounds with these ratios, under the claim that they are below 1."""
    if ecbench.sanitized:
        pytest.skip("such a build decides no claim")
    folder = "out/paper/e"

    def store(ratios, patience=0):
        (ecbench.folder / "paper").mkdir()
        file = ecbench.write(PAIR, method={**ENOUGH, "inputs": 1, "patience": patience}, claims=[FASTER])
        (ecbench.folder / file).rename(ecbench.folder / "paper/e.json")
        ecbench("run", "paper/e.json", "-o", folder, "--set", "patience=0")
        records = ecbench.records(folder)
        for record, times in zip(records, ([1] * len(ratios), ratios), strict=True):
            record.update(
                samples_ns=[[1e5 * time] for time in times], calm_mask=["1"] * len(times), warnings=[]
            )
            record["ns_per_op"]["median"] = record["latency_ns"] = 1e5 * statistics.median(times)
        ecbench.store(folder, records)
        return lambda: ecbench.records(folder)[1]

    return store


@pytest.mark.parametrize(
    ("ratios", "verdict", "adds"),
    [
        ([0.5, 2] * 6, "unclear", True),
        ([0.5, 0.6] * 6, "holds", False),
        ([2, 3] * 6, "does-not-hold", False),
        ([0.999, 1.001] * 6, "unclear", False),
    ],
)
def test_a_second_run_adds_samples_only_where_they_may_decide_a_claim(
    ecbench, claimed, ratios, verdict, adds
):
    record = claimed(ratios)
    assert f" {verdict} " in ecbench("report", "out/paper/e").stdout
    ecbench("run", "paper/e.json", "-o", "out/paper/e")
    assert record()["samples_ns"][: len(ratios)] == [[1e5 * ratio] for ratio in ratios]
    assert len(record()["samples_ns"]) == len(ratios) + (6 if adds else 0)


def test_a_second_run_goes_past_its_rounds_to_double_the_calm(ecbench, claimed):
    record = claimed([0.5, 2] * 25, patience=1)
    ecbench("run", "paper/e.json", "-o", "out/paper/e")
    assert record()["calm"]["stretches"] + record()["calm"]["set_aside"] > 50 + 6


def test_reproduce_goes_on_by_itself_while_a_claim_is_unclear(ecbench, claimed):
    record = claimed([0.001] * 200 + [1000] * 200)
    done = ecbench("reproduce", "--experiments", ".", "paper", "-o", "out")
    sittings = done.stderr.count("adding samples")
    assert 1 <= sittings <= 6
    assert len(record()["samples_ns"]) == 400 + 6 * (1 + sittings)


@pytest.mark.parametrize(
    ("rate", "interval"),
    [(0.008, "0.800 (0.400 to 1.60) may or may not"), (0.0021, "0.210 (0.105 to 0.420) is below")],
)
def test_a_rescue_rate_may_differ_twofold_between_runs(ecbench, rate, interval):
    claim = {
        "claim": "c",
        "published": 1,
        "where": {"sync": "gate"},
        "value": "rescues",
        "unit": "%",
        "below": 1,
    }
    [record] = ecbench.run([{"algorithm": "pipelined-halve-and-add", "sync": "gate"}], claims=[claim])
    ecbench.store("out", [{**record, "rescue_rate": rate, "rescue_trials": 1e7, "warnings": []}])
    assert interval in " ".join(ecbench("report", "out").stdout.split())


def test_cycles_leave_out_the_wait_for_the_core(ecbench, busy_core):
    long_calls = {**LADDER, "curve": "B-571", "batch": 400}
    [record] = ecbench.run([long_calls], prefix=busy_core, method={"inputs": 1, "repeats": 3, "patience": 0})
    cycles = record["cycles_per_op"]
    assert "no-calm" in record["warnings"]
    assert cycles["median"] < 0.8 * record["ns_per_op"]["median"] * cycles["gigahertz"]


def test_a_command_that_measured_nothing_fails(ecbench):
    assert "nothing" in ecbench("bench", "montgomery", "--curve", "P-256", status=1).stderr


@pytest.mark.parametrize(
    ("inputs", "repeats", "few"), [(1, 1, True), (1, 6, True), (50, 5, True), (2, 6, False)]
)
def test_too_few_samples_are_a_warning(ecbench, inputs, repeats, few):
    [record] = ecbench.run([LADDER], method={"inputs": inputs, "repeats": repeats})
    assert ("few-samples" in record["warnings"]) == few


def test_the_rows_of_one_algorithm_are_compared_with_the_first(ecbench):
    flags = ["--set", "workers=1,2,4", "--set", "batch=8", "--curve", "B-163", "--quick", "-o", "out"]
    ecbench("bench", "ladder", *flags)
    records = ecbench.records()
    assert [record["baseline"]["id"] for record in records] == [records[0]["id"]] * 3


def test_records_of_the_earlier_method_are_kept_apart(ecbench):
    [new] = ecbench.run([LADDER])
    ecbench.store("old", [{key: value for key, value in new.items() if key not in ("pairing", "calm")}])
    assert "two methods" in ecbench("compare", "old", "out").stderr
    assert "another method" in ecbench("merge", "old", "out", "-o", "both").stderr
    assert "2 of 2" in ecbench("report", "both").stdout
    assert "another method" in ecbench("run", "e.json", "-o", "old", status=2).stderr


def test_a_dry_run_names_a_case_that_would_pass_the_time_limit(ecbench):
    file = ecbench.write([LADDER], method={"inputs": 3000, "repeats": 3000})
    assert "time limit of 1 s" in ecbench("run", file, "--dry-run", "--time-limit", "1").stderr
    assert "time limit" not in ecbench("run", file, "--dry-run", "--quick").stderr


def test_a_lack_of_memory_names_the_inputs(ecbench):
    if ecbench.sanitized:
        pytest.skip("the sanitizers need a vast address space")
    method = {"inputs": 10_000_000, "repeats": 1}
    [record] = ecbench.run([LADDER], method=method, prefix=["prlimit", "--as=1000000000"], status=1)
    assert "not enough memory for inputs=10000000" in record["reason"]


def test_events_are_counted_where_the_kernel_allows(ecbench):
    if ecbench.sanitized:
        pytest.skip("nothing can be preloaded before the sanitizers")
    fake = {"LD_PRELOAD": str(ecbench.build / "tests/fake_counters.so")}
    forbidden = ecbench("doctor", env={**fake, "ECBENCH_TEST_FAULT": "1"}).stdout
    assert "perf_event_paranoid" in forbidden
    if not json.loads(ecbench("doctor", "--json", env=fake).stdout)["events"]["available"]:
        pytest.skip("this kernel counts no events at all")
    ecbench("run", ecbench.write([{**LADDER, "batch": 4, "workers": [1, 2]}]), "-o", "out", env=fake)
    for record in ecbench.records():
        assert list(record["events"]) == ["instructions", "branch_misses", "cache_misses"]
        assert min(record["events"].values()) > 0
    assert "instructions" in ecbench("report", "out").stdout
