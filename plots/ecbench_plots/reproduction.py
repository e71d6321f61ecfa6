"""Draws the figures of every item in a folder that `ecbench reproduce` has filled."""

import json
from collections.abc import Sequence
from pathlib import Path

from .main import plot_figures, read_formats, reporting_errors
from .results import read_results


def main(arguments: Sequence[str]) -> int:
    folder, output, formats, jobs = arguments

    def plot_all() -> None:
        for job in json.loads(jobs):
            records, presentation = read_results(Path(folder, job["item"]))
            target = Path(output, job["item"]).parent
            figures = [
                {**spec, "id": stem} for spec, stem in zip(presentation["figures"], job["stems"], strict=True)
            ]
            for name in job["stems"]:  # One that can no longer be drawn must not stay from an earlier run.
                for suffix in read_formats(formats):
                    (target / f"{name}.{suffix}").unlink(missing_ok=True)
            list(plot_figures(records, {**presentation, "figures": figures}, target, read_formats(formats)))

    return reporting_errors(plot_all, Path(folder))
