"""What `ecbench plot` runs. The program has chosen the records of each figure, and stores the pictures."""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from . import chronogram, scatter, surface
from .bars import Bars
from .lines import Lines
from .look import settings_of
from .metrics import Metric
from .results import PlotError, Record
from .sheet import Sheet

MAX_CASES = 400  # In one figure; more make a picture too tall to store or to read.


def draw(spec: Mapping[str, Any], records: Sequence[Record]) -> Figure:
    """One entry of an experiment's `figures`."""
    kind = spec.get("kind", "bars")
    if kind in ("bars", "chronogram") and len(records) > MAX_CASES:
        raise PlotError(f'{len(records)} cases are past the limit of {MAX_CASES}; choose some with "where"')
    metric = Metric(spec.get("y", "time"), records, spec.get("unit"))
    if not metric.records:
        raise PlotError("no timed case has a ratio to a baseline" if records else "no timed case to draw")
    remark = ""
    if any("cpu-device" in record.warnings for record in records):
        remark = (
            f"kernels {'scaled down, ' if spec.get('scaled_down') else ''}on an OpenCL CPU device, not a GPU"
        )
    with settings_of(spec):
        sheet = Sheet(spec, spec.get("title", ""), metric.records, remark)
        if kind == "chronogram":
            chronogram.draw(sheet)
        elif kind == "scatter":
            scatter.draw(sheet)
        elif kind == "surface":
            surface.draw(sheet, metric)
        else:
            (Lines if kind == "lines" else Bars)(sheet, metric).draw()
    return sheet.figure


def main(arguments: Sequence[str]) -> int:
    """Standard input has the list of the figures. Each goes into the folder, under its number there."""
    folder, formats = arguments
    for number, job in enumerate(json.load(sys.stdin)):
        try:
            figure = draw(job["spec"], [Record(data) for data in job["records"]])
            with settings_of(job["spec"]):
                for suffix in formats.split(","):
                    figure.savefig(Path(folder, f"{number}.{suffix}"))
        except PlotError as error:
            causes = "; ".join(filter(None, [str(error), job["unknown"]]))
            print(f"warning: figure {job['path']} is left out: {causes}", file=sys.stderr)
        except (KeyError, TypeError, OSError) as error:
            print(f"error: cannot draw {job['path']}: {error!r}", file=sys.stderr)
            return 2
    return 0
