"""The one sweep of algorithm, option, instruction set and curve. It runs on what `precompile` has made."""

import os
import re
from pathlib import Path

import pytest

NO_COMPILER = {"ECBENCH_CXX": "/nonexistent"}
ONE_ROUTINE = ("crypto-mb", "libsecp256k1", "libsodium", "blst")


def passed_by(done, algorithm):
    return int(re.search(rf"^{algorithm} +(\d+)", done.stdout, re.MULTILINE)[1])


@pytest.mark.parametrize("kind", ["serial", "threaded"])
def test_every_algorithm_option_and_instruction_set_agrees_with_the_reference(ecbench, algorithms, kind):
    names = [name for name in algorithms if (name in ecbench.threaded) == (kind == "threaded")]
    done = ecbench("verify", *names, "--set", "inputs=9", env=NO_COMPILER, timeout=2400)
    assert " 0 failed" in done.stdout
    for name in names:
        assert passed_by(done, name) >= (1 if name in ONE_ROUTINE else 3), name


@pytest.mark.parametrize("name", ["KeyPair.rsp", "PKV.rsp", "KAS_ECC_CDH_PrimitiveTest.txt"])
def test_nists_files(ecbench, algorithms, name):
    if not os.environ.get("ECBENCH_VECTORS"):
        pytest.skip("set ECBENCH_VECTORS to a folder with NIST's CAVP files")
    done = ecbench(
        "verify", *algorithms, "--vectors", Path(os.environ["ECBENCH_VECTORS"]) / name, env=NO_COMPILER
    )
    assert " 0 failed" in done.stdout
    assert "for other curves" not in done.stdout
    assert int(re.search(r"(\d+) results checked", done.stdout)[1]) >= 100
