import json

import pytest


@pytest.fixture
def algorithms(ecbench):
    """Those that run on this processor. The kernels have tests of their own."""
    listing = json.loads(ecbench("list", "--json").stdout)["algorithms"]
    return [a["name"] for a in listing if a["available"] and "device" not in a["options"]]
