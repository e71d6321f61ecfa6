"""A little of the sweep in tests/sweep, for the quick tests and the sanitizers."""

import json

import pytest

FASTEST = ["--set", "isa=auto", "--set", "encoding=auto", "--set", "inputs=2"]


@pytest.mark.parametrize("curve", ["B-163", "P-192", "secp256k1", "Curve25519"])
def test_every_algorithm_and_option_on_the_fastest_instructions(ecbench, curve):
    listing = json.loads(ecbench("list", "--json").stdout)["algorithms"]
    names = [a["name"] for a in listing if a["available"] and "device" not in a["options"]]
    assert " 0 failed" in ecbench("verify", *names, "--curve", curve, *FASTEST).stdout


def test_every_modular_algorithm_and_instruction_set(ecbench):
    flags = ["--bits", "520", "--set", "inputs=1", "--set", "window=auto"]
    assert " 0 failed" in ecbench("verify", *flags, env=ecbench.no_devices).stdout
