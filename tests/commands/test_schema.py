import json
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "schema/experiment.schema.json").read_text()
VALIDATOR = jsonschema.Draft7Validator(json.loads(TEXT))


def test_the_committed_schema_is_the_one_that_the_descriptions_give(ecbench):
    VALIDATOR.check_schema(VALIDATOR.schema)
    assert ecbench("schema").stdout == TEXT, "run: ecbench schema > schema/experiment.schema.json"
    assert "my-power" in ecbench("schema", ecbench.plugin("power")).stdout


def test_every_committed_experiment_is_valid():
    for path in ROOT.glob("experiments/**/*.json"):
        assert [error.message for error in VALIDATOR.iter_errors(json.loads(path.read_text()))] == [], path


@pytest.mark.parametrize(
    "change",
    [{"algorithm": "nothing"}, {"widow": 3}, {"window": 99}, {"split": 9}, {"batch": 1.5}, {"recoding": "x"}],
)
def test_a_mistake_is_not_valid(change):
    case = {"algorithm": "double-and-add", "curve": "B-163", "window": {"from": 3, "to": 5}}
    assert VALIDATOR.is_valid({"cases": [case]})
    assert not VALIDATOR.is_valid({"cases": [{**case, **change}]})
