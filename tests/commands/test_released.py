"""What was written against the first release works as it did then."""

import re
import subprocess


def test_a_script_and_its_results(ecbench):
    data = ecbench.root / "tests/data/release-1"
    plugins = [ecbench.build / f"tests/{name}.so" for name in ("affine", "power")]
    script = ["bash", data / "commands.sh", ecbench.program, *plugins]
    printed = subprocess.run(script, cwd=ecbench.folder, capture_output=True, text=True, check=True).stdout
    printed = printed.replace(" module_compiler", "")  # A field that records have gained.
    # The advice after an unknown key is for people, and names the keys of today.
    advice = re.compile(r'(unknown key \\"z\\").*')
    old, new = (advice.sub(r"\1", text) for text in ((data / "commands.txt").read_text(), printed))
    # The LaTeX is laid out anew, with the same figures.
    latex = re.compile(r"\\begin\{table\}.*\\end\{table\}", re.DOTALL)
    assert latex.sub("", new) == latex.sub("", old)
    old_figures, new_figures = (
        set(re.findall(r"\d+(?:\.\d+)?", latex.search(text)[0].replace("\\,", ""))) for text in (old, new)
    )
    assert old_figures <= new_figures
