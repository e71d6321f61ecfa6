"""What `ecbench plot` runs."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from . import bars, chronogram, lines, style
from .metrics import Metric
from .results import PlotError, Record, read_presentation, read_records

FORMATS = ("png", "pdf", "svg")
MAX_CASES = 400  # In one figure; more make a picture too tall to store or to read.


def draw(spec: Mapping[str, Any], all_records: Sequence[Record], name: str) -> Figure:
    """One entry of an experiment's `figures`."""
    records = [record for record in all_records if record.matches(spec.get("where", {}))]
    title = spec.get("title", name)
    kind = spec.get("kind", "bars")
    if kind != "lines" and len(records) > MAX_CASES:
        raise PlotError(f'{len(records)} cases are past the limit of {MAX_CASES}; choose some with "where"')
    if kind == "chronogram":
        return chronogram.draw(title, records)
    metric = Metric(spec.get("y", "time"), records)
    if not metric.records:
        raise PlotError(
            "no timed case has a baseline" if any(r.timed for r in records) else "no timed case to draw"
        )
    log = spec.get("scale") == "log"
    return lines.draw(title, metric, spec["x"], log) if kind == "lines" else bars.draw(title, metric, log)


def default_figures(records: Sequence[Record]) -> list[Mapping[str, Any]]:
    has_baseline = any("baseline" in record.data for record in records)
    return [{"id": y, "y": y} for y in (["time", "speedup"] if has_baseline else ["time"])]


def plot(path: Path, output: Path | None, formats: Sequence[str]) -> None:
    """Writes each figure that has data, and prints its path. Fails if none has."""
    for suffix in formats:
        if suffix not in FORMATS:
            raise PlotError(f'--format: unknown format "{suffix}"; there are: {", ".join(FORMATS)}')
    file = path if path.is_file() else path / "results.jsonl"
    records = read_records(file)
    presentation = read_presentation(file.parent)
    folder = output or file.parent
    drawn = False
    for spec in presentation.get("figures") or default_figures(records):
        with matplotlib.rc_context(style.SETTINGS):
            try:
                figure = draw(spec, records, presentation.get("name") or "results")
            except PlotError as error:
                print(f"warning: figure {spec['id']} is left out: {error}", file=sys.stderr)
                continue
            for suffix in formats:
                target = folder / f"{Path(spec['id']).name}.{suffix}"
                try:
                    folder.mkdir(parents=True, exist_ok=True)
                    figure.savefig(target)
                except OSError as error:
                    raise PlotError(f"cannot write {target}: {error.strerror}") from error
                print(target)
            drawn = True
    if not drawn:
        raise PlotError(f"{file} holds nothing to draw")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="ecbench-plots", description="Draws figures from stored results.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", default="")
    parser.add_argument("--formats", default=",".join(FORMATS))
    options = parser.parse_args(arguments)
    formats = [suffix.strip().lower() for suffix in options.formats.split(",")]
    try:
        plot(options.folder, Path(options.output) if options.output else None, formats)
    except PlotError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except (KeyError, TypeError) as error:
        print(f"error: the results in {options.folder} are damaged: {error!r}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        sys.stderr.close()
    return 0
