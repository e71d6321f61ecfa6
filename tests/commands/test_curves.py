import json
import os
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FILES = {
    p.stem: p for d in ("tests/data/curves", "examples/curves") for p in sorted((ROOT / d).glob("*.json"))
}


def described(name, /, **changes):
    curve = {**json.loads(FILES[name].read_text()), **changes}
    return {key: value for key, value in curve.items() if value is not None}


@pytest.mark.parametrize("algorithm", ["double-and-add", "ladder", "lane-ladder", "batch-window"])
def test_every_multiple_on_a_small_curve(ecbench, algorithm):
    curve = described("toy-1019")
    p, g = curve["p"], (curve["gx"], curve["gy"])
    points = [g]
    for _ in range(curve["order"] - 2):
        x, y = points[-1]
        slope = (
            (3 * x * x + curve["a"]) * pow(2 * y, -1, p) if x == g[0] else (y - g[1]) * pow(x - g[0], -1, p)
        )
        following = (slope * slope - x - g[0]) % p
        points.append((following, (slope * (x - following) - y) % p))
    lines = [{"k": k} for k in range(1, curve["order"] + 1)]
    window = ["--set", "window=3"] if algorithm == "batch-window" else []
    answers = ecbench.compute(lines, algorithm, *window, "--curve", FILES["toy-1019"])
    assert answers == [*({"x": hex(x), "y": hex(y)} for x, y in points), {"infinity": True}]


def test_nists_files_on_koblitz_curves(ecbench):
    if not os.environ.get("ECBENCH_VECTORS"):
        pytest.skip("set ECBENCH_VECTORS to a folder with NIST's CAVP files")
    for name in ("KeyPair.rsp", "PKV.rsp", "KAS_ECC_CDH_PrimitiveTest.txt"):
        flags = [
            "--curve",
            f"{FILES['K-163']},{FILES['K-233']}",
            "--set",
            "isa=auto",
            "--set",
            "encoding=auto",
            "--operation=scalar-mul,x-only-mul",
        ]
        done = ecbench("verify", "ladder", *flags, "--vectors", Path(os.environ["ECBENCH_VECTORS"]) / name)
        assert re.search(r"^ladder +4 +[1-9]", done.stdout, re.MULTILINE)


def test_a_curve_is_found_beside_the_experiment_and_kept_in_the_record(ecbench):
    folder = ecbench.folder / "größe"
    folder.mkdir()
    curve = described("secp256k1", name=None, cofactor=None, form=None, a=0.0, b=" 7 ")
    (folder / "own.json").write_bytes(json.dumps(curve).encode("utf-16"))
    cases = [{"algorithm": ["ladder", "openssl", "halve-and-add"], "curve": "own.json"}]
    (ecbench.folder / ecbench.write(cases)).rename(folder / "e.json")
    ecbench("run", "größe/e.json", "-o", "out")
    ours, peer, halving = ecbench.records()
    assert (ours["status"], ours["case"]["curve"], peer["status"]) == ("ok", "own", "ok")
    assert ours["curve_parameters"]["gx"] == curve["gx"]
    assert "binary curve" in halving["reason"]

    (folder / "own.json").write_text(json.dumps(described("brainpoolP256r1", name=None)))
    assert 'another curve named "own"' in ecbench("run", "größe/e.json", "-o", "out", status=2).stderr


@pytest.mark.parametrize(
    ("algorithm", "name", "cause"),
    [
        ("halve-and-add", "K-233", "cofactor"),
        ("halve-and-add", "c2pnb176v1", "odd"),
        ("lane-jacobian", "secp256k1", "P-192"),
        ("ladder", "toy-quartic", "quartic"),
    ],
)
def test_an_algorithm_that_does_not_apply_says_why(ecbench, algorithm, name, cause):
    assert cause in ecbench("compute", algorithm, "--curve", FILES[name], status=2).stderr


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("toy-1019", {"p": 1017}, "c.json:5: p is not a prime"),
        ("toy-1019", {"p": hex(2**607 - 1)}, "limit of 576"),
        ("toy-1019", {"gx": 1019}, "gx is out of range"),
        ("toy-1019", {"a": -3, "b": 2}, "singular"),
        ("toy-1019", {"gy": 1}, "not on the curve"),
        ("toy-1019", {"order": 1011}, "not an odd prime"),
        ("toy-1019", {"order": 1009}, "does not have that order"),
        ("toy-1019", {"cofactor": 2}, "is the cofactor 1?"),
        ("toy-1019", {"gx": None}, 'lacks "gx"'),
        ("toy-1019", {"ordre": 1}, 'did you mean "order"?'),
        ("toy-1019", {"name": "p256"}, "belongs to the built-in P-256"),
        ("toy-binary", {"poly": [11, 1, 0]}, "not irreducible"),
        ("toy-binary", {"poly": [11, 3, 2, 0]}, "trinomial or a pentanomial"),
        ("toy-binary", {"poly": [577, 25, 0]}, "from 0 to 571"),
        ("toy-binary", {"b": 0}, "singular"),
        ("toy-binary", {"p": 7}, 'takes no "p"'),
    ],
)
def test_bad_parameters_are_named(ecbench, name, changes, message):
    (ecbench.folder / "c.json").write_text(json.dumps(described(name, **changes), indent=1))
    assert message in ecbench("bench", "ladder", "--curve", "c.json", status=2).stderr
