"""Checks object files that were built for a wider instruction set than the baseline."""

import re
import subprocess
import sys
from pathlib import Path

IN_FOUR_LANES = r"__vector\(8\)|new_lane_ladder|new_batch|kOnLaneSteps"


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def faults(path):
    backend = next(part for part in Path(path).parts if part.endswith(".dir")).split(".")[1]
    for line in output("nm", "--demangle", "--defined-only", path).splitlines():
        _, kind, name = line.split(" ", 2)
        if kind in "TW" and f"{backend}::" not in name:
            yield f"other files could be linked to its copy of {name}"
        if "GLOBAL__sub_I" in name:
            yield "it runs a static initialiser, on every processor"
    for function in output("objdump", "--disassemble", "--demangle", path).split("\n\n"):
        name = function.partition("\n")[0]
        if backend != "ifma" and "%zmm" in function and not re.search(IN_FOUR_LANES, name):
            yield f"512-bit registers lower the clock of some processors, and are used in {name}"


if __name__ == "__main__":
    found = [f"{path}: {fault}" for path in sys.argv[1:] for fault in faults(path)]
    print("\n".join(found) or f"{len(sys.argv) - 1} object files are isolated")
    sys.exit(1 if found or len(sys.argv) < 2 else 0)
