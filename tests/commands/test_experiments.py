import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CLEAN = """{
  "method": {"inputs": 2, "repeats": 2},
  "cases": [{"algorithm": "halve-and-add", "curve": "B-163", "window": [3, 4], "label": "größe 𝜆"}]
}"""


def listed(ecbench, content):
    (ecbench.folder / "e.json").write_bytes(content)
    return ecbench("run", "e.json", "--dry-run").stdout.split("; estimated")[0]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", " // note\r").encode(),
        CLEAN.replace("4]", "4,] /* x */").encode(),
        CLEAN.replace("[3, 4]", '[" 3 ", 4.0]').encode(),
        CLEAN.replace("[3, 4]", '{"from": 3, "to": 4}').encode(),
        CLEAN.replace("halve-and-add", "Halve_and_Add").replace("B-163", "SECT163R2").encode(),
    ],
)
def test_files_as_people_write_them(ecbench, content):
    assert listed(ecbench, content) == "B-163  größe 𝜆 window=3\nB-163  größe 𝜆 window=4\n2 cases"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"window"', '"widow"', 'e.json:3: unknown option "widow"; did you mean "window"?'),
        (
            "halve-and-add",
            "halve-and-ad",
            'e.json:3: unknown algorithm "halve-and-ad"; did you mean "halve-and',
        ),
        ("B-163", "B-164", 'unknown curve "B-164". Valid: P-192'),
        ('"method"', '"methods"', 'e.json:2: unknown key "methods"; did you mean "method"?'),
        ('"window": [3, 4]', '"recoding": "wnag"', 'did you mean "wnaf"?'),
        ('"window"', '"split"', '"split" is not an option of halve-and-add'),
        ("[3, 4]", "9", "window must be from 2 to 8"),
        ("[3, 4]", "3.5", "window must be a whole number"),
        ("[3, 4]", "[]", "the list for window is empty"),
        ("[3, 4]", '{"from": 4, "to": 3}', "the range for window is empty"),
        ("[3, 4]", '{"from": 3, "to": 4, "step": 0}', '"step" must be from 1'),
        ('"window": [3, 4]', '"batch": {"from": 1, "to": 99999}, "workers": {"from": 1, "to": 999}', "limit"),
        ('"inputs": 2', '"inputs": 0', "e.json:2: inputs must be from 1"),
        ('"inputs": 2', '"inputs": 2, "inputs": 3', 'e.json:2: the key "inputs" is repeated'),
        ('"curve": "B-163", ', "", "needs a curve"),
        ('"algorithm": "halve-and-add", ', "", 'a case needs an "algorithm"'),
        ("2},", "2}", "e.json:3: not valid JSON"),
        ('"method"', '"format": 3, "method"', "reads formats 1 and 2"),
        ('"method"', '"name": "../up", "method"', "cannot be a folder's"),
        ('"method"', '"baseline": {"algorithm": "ntl"}, "method"', "e.json:2: the baseline matches no case"),
        ('"method"', '"defaults": {"sync": "spun"}, "method"', 'did you mean "spin"?'),
        ('"method"', '"figures": [{"kind": "lines"}], "method"', 'needs an "x"'),
        ('"method"', '"figures": [{"id": "../x"}], "method"', "an id holds"),
        (CLEAN, "", "the file is empty"),
        (CLEAN, "[]", "must be an object"),
    ],
)
def test_a_bad_file_stops_before_anything_is_written(ecbench, old, new, message):
    (ecbench.folder / "e.json").write_text(CLEAN.replace(old, new))
    done = ecbench("run", "e.json", status=2)
    assert message in done.stderr
    assert done.stdout == ""
    assert not (ecbench.folder / "results").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rnu", 'did you mean "run"?'),
        ("run missing.json", "cannot read missing.json"),
        ("run .", "cannot read ."),
        ("run e.json --nonsense", "--nonsense"),
        ("run e.json --set window", "expected KEY=VALUE"),
        ("run e.json --set sync=spin", '"sync" is not an option of halve-and-add'),
        ("run e.json --filter window=8", "no case has window=8"),
        ("run e.json --shard 0/2", "I must be from 1 to 2"),
        ("run e.json -o e.json/x", "cannot create the folder"),
        ("compute ladder", "--curve"),
        ("compute halve-and-add --curve P-256", "binary curve"),
        ("compute ladder --curve B-163,B-233", "one curve"),
        ("report missing", "cannot read missing/results.jsonl"),
        ("report . --format cvs", 'did you mean "csv"?'),
    ],
)
def test_a_bad_command_line_names_the_cause(ecbench, arguments, message):
    (ecbench.folder / "e.json").write_text(CLEAN)
    assert message in ecbench(*arguments.split(), status=2).stderr


def test_axes_multiply_and_defaults_reach_only_algorithms_that_take_them(ecbench):
    experiment = {
        "defaults": {"curve": ["B-163", "B-233"], "coordinates": ["lambda", "kim-kim"]},
        "cases": [
            {"algorithm": ["double-and-add", "halve-and-add"], "recoding": "wnaf", "window": [3, 4, 5]},
            {"algorithm": "double-halve-split", "threads": 2, "split": {"from": 100, "to": 160, "step": 20}},
            {"algorithm": "ladder"},
        ],
    }
    assert listed(ecbench, json.dumps(experiment).encode()).endswith(f"\n{2 * (2 * (6 + 4) + 1)} cases")


def test_a_records_case_can_be_pasted_back(ecbench):
    [record] = ecbench.run([{"algorithm": "pipelined-double-and-add", "recoding": "naf"}])
    assert ecbench.run([record["case"]]) == [record]


@pytest.mark.catalogue
@pytest.mark.parametrize(
    "path",
    [*sorted(ROOT.glob("experiments/**/*.json")), ROOT / "tests/data/format-1/experiment.json"],
    ids=str,
)
def test_every_committed_experiment_expands(ecbench, path):
    # Without devices, or the estimate would compile every kernel.
    assert "estimated time" in ecbench("run", path, "--dry-run", "--quick", env=ecbench.no_devices).stdout
