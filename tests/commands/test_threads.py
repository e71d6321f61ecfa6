import json
import os

import pytest

THREADED = [
    {"algorithm": "pipelined-halve-and-add", "sync": ["spin", "mutex", "signal", "gate"]},
    {"algorithm": "pipelined-double-and-add", "launch": "spawn"},
    {"algorithm": "double-halve-split", "threads": [2, 4]},
    {"algorithm": "ladder", "batch": 5, "workers": 2},
]


def test_on_one_core_results_are_right_and_marked(ecbench):
    records = ecbench.run(THREADED, prefix=["taskset", "-c", str(max(os.sched_getaffinity(0)))])
    assert {record["status"] for record in records} == {"ok"}
    assert all("oversubscribed" in record["warnings"] for record in records)
    assert [i for i, record in enumerate(records) if "prediction" in record] == [0, 3, 4, 5, 6]
    assert records[0]["prediction"]["hand_off_ns"] is None
    assert "predicted with a core per thread" in ecbench("report", "out").stdout


def test_a_new_thread_at_a_gate_has_no_prediction(ecbench):
    records = ecbench.run(
        [{"algorithm": "pipelined-halve-and-add", "sync": "gate", "launch": ["pool", "spawn"]}]
    )
    assert ["prediction" in record for record in records] == [True, False]


def test_threads_report_their_time_and_their_events(ecbench):
    records = ecbench.run(THREADED, tables=[{"kind": "threads"}])
    assert [len(record.get("threads", [])) for record in records] == [2, 2, 2, 2, 2, 2, 4, 0]
    assert [i for i, record in enumerate(records) if "rescue_rate" in record] == [3]
    assert 0 <= records[3]["rescue_rate"] <= 1
    assert 0 <= records[3]["rescue_trials"] < records[3]["checked"]
    spin = records[0]
    assert [thread["role"] for thread in spin["threads"]] == ["halvings", "additions"]
    assert all(thread["busy_ns"] > 0 and thread["waiting_ns"] >= 0 for thread in spin["threads"])
    assert {(e["thread"], e["activity"]) for e in spin["trace"]} >= {(0, "halve"), (1, "add"), (1, "wait")}
    assert "additions of doubles" in ecbench("report", "out").stdout

    trace = json.loads(ecbench("report", "out", "--format", "trace").stdout)
    assert trace == json.loads((ecbench.folder / "out/trace.json").read_text())
    spans = [event for event in trace["traceEvents"] if event["ph"] == "X" and event["pid"] == 1]
    assert [span["ts"] for span in spans] == pytest.approx([e["start_ns"] / 1000 for e in spin["trace"]])
