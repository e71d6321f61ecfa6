import json
import os
import platform
import shutil

import pytest


def test_list_describes_every_algorithm(ecbench):
    listing = json.loads(ecbench("list", "--json").stdout)
    assert (len(listing["curves"]), listing["devices"]) == (12, [])
    text = ecbench("list").stdout
    reference = (ecbench.root / "docs/algorithms.md").read_text()
    for algorithm in listing["algorithms"]:
        assert {"operations", "curves", "peer", "constant_time", "available", "reason"} <= algorithm.keys()
        assert f"{algorithm['name']}: " in text
        assert f"`{algorithm['name']}`" in reference
        for name, option in algorithm["options"].items():
            assert option["help"]
            assert (
                option["default"] in option["values"] if "values" in option else option["min"] < option["max"]
            )
            assert f"`{name}`" in reference
    assert {a["name"] for a in listing["algorithms"] if a["constant_time"]} == {"ladder", "openssl"}


def test_doctor_measures_and_warns(ecbench):
    one_core = ["taskset", "-c", str(max(os.sched_getaffinity(0)))]
    report = json.loads(ecbench("doctor", "--json", prefix=one_core).stdout)
    assert report["clock"]["gigahertz"] > 0
    assert report["threads"]["create_and_join_ns"] > 0
    assert report["threads"]["round_trip_ns"] is None
    assert "one-core" in [warning["name"] for warning in report["warnings"]]
    assert "hand-off between cores" in ecbench("doctor").stdout


@pytest.mark.parametrize(
    ("cpu", "binary", "prime"),
    [
        ("qemu64", ("portable", None), "portable"),
        ("Westmere", ("pclmul", "sse"), "portable"),
        ("Broadwell", ("pclmul", "avx2"), "adx"),
    ],
)
def test_older_processors_get_code_that_they_can_run(ecbench, cpu, binary, prime):
    if ecbench.sanitized or platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"):
        pytest.skip("needs qemu-x86_64 and a build without sanitizers")
    qemu = ["qemu-x86_64", "-cpu", cpu]
    cases = [{"algorithm": ["ladder", "double-and-add"], "curve": ["B-233", "P-256"]}]
    records = ecbench.run(cases, prefix=qemu, method={"inputs": 1, "repeats": 1})
    assert {record["status"] for record in records} == {"ok"}
    assert (records[0]["case"]["isa"], records[0]["case"]["encoding"]) == binary
    assert records[-1]["case"]["isa"] == prime
    for command in ("compute", "bench", "verify"):
        done = ecbench(command, "ladder", "--curve", "B-233", "--set", "isa=vpclmul", prefix=qemu, status=3)
        assert "vpclmulqdq" in done.stderr
