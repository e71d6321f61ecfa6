"""No command shows a result that is out of date, and none loses one."""

import json
import shutil
import subprocess

import pytest

LADDER = {"algorithm": "ladder"}
GRID = [
    {
        "kind": "grid",
        "unit": "ns",
        "columns": [{"title": "time"}],
        "rows": [{"title": "cell", "where": LADDER}],
    }
]


def set_times(ecbench, folder, time_of):
    records = ecbench.records(folder)
    for record in records:
        record["ns_per_op"].update(median=time_of(record["case"]), ci95=None)
    ecbench.store(folder, records)


def cell(ecbench, folder):
    [row] = [line for line in ecbench("report", folder).stdout.splitlines() if line.startswith("cell")]
    return float(row.split()[1].rstrip("*"))


def test_a_dropped_case_stays_dropped_after_a_merge(ecbench):
    for folder, curve in (("a", "B-233"), ("b", "B-163"), ("b", "B-233")):
        ecbench("run", ecbench.write([{**LADDER, "curve": curve}], tables=GRID), "-o", folder)
    for folder in "ab":
        set_times(ecbench, folder, lambda case: int(case["curve"][2:]))
    for order in ("ab", "ba"):
        ecbench("merge", *order, "-o", order)
        assert cell(ecbench, order) == 233


def test_a_declared_table_shows_the_cases_that_the_file_declares(ecbench):
    ecbench.run([LADDER], tables=GRID)
    ecbench.run([LADDER], "--set", "batch=4", tables=GRID)
    set_times(ecbench, "out", lambda case: 800 / case["batch"])
    assert cell(ecbench, "out") == 800


def test_merge_takes_a_later_wrong_result_over_an_earlier_right_one(ecbench):
    [record] = ecbench.run([LADDER])
    untimed = {key: value for key, value in record.items() if key not in ("ns_per_op", "samples_ns")}
    later = {**untimed, "started": "2999-01-01T00:00:00Z", "reason": "r"}
    for status, kept in (("wrong", "wrong"), ("skipped", "ok")):
        ecbench.store(status, [{**later, "status": status}])
        ecbench("merge", "out", status, "-o", f"with-{status}")
        assert [r["status"] for r in ecbench.records(f"with-{status}")] == [kept]


def test_a_plugin_is_known_with_the_libraries_that_it_loads(ecbench):
    if ecbench.sanitized:
        pytest.skip("needs a build without sanitizers")

    def build_helper(value):
        (ecbench.folder / "helper.c").write_text(f"int helper(void) {{ return {value}; }}")
        subprocess.run(
            ["cc", "-shared", "-fPIC", "helper.c", "-o", "libhelper.so"], cwd=ecbench.folder, check=True
        )

    build_helper(1)
    source = ["-I", ecbench.root / "include", ecbench.root / "examples/plugin/power.c"]
    link = ["-L.", "-Wl,--no-as-needed,-rpath,$ORIGIN", "-lhelper"]
    subprocess.run(["cc", "-shared", "-fPIC", *source, *link, "-o", "p.so"], cwd=ecbench.folder, check=True)
    ecbench.run([{"algorithm": "my-power", "bits": 64}], "--plugin=./p.so", defaults={})
    shutil.copy(ecbench.folder / "p.so", ecbench.folder / "q.so")
    assert "1 of 1 case" in ecbench("run", "e.json", "-o", "out", "--plugin=./q.so").stderr
    build_helper(2)
    assert "another build" in ecbench("run", "e.json", "-o", "out", "--plugin=./p.so", status=2).stderr


def test_two_curves_of_one_name_are_refused(ecbench):
    other = {**json.loads(ecbench("curve", "SM2").stdout), "name": "BN254"}
    (ecbench.folder / "c.json").write_text(json.dumps(other))
    assert "names both" in ecbench("bench", "ladder", "--curve", "BN254,c.json", "--quick", status=2).stderr


def test_reading_writes_nothing_and_writing_loses_no_edit(ecbench):
    folder = shutil.copytree(ecbench.root / "tests/data/format-1/reproduction", ecbench.folder / "r")
    (folder / "index.html").write_text("mine")

    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    before = contents()
    for format_name in ("table", "csv", "latex", "json"):
        ecbench("report", "r", "--format", format_name)
    assert contents() == before
    for _ in range(2):
        ecbench("report", "r", "-o", "r")
    assert [path.read_text() for path in folder.glob("index.*.html")] == ["mine"]
