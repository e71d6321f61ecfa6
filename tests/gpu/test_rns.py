"""What only the algorithms in residue numbers have. test_opencl.py checks them with the other kernels."""

import math
import random

import pytest

ONCE = {"inputs": 1, "repeats": 1}
OPENCL = ["--set", "device=opencl"]


def powers(opencl, triples, *settings, status=0):
    lines = [{"base": hex(a), "exponent": hex(e), "modulus": hex(m)} for a, e, m in triples]
    flags = [word for setting in settings for word in ("--set", setting)]
    return opencl.compute(lines, "gpu-rns", *OPENCL, *flags, status=status)


def test_the_plan_and_the_shares_are_recorded_and_reported(opencl):
    case = {"algorithm": "gpu-rns-ladder", "curve": "P-224", "channel_bits": 16, "device": "opencl"}
    (record,) = opencl.run([case], method=ONCE, tables=[{"id": "plans", "kind": "rns"}])
    plan = record["rns"]
    assert (plan["channels"], plan["q"], plan["product_folds"]) == (15, 5, 2)
    moduli = plan["first_base"] + plan["second_base"]
    assert (len(moduli), math.lcm(*moduli), 2**16 - min(moduli)) == (30, math.prod(moduli), plan["largest_c"])
    assert {type(plan["conversion_share"]), type(plan["recovery_share"])} == {float}
    assert "conversions (%)" in opencl("report", "out").stdout


def test_moduli_that_share_factors_with_the_bases_run_beside_others(opencl):
    case = {"algorithm": "gpu-rns", "bits": 256, "device": "opencl"}
    (record,) = opencl.run([case], method=ONCE, defaults={})
    first, second = record["rns"]["first_base"], record["rns"]["second_base"]
    moduli = [math.prod(first[:8]), 2**255 - 19, math.prod(second[:8]), first[-1] * (2**200 + 1), first[0]]
    triples = [(m - 2, 2**70 + m, m) for m in moduli]
    answers = powers(opencl, triples, "batch=8")
    assert [int(answer["result"], 16) for answer in answers] == [pow(*triple) for triple in triples]


@pytest.mark.parametrize(
    "settings",
    [
        ["channel_bits=16", "second_extension=reciprocal", "loop=host"],
        ["channel_bits=16", "first_extension=mrs", "second_extension=shenoy"],
        ["first_extension=mrs", "second_extension=mrs"],
    ],
)
def test_the_longest_moduli(opencl, settings):
    m = random.Random(1).getrandbits(4096) | 2**4095 | 1
    triples = [(m - 1, 3, m), (m // 3, 65537, m), (2**4096 - 2, 5, 2**4096 - 1)]
    answers = powers(opencl, triples, *settings)
    assert [int(answer["result"], 16) for answer in answers] == [pow(*triple) for triple in triples]


def test_a_bound_that_fails_is_named_and_the_other_lines_are_answered(opencl):
    settings = ["channel_bits=16", "second_extension=kawamura"]
    refusal, answer = powers(opencl, [(2, 3, 2**2048 - 1), (2, 10, 1001)], *settings, status=1)
    assert refusal["error"].startswith("line 1: Kawamura's extension needs n·(ε + δ) < 1")
    assert answer == {"result": "0x17"}

    ladder = {"algorithm": "gpu-rns-ladder", "curve": "P-521", "type": 1, "channel_bits": 16}
    cases = [
        {**ladder, "extension": "kawamura"},
        {**ladder, "mu": "constant"},
        {**ladder, "mu": "shared", "ops_per_block": 99},
    ]
    records = opencl.run(cases, method=ONCE, defaults={"device": "opencl"}, status=1)
    for cause, record in zip(["n·(ε + δ) < 1", "constant memory", "in a block"], records, strict=True):
        assert (record["status"], cause in record["reason"]) == ("skipped", True), record
