import json

import pytest


@pytest.fixture
def opencl(ecbench):
    """The binary, on a machine with an OpenCL device."""
    devices = json.loads(ecbench("list", "--json").stdout)["devices"]
    if not any(device["api"] == "opencl" for device in devices):
        pytest.skip("needs an OpenCL device, such as PoCL's")
    return ecbench


@pytest.fixture
def nvrtc(ecbench):
    """The binary, built with the CUDA Toolkit."""
    if not (ecbench.build / "fake-cuda").exists():
        pytest.skip("needs the CUDA Toolkit")
    return ecbench
