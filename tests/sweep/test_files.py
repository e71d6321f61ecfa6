"""Curves from files, among them one for each shape of field that the catalogue lacks."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# The others have the parameters of a curve of the catalogue.
FILES = [p for p in sorted((ROOT / "tests/data/curves").glob("*.json")) if not p.stem.startswith("K-")]
FILES.append(ROOT / "examples/curves/sect239k1.json")
SEQUENTIAL = [
    "double-and-add",
    "halve-and-add",
    "ladder",
    "lane-ladder",
    "batch-window",
    "openssl",
    "gmp",
    "ntl",
]
OTHERS = ["pipelined-double-and-add", "pipelined-halve-and-add", "double-halve-split", "point-arithmetic"]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_algorithms_agree_with_the_reference(ecbench, file):
    wide = file.stem in ("prime-576", "c2tnb359v1")
    names = SEQUENTIAL if wide else [*SEQUENTIAL, *OTHERS, "field-arithmetic"]
    fixed = ["--set", "window=auto"] if wide else []
    done = ecbench("verify", *names, *fixed, "--set", "inputs=2", "--curve", file)
    assert int(re.search(r"(\d+) results checked; cases: \d+ passed, 0 failed", done.stdout)[1]) > 100
