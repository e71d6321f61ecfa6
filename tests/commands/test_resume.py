import fcntl
import json
import os
import signal
import subprocess
import time

import pytest

LADDER = {"algorithm": "ladder"}


def test_running_again_resumes_and_fresh_keeps_the_old_file(ecbench):
    first = ecbench.run([LADDER], baseline=LADDER)
    cases = [LADDER, {"algorithm": "halve-and-add"}]
    second = ecbench.run(cases, baseline=LADDER)
    assert second[0] == first[0]
    assert second[1]["baseline"]["id"] == first[0]["id"]
    third = ecbench.run(cases, "--fresh", baseline=LADDER)
    assert [r["id"] for r in third] == [r["id"] for r in second]
    assert third[0]["group"] != first[0]["group"]
    assert len((ecbench.folder / "out/results.1.jsonl").read_text().splitlines()) == 2


def test_a_measured_split_does_not_change_the_id(ecbench):
    [record] = ecbench.run([{"algorithm": "double-halve-split"}])
    assert 1 <= record["case"]["split"] <= 163
    assert ecbench.run([{"algorithm": "double-halve-split"}]) == [record]


def test_ids_follow_the_case_the_seed_and_the_method(ecbench):
    for flags in (
        [],
        ["--set", "seed=2"],
        ["--set", "inputs=2"],
        ["--set", "label=x"],
        ["--set", "curve=b163"],
    ):
        records = ecbench.run([LADDER], *flags)
    assert len({record["id"] for record in records}) == len(records) == 4


def test_a_torn_last_line_is_dropped_and_run_again(ecbench):
    cases = [LADDER, {"algorithm": "halve-and-add"}]
    before = ecbench.run(cases)
    file = ecbench.folder / "out/results.jsonl"
    file.write_bytes(file.read_bytes()[:-50])
    after = ecbench.run(cases)
    assert after[0] == before[0]
    assert after[1]["id"] == before[1]["id"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":"', '"version":"x', "another build"),
        ('"processor":"', '"processor":"x', "another machine"),
        ('"format":1', '"format":2', "format 2"),
        ("{", "?", "results.jsonl:1"),
    ],
)
def test_foreign_results_are_refused_and_left_alone(ecbench, old, new, message):
    ecbench.run([LADDER])
    file = ecbench.folder / "out/results.jsonl"
    changed = file.read_text().replace(old, new)
    file.write_text(changed)
    assert message in ecbench("run", "e.json", "-o", "out", status=2).stderr
    assert file.read_text() == changed


def test_two_runs_cannot_share_a_folder(ecbench):
    ecbench.run([LADDER])
    with (ecbench.folder / "out/.lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another run" in ecbench("run", "e.json", "-o", "out", status=2).stderr


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_a_stopped_run_keeps_what_finished_and_leaves_no_process(ecbench, stop, status):
    ecbench.write([LADDER, {"algorithm": "ntl", "curve": "B-571", "batch": 100000}])
    file = ecbench.folder / "out/results.jsonl"
    command = [ecbench.program, "run", "e.json", "-o", "out"]
    env = {**os.environ, **ecbench.environment}
    with subprocess.Popen(command, cwd=ecbench.folder, stderr=subprocess.PIPE, env=env) as process:
        while process.poll() is None and not (file.exists() and file.read_bytes().endswith(b"\n")):
            time.sleep(0.02)
        process.send_signal(stop)
        process.communicate(timeout=60)  # The pipe ends only when every child has.
        assert process.returncode == status
    [finished] = ecbench.records()
    assert ecbench.run([LADDER, {"algorithm": "ladder", "curve": "P-192"}])[0] == finished


def test_a_full_disk_loses_nothing(ecbench):
    file = ecbench.write([{"algorithm": "ladder", "curve": ["B-163", "P-192", "P-224", "P-256"]}])
    done = ecbench("run", file, "-o", "out", status=2, prefix=["prlimit", "--fsize=4000"])
    assert "cannot write out/results.jsonl" in done.stderr
    kept = ecbench.records()
    assert json.loads(done.stdout)["status"] == "ok"  # The record that found no room.
    assert f"Resuming: {len(kept)} of 4" in ecbench("run", file, "-o", "out").stderr
    assert len(ecbench.records()) == 4
    assert ecbench.records()[: len(kept)] == kept


def test_a_case_past_its_time_limit_fails_alone_and_gets_another_try(ecbench):
    cases = [{"algorithm": "faulty", "sleep": [0, 200]}]
    keys = {
        "defaults": {"bits": 60, "operation": "mod-mul"},
        "method": {"inputs": 2, "repeats": 2, "time_limit": 0.5},
    }
    fast, slow = ecbench.run(cases, ecbench.plugin("faulty"), status=1, **keys)
    assert (fast["status"], slow["status"]) == ("ok", "failed")
    assert "time limit of 0.5 s" in slow["reason"]
    again = ecbench.run(cases, ecbench.plugin("faulty"), "--time-limit", "100", **keys)
    assert (again[0], again[1]["status"]) == (fast, "ok")
    assert json.loads((ecbench.folder / "out/results.replaced.jsonl").read_text()) == slow


def test_another_baseline_reruns_the_cases_that_refer_to_it(ecbench):
    cases = [{"algorithm": ["ladder", "halve-and-add"]}]
    ecbench.run(cases, baseline=LADDER)
    records = ecbench.run(cases, baseline={"algorithm": "halve-and-add"})
    assert [record["baseline"]["name"] for record in records] == ["halve-and-add"] * 2
