"""The Python that draws ends with ecbench, and its own end is named."""

import os
import select
import signal
import subprocess
import sys

import pytest
from test_figures import SAMPLE


def with_drawing(ecbench, action):
    """The environment in which that is all that drawing does."""
    package = ecbench.folder / "plots/ecbench_plots"
    package.mkdir(parents=True)
    (package / "main.py").write_text(f"import os, time\ndef main(arguments):\n    {action}\n")
    return {"ECBENCH_PLOTS": str(package.parent), "ECBENCH_PYTHON": sys.executable}


@pytest.mark.parametrize(("end", "number"), [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT)])
def test_it_ends_with_its_parent_and_prints_no_traceback(ecbench, end, number):
    env = {**os.environ, **with_drawing(ecbench, "print(flush=True); time.sleep(300)")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [ecbench.program, "plot", SAMPLE], env=env, start_new_session=True, **pipes
    ) as parent:
        parent.stdout.readline()
        end(parent.pid, number)
        # The pipe closes only when the child has ended too.
        assert select.select([parent.stdout], [], [], 100)[0]
        assert b"Traceback" not in parent.communicate()[1]


def test_a_killed_child_is_named_and_reproduce_does_not_claim_every_figure(ecbench):
    env = with_drawing(ecbench, "os.kill(os.getpid(), 9)")
    error = ecbench(
        "reproduce", "--experiments", SAMPLE / "papers", "-o", "out", "--quick", env=env, status=1
    ).stderr
    assert ("killed by signal 9" in error, "but not every figure" in error) == (True, True)
