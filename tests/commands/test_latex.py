"""Tables fit to print."""

import json
import random
import re
from pathlib import Path

import pytest

from support.latex import compiled

SAMPLE = Path(__file__).parents[1] / "data/format-1"
RECORDS = [json.loads(line) for line in (SAMPLE / "results.jsonl").read_text().splitlines()]
HALVING = RECORDS[1]


def labelled(label, median=125011.0):
    times = {**HALVING["ns_per_op"], "median": median}
    return {
        **HALVING,
        "id": label,
        "name": label,
        "case": {**HALVING["case"], "label": label},
        "ns_per_op": times,
    }


def report(ecbench, records, *flags, format_="latex", **keys):
    ecbench.store("out", records)
    (ecbench.folder / "look.json").write_text(json.dumps(keys))
    return ecbench("report", "out", "--experiment", "look.json", "--format", format_, *flags).stdout


@pytest.mark.parametrize(
    ("preset", "width"), [(None, 345), ("lncs", 347), ("iacr", 388), ("ieee", 252), ("ieee-wide", 516)]
)
def test_wide_tables_fit_each_page(ecbench, preset, width):
    tables = ecbench("report", SAMPLE, "--format", "latex", *(["--preset", preset] if preset else [])).stdout
    assert ("\\begin{table*}" in tables) == (preset == "ieee-wide")
    assert all(rule in tables for rule in ("\\toprule", "\\cmidrule", "{time (ns)}"))
    assert ("\\multicolumn{3}{c}{time (ns)}" in tables) == (preset != "ieee")
    compiled(ecbench.folder, [tables], width)


def test_they_need_no_package(ecbench):
    tables = ecbench("report", SAMPLE, "--format", "latex").stdout
    assert "booktabs" not in compiled(ecbench.folder, [tables], 345, r"\documentclass{article}")


def test_a_long_table_goes_on_over_pages_and_loses_no_row(ecbench):
    tables = report(ecbench, [labelled(f"row-{i}-end") for i in range(2500)])
    assert tables.count("\\caption") == 1
    assert tables.count("(continued)") > 52  # More floats than LaTeX can hold back.
    assert {int(number) for number in re.findall(r"row-(\d+)-end", tables)} == set(range(2500))
    compiled(ecbench.folder, [tables])


def test_any_text_compiles_and_fits(ecbench):
    generator = random.Random(3)
    letters = [
        chr(c)
        for c in [*range(0x20, 0x180), *range(0x391, 0x3CA), *range(0x2010, 0x208A), 0x436, 0x4E2D, 0x1F600]
    ]
    labels = ["".join(letters[i : i + 9]) for i in range(0, len(letters), 9)]
    labels += ["".join(generator.choices(letters[:95], k=length)) for length in range(1, 200, 5)]
    labels += [letter * 60 for letter in letters[1:95]]
    tables = report(ecbench, [labelled(label) for label in ["α = 2", "--quick", *labels]], name="中" * 50)
    assert "$\\alpha$ = 2" in tables
    assert "-{}-quick" in tables
    compiled(ecbench.folder, [tables], 345)


def test_mathematics_is_a_choice(ecbench):
    records = [labelled(r"$2^w$ costs \$5 & 6%"), labelled("a lone $")]
    table = {"caption": r"In $\mathbf{F}$", "label": "tab:mine"}
    assert r"\$2\textasciicircum{}w\$" in report(ecbench, records, tables=[table])
    tables = report(ecbench, records, tables=[{**table, "math": True}])
    assert all(
        text in tables
        for text in (r"$2^w$ costs \$5 \& 6\%", r"a lone \$", r"\caption{In $\mathbf{F}$}\label{tab:mine}")
    )
    compiled(ecbench.folder, [tables])


def test_digits_line_up_and_warnings_become_footnotes(ecbench):
    records = [labelled("a", 1_234_567_000), {**labelled("b", 1500), "warnings": ["unstable"]}]
    tables = report(ecbench, records)
    assert r"1\,234\,567\phantom{.00} &" in tables
    assert "& 1.50 &" in tables
    assert r"\textsuperscript{a}\,the confidence interval reaches" in tables


def test_unit_intervals_and_the_machine_line_are_choices(ecbench):
    usual = report(ecbench, [HALVING], tables=[{}])
    assert all(text in usual for text in ("95\\% CI", "Xeon", "time ($\\mu$s)"))
    chosen = report(
        ecbench, [HALVING], print={"machine_line": False}, tables=[{"intervals": False, "unit": "ms"}]
    )
    assert [text in chosen for text in ("95\\% CI", "Xeon", "time (ms)", "0.125")] == [
        False,
        False,
        True,
        True,
    ]


GRID = {
    "kind": "grid",
    "unit": "us",
    "intervals": True,
    "where": {"algorithm": "halve-and-add"},
    "columns": [{"group": "window", "title": str(w), "where": {"window": w}} for w in (3, 4)],
    "rows": [{"title": "halving", "where": {}, "note": "a known difference"}],
}


def test_a_grid_has_grouped_headers_units_intervals_and_notes(ecbench):
    tables = report(ecbench, RECORDS, tables=[GRID])
    for text in (
        r"\multicolumn{4}{c}{$\mu$s}",
        r"\multicolumn{4}{c}{window}",
        "125 & 122--128 & 118",
        "a known difference",
    ):
        assert text in tables
    assert '<th colspan="4">window</th>' in report(ecbench, RECORDS, format_="html", tables=[GRID])
    assert "table-1, in µs" in report(ecbench, RECORDS, format_="table", tables=[GRID])
    compiled(ecbench.folder, [tables])


@pytest.mark.parametrize(
    ("warning", "ratio"), [("no-calm", "disturbed"), ("shared-core", "2.00"), ("cpu-device", "8.00")]
)
def test_the_fastest_rival_is_not_passed_over_for_being_disturbed(ecbench, warning, ratio):
    records = [labelled("ours", 1e5), labelled("slow", 8e5), {**labelled("fast", 2e5), "warnings": [warning]}]
    row = {"title": "ours", "where": {"label": ["slow", "fast"]}, "over": {"label": "ours"}}
    grid = {"kind": "grid", "columns": [{"title": "ratio"}], "rows": [row]}
    assert f"| ours | {ratio} |" in report(ecbench, records, format_="markdown", tables=[grid])


def test_cases_with_one_label_are_told_apart(ecbench):
    records = [
        {**record, "id": str(window), "case": {**record["case"], "window": window}}
        for record, window in zip([labelled("mine")] * 2, (3, 5), strict=True)
    ]
    table = report(ecbench, records, format_="markdown")
    assert all(text in table for text in ("| case | window |", "| mine | 3 |", "| mine | 5 |"))


def test_the_vast_interval_of_two_rounds_fits(ecbench):
    record = labelled("pipelined-double-and-add")
    record["ns_per_op"]["ci95"] = [3.3e-14, 1.1e27]
    compiled(ecbench.folder, [report(ecbench, [record], "--preset", "ieee")], 252)


def test_a_note_with_commas_is_one_footnote(ecbench):
    rows = [{"title": "halving", "where": {}, "note": "first, in (x, y)"}]
    tables = report(ecbench, RECORDS, tables=[{**GRID, "rows": rows}])
    assert r"\textsuperscript{a}\,first, in (x, y)" in tables


def test_a_note_keeps_words_that_are_also_warnings(ecbench):
    note = "no-calm, with carries-ignored"
    grid = {**GRID, "rows": [{"title": "halving", "where": {}, "note": note}]}
    assert rf"\textsuperscript{{a}}\,{note}" in report(ecbench, RECORDS, tables=[grid])
    assert "no-calm:" not in report(ecbench, RECORDS, format_="table", tables=[grid])


def test_the_curves_of_a_wide_table_become_sections(ecbench):
    records = [
        {**record, "id": record["id"] + curve, "case": {**record["case"], "curve": curve}}
        for curve in ("a-curve-with-a-long-name", "B-409")
        for record in (labelled(f"row{i}") for i in range(3))
    ]
    wide, narrow = (report(ecbench, records, print={"width": width}) for width in ("500pt", "270pt"))
    assert (r"\itshape curve: B-409" in wide, r"\itshape curve: B-409" in narrow) == (False, True)
    assert narrow.count(r"\begin{tabular}") == 1
    compiled(ecbench.folder, [narrow], 270)


def test_the_notes_stay_with_the_last_rows(ecbench):
    for count in range(36, 50):
        tables = report(ecbench, [labelled(f"row{i}") for i in range(count)], "--preset", "ieee-wide")
        last = tables.rpartition(r"\begin{table*}")[2]
        assert all(text in last for text in (f"row{count - 1}", "Xeon", "Time per operation"))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"print": {"width": 122}}, "needs a unit"),
        ({"print": {"width": "12,2cm"}}, "expected a number"),
        ({"print": {"width": "1mm"}}, "must be from"),
        ({"print": {"preset": "llncs"}}, 'did you mean "lncs"'),
        ({"print": {"style": "none.mplstyle"}}, "cannot read"),
        ({"tables": [{"label": "a}b"}]}, "label"),
        ({"tables": [{"kind": "operations", "unit": "ms"}]}, 'no "unit"'),
        ({"tables": [{"kind": "threads", "intervals": False}]}, "no intervals"),
        ({"figures": [{"y_range": [5, 1]}]}, "below its end"),
        ({"figures": [{"y_range": [0, 1], "scale": "log"}]}, "above 0"),
        ({"figures": [{"x_range": [0, 1]}]}, 'takes no "x_range"'),
        ({"figures": [{"y": "speedup", "unit": "ms"}]}, 'no "unit"'),
        ({"figures": [{"legend": "above"}]}, 'only with "series"'),
        ({"claims": [{"question": "q", "published": 1, "above": 1, "where": {"batch": 1}}]}, "own"),
    ],
)
def test_a_mistake_is_named_before_anything_is_timed(ecbench, keys, cause):
    error = ecbench("run", ecbench.write([{"algorithm": "ladder"}], **keys), status=2).stderr
    assert (cause in error, bool(re.search(r"e\.json:\d+: ", error))) == (True, True), error
