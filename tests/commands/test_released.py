"""What was written against the first release works as it did then."""

import re
import subprocess


def test_a_script_and_two_plugins(ecbench):
    data = ecbench.root / "tests/data/release-1"
    plugins = [ecbench.build / f"tests/released_{name}.so" for name in ("affine", "power")]
    script = ["bash", data / "commands.sh", ecbench.program, *plugins]
    printed = subprocess.run(script, cwd=ecbench.folder, capture_output=True, text=True, check=True).stdout
    # The advice after an unknown key is for people, and names the keys of today.
    advice = re.compile(r'(unknown key \\"z\\").*')
    assert advice.sub(r"\1", printed) == advice.sub(r"\1", (data / "commands.txt").read_text())
