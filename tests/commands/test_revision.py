"""An experiment is edited, and run again into its folder."""

import json

GRID = {
    "kind": "grid",
    "columns": [{"title": "ratio"}],
    "rows": [{"title": "r", "where": {"algorithm": "halve-and-add"}, "over": {"algorithm": "ladder"}}],
}


def cases(first="a", **second):
    return [{"algorithm": "ladder", "label": first}, {"algorithm": "halve-and-add", **second}]


def test_a_new_label_alone_times_nothing_again(ecbench):
    baseline = {"algorithm": "ladder"}
    old = ecbench.run(cases(window=3), baseline=baseline)
    new = ecbench.run(cases("b", window=3, label="c"), baseline=baseline)
    assert [r["samples_ns"] for r in new] == [r["samples_ns"] for r in old]
    assert [(r["name"], r["baseline"]["name"], r["baseline"]["id"]) for r in new] == [
        (name, "b", new[0]["id"]) for name in "bc"
    ]
    kept = (ecbench.folder / "out/results.replaced.jsonl").read_text().splitlines()
    assert list(map(json.loads, kept)) == old
    ecbench("run", "e.json", "-o", "anew")
    named = [
        [(r["id"], r["name"], r["shown"], r["case"]) for r in rs] for rs in (new, ecbench.records("anew"))
    ]
    assert named[0] == named[1]


def test_a_second_label_is_a_second_case(ecbench):
    ecbench.run(cases())
    records = ecbench.run([*cases(), {"algorithm": "ladder", "label": "again"}], "--filter", "label=again")
    assert [record["name"] for record in records] == ["a", "halve-and-add", "again"]


def test_tables_show_the_present_cases_and_mark_ratios_across_sittings(ecbench):
    tables = [GRID, {"id": "all"}]
    ecbench.run(cases(window=3), tables=tables)
    assert "not timed together" not in ecbench("report", "out").stdout
    assert len(ecbench.run(cases(window=5), tables=tables)) == 3
    done = ecbench("report", "out")
    assert ("window=5" in done.stdout, "window=3" in done.stdout) == (True, False)
    [row] = [line for line in done.stdout.splitlines() if line.startswith("r ")]
    assert ("not timed together" in row, "few-samples" in row) == (True, True)
    assert "Left out 1 case" in done.stderr
    assert len(ecbench("report", "out", "--format", "csv").stdout.splitlines()) == 4
    ecbench.run(cases(window=3), tables=tables)
    assert "window=3" in ecbench("report", "out").stdout
