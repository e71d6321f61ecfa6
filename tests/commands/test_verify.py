import os
import re
from pathlib import Path

import pytest

GX = "3f0eba16286a2d57ea0991168d4994637e8343e36"
GY = "0d51fbc6c71a0094fa2cdd545b11c5c0c797324f1"


@pytest.mark.parametrize(("name", "powers"), [("RSADPComponent800_56B.txt", 80), ("RSASP1.fax", 30)])
def test_nists_rsa_files(ecbench, name, powers):
    if not os.environ.get("ECBENCH_VECTORS"):
        pytest.skip("set ECBENCH_VECTORS to a folder with NIST's CAVP files")
    names = ["montgomery", "classic", "barrett", "batch-montgomery", "wide-montgomery", "kary-split"]
    names = names[:1] if ecbench.sanitized else names
    fixed = ["isa=auto", "window=auto", "exponentiation=auto", "method=auto"]
    fixed += [] if ecbench.sanitized else ["parts=2", "threads=1"]
    flags = [word for assignment in fixed for word in ("--set", assignment)]
    flags += ["--operation", "mod-exp"]
    done = ecbench("verify", *names, *flags, "--vectors", Path(os.environ["ECBENCH_VECTORS"]) / name)
    assert "meant to fail" in done.stdout
    for algorithm in names:
        cases, results = re.search(rf"^{algorithm} +(\d+) +(\d+)", done.stdout, re.MULTILINE).groups()
        assert int(results) == powers * int(cases) > 0


@pytest.mark.parametrize(
    ("entry", "status", "message"),
    [
        ("COUNT = 0\n\nn = 37\ne = 3\nd = 1b\nc = 8\nResult = Pass\nk = 2\n\nc^d = 2\nd = \nd", 0, ""),
        ("n = 37\ne = 3\nd = 1b\nEM = 8\nS = 2", 0, ""),
        ("n = 37\ne = 3\nd = 1b\nEM = 8\nS = 3", 1, "disagrees with v.rsp:3"),
        ("n = 37\ne = 3\nd = 1b\nEM = 38\nS = FAIL", 1, "nothing was checked"),
        ("n = 37\ne = 3\nd = 1b\nc = 8\nResult = Fail", 2, "below the modulus"),
        ("n = 38\ne = 3\nd = 1b\nEM = 8\nS = 2", 2, "v.rsp:3: the modulus is even"),
        ("n = 37\ne = 3\nEM = 8\nS = 2", 2, "the entry lacks d"),
    ],
)
def test_rsa_entries_are_judged(ecbench, entry, status, message):
    (ecbench.folder / "v.rsp").write_text(f"[mod = 6]\n\n{entry}\n")
    assert message in ecbench("verify", "barrett", "--vectors", "v.rsp", status=status).stderr


@pytest.mark.parametrize(
    ("entry", "status", "message"),
    [
        (f"d = 1\nQx = {GX}\nQy = {GY}", 0, ""),
        (f"d = 2\nQx = {GX}\nQy = {GY}", 1, "disagrees with v.rsp:3"),
        (f"Qx = {GX}\nQy = {GY}\nResult = P (0 )", 0, ""),
        (f"Qx = {GX}\nQy = {GY}\nResult = F (2 - Point not on curve)", 1, "the file rejects"),
        (f"Qx = {GX}\nQy = 1\nResult = P (0 )", 1, "the file accepts"),
        (f"d = 1\nQx = {GX}", 2, "v.rsp:3: the entry lacks Qy"),
        (f"d = xyz\nQx = {GX}\nQy = {GY}", 2, "not an integer"),
        ("", 2, "holds no test vectors"),
    ],
)
def test_vector_files_are_judged(ecbench, entry, status, message):
    (ecbench.folder / "v.rsp").write_text(f"[B-163]\n\n{entry}\n")
    assert message in ecbench("verify", "ladder", "--vectors", "v.rsp", status=status).stderr


def test_checking_nothing_is_a_failure(ecbench):
    assert "nothing was checked" in ecbench("verify", "halve-and-add", "--curve", "P-256", status=1).stderr


def test_a_planted_fault_is_found(planted):
    assert "is wrong" in planted("verify", "flips-a-bit", "--curve", "B-163", status=1).stderr


def test_a_call_of_one_is_checked_unless_another_batch_is_set(planted):
    flags = ["verify", "wrong-alone", "--curve", "B-163", "--set", "isa=auto", "--set", "encoding=auto"]
    assert "is wrong" in planted(*flags, status=1).stderr
    assert "is wrong" in planted(*flags, "--set", "batch=1", status=1).stderr
    planted(*flags, "--set", "batch=1000")


def passed(done):
    return int(re.search(r"cases: (\d+) passed", done.stdout)[1])


def test_options_that_select_code_are_crossed(ecbench):
    ladder = ["verify", "lane-ladder", "--curve", "P-192", "--operation", "scalar-mul", "--set", "inputs=1"]
    assert passed(ecbench(*ladder)) == 7 * passed(ecbench(*ladder, "--set", "lanes=8"))
