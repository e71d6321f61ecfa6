import json

import pytest

WORD = {"bits": 60, "operation": "mod-mul"}


def tuned(ecbench, name="e-tuned.json"):
    return json.loads((ecbench.folder / name).read_text())


def test_losers_are_dropped_and_the_winner_is_written(ecbench):
    # All but one sleep in every call, so no noise can change the winner.
    cases = [{"algorithm": "faulty", "sleep": [20, 21, 0, 22, 23]}, {"algorithm": "gmp"}]
    file = ecbench.write(
        cases, defaults=WORD, method={"inputs": 1, "repeats": 3}, baseline={"algorithm": "gmp"}
    )
    assert "5, 3, 2" in ecbench("tune", file, ecbench.plugin("faulty")).stdout
    assert tuned(ecbench)["cases"] == [
        {"algorithm": "faulty", **WORD, "sleep": 0},
        {"algorithm": "gmp", **WORD},
    ]
    ecbench("run", "e-tuned.json", "-o", "out", ecbench.plugin("faulty"))
    assert [record["baseline"]["name"] for record in ecbench.records()] == ["gmp", "gmp"]


def test_a_wrong_candidate_cannot_win(ecbench):
    file = ecbench.write([{"algorithm": "faulty", "fault": ["wrong", "crashes", "none"]}], defaults=WORD)
    ecbench("tune", file, ecbench.plugin("faulty"), status=1)
    assert [case["fault"] for case in tuned(ecbench)["cases"]] == ["none"]


def test_each_curve_gets_a_winner_and_an_old_file_is_kept(ecbench):
    (ecbench.folder / "c.json").write_bytes((ecbench.root / "tests/data/curves/K-163.json").read_bytes())
    (ecbench.folder / "sub").mkdir()
    (ecbench.folder / "sub/t.json").write_text("mine")
    file = ecbench.write([{"algorithm": "halve-and-add", "curve": ["B-163", "c.json"], "window": [3, 4, 5]}])
    ecbench("tune", file, "-o", "sub/t.json")
    assert (ecbench.folder / "sub/t.1.json").read_text() == "mine"
    ecbench("run", "sub/t.json", "-o", "out")
    assert [(r["case"]["curve"], r["status"]) for r in ecbench.records()] == [
        ("B-163", "ok"),
        ("K-163", "ok"),
    ]


def test_each_length_of_a_sum_has_its_own_contest(ecbench):
    ecbench(
        "tune", ecbench.write([{"algorithm": ["straus", "pippenger"], "terms": [2, 4], "window": [3, 4]}])
    )
    assert sorted({case["terms"] for case in tuned(ecbench)["cases"]}) == [2, 4]
    only_lengths = ecbench.write([{"algorithm": "straus", "terms": [2, 4]}])
    assert "nothing to tune" in ecbench("tune", only_lengths, status=2).stderr


@pytest.mark.parametrize(
    ("window", "flags", "message"),
    [(3, [], "nothing to tune"), ([3, 4], ["-o", "e.json"], "the experiment itself")],
)
def test_a_senseless_search_is_refused(ecbench, window, flags, message):
    file = ecbench.write([{"algorithm": "halve-and-add", "window": window}])
    assert message in ecbench("tune", file, *flags, status=2).stderr
