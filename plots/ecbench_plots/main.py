"""What `ecbench plot` runs."""

import argparse
import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from . import chronogram, scatter, surface
from .bars import Bars
from .lines import Lines
from .look import settings_of
from .metrics import Metric
from .results import ORIGIN_KEYS, PlotError, Record, by_origin, distinct, read_results
from .sheet import Sheet

FORMATS = ("png", "pdf", "svg")
MAX_CASES = 400  # In one figure; more make a picture too tall to store or to read.


def draw(
    spec: Mapping[str, Any], all_records: Sequence[Record], name: str, scaled_down: bool = False
) -> Figure:
    """One entry of an experiment's `figures`."""
    records = [record for record in all_records if record.matches(spec.get("where", {}))]
    kind = spec.get("kind", "bars")
    if kind in ("bars", "chronogram") and len(records) > MAX_CASES:
        raise PlotError(f'{len(records)} cases are past the limit of {MAX_CASES}; choose some with "where"')
    metric = Metric(spec.get("y", "time"), records, spec.get("unit"))
    if not metric.records:
        raise PlotError(
            "no timed case has a baseline"
            if any(r.timed for r in records)
            else "no timed case to draw" + _unknown_origin(spec.get("where", {}), all_records)
        )
    remark = ""
    if any("cpu-device" in record.warnings for record in records):
        remark = f"kernels {'scaled down, ' if scaled_down else ''}on an OpenCL CPU device, not a GPU"
    with settings_of(spec):
        sheet = Sheet(spec, spec.get("title", name), metric.records, remark)
        if kind == "chronogram":
            chronogram.draw(sheet)
        elif kind == "scatter":
            scatter.draw(sheet)
        elif kind == "surface":
            surface.draw(sheet, metric)
        else:
            (Lines if kind == "lines" else Bars)(sheet, metric).draw()
    return sheet.figure


def _unknown_origin(where: Mapping[str, list[Any]], records: Sequence[Record]) -> str:
    for key in ORIGIN_KEYS:
        if key in where and not any(record.matches({key: where[key]}) for record in records):
            known = ", ".join(f'"{name}"' for name in distinct(r.origin_name(key) for r in records) if name)
            return f'; no result is of the {key} "{where[key][0]}", and these are of {known or "none"}'
    return ""


def default_figures(records: Sequence[Record]) -> list[Mapping[str, Any]]:
    has_baseline = any("baseline" in record.data for record in records)
    return [{"id": y, "y": y} for y in (["time", "speedup"] if has_baseline else ["time"])]


def read_formats(text: str) -> list[str]:
    formats = [suffix.strip().lower() for suffix in text.split(",")]
    for suffix in formats:
        if suffix not in FORMATS:
            raise PlotError(f'--format: unknown format "{suffix}"; there are: {", ".join(FORMATS)}')
    return formats


def _crosses_origins(spec: Mapping[str, Any], records: Sequence[Record]) -> bool:
    """Whether it uses a machine, a build or a named device as a key."""
    where = spec.get("where", {})
    placed = [spec.get("x"), *spec.get("series", [])]
    devices = {record.origin_name("device") for record in records}
    return (
        any(key in ("machine", "build") for key in (*where, *placed))
        or not devices.isdisjoint(where.get("device", []))
        or ("device" in placed and any(r.value("device") != r.case.get("device") for r in records))
    )


def _by_origin(
    spec: Mapping[str, Any], records: Sequence[Record]
) -> Iterator[tuple[str, str, Sequence[Record]]]:
    """No figure mixes machines or builds unasked. With several, each has endings for its files and titles."""
    origins = by_origin(records)
    if len(origins) < 2 or _crosses_origins(spec, records):
        yield "", "", records
        return
    names = [own[0].given_names() for own in origins]
    for number, (name, own) in enumerate(zip(names, origins, strict=True), start=1):
        named = name and names.count(name) == 1
        yield f".{number}", f" ({name if named else f'machine or build {number} of {len(origins)}'})", own


def plot_figures(
    records: Sequence[Record], presentation: Mapping[str, Any], folder: Path, formats: Sequence[str]
) -> Iterator[Path]:
    """Writes each figure that has data."""
    name = presentation.get("title") or presentation.get("name") or "results"
    usual = [{**presentation.get("print", {}), **spec} for spec in default_figures(records)]
    for spec in presentation.get("figures") or usual:
        for stem_end, title_end, own in _by_origin(spec, records):
            stem = Path(spec["id"]).name + stem_end
            # On a paper's page, the caption is LaTeX's.
            title = (spec.get("title", "" if "preset" in spec else name) + title_end).strip()
            try:
                figure = draw({**spec, "title": title}, own, name, presentation.get("scaled_down", False))
            except PlotError as error:
                print(f"warning: figure {folder / stem} is left out: {error}", file=sys.stderr)
                continue
            folder.mkdir(parents=True, exist_ok=True)
            with settings_of(spec):
                for suffix in formats:
                    # In one write, so that an interrupt leaves no half of a picture.
                    picture = io.BytesIO()
                    figure.savefig(picture, format=suffix)
                    (folder / f"{stem}.{suffix}").write_bytes(picture.getvalue())
            yield from (folder / f"{stem}.{suffix}" for suffix in formats)


def plot(
    path: Path, output: str, formats: Sequence[str], presentation: Mapping[str, Any] | None = None
) -> None:
    """Prints the path of each figure. Fails if there is none."""
    folder = Path(output) if output else path.parent if path.is_file() else path
    targets = list(plot_figures(*read_results(path, presentation), folder, formats))
    if not targets:
        raise PlotError(f"{path} holds nothing to draw")
    print(*targets, sep="\n")


def reporting_errors(action: Callable[[], None], results: Path) -> int:
    """Returns the exit status."""
    try:
        action()
        return 0
    except BrokenPipeError:
        sys.stderr.close()
        return 0
    except KeyboardInterrupt:
        print("\ninterrupted", file=sys.stderr)
        return 130
    except PlotError as error:
        cause = str(error)
    except OSError as error:
        cause = f"cannot write {error.filename}: {error.strerror}"
    except (KeyError, TypeError) as error:
        cause = f"the results in {results} are damaged: {error!r}"
    print(f"error: {cause}", file=sys.stderr)
    return 2


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="ecbench plot", description="Draws figures from stored results.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", default="")
    parser.add_argument("--formats", default=",".join(FORMATS))
    parser.add_argument(
        "--presentation", type=argparse.FileType(encoding="utf-8"), help="in place of the stored one"
    )
    options = parser.parse_args(arguments)
    presentation = json.load(options.presentation) if options.presentation else None
    return reporting_errors(
        lambda: plot(options.folder, options.output, read_formats(options.formats), presentation),
        options.folder,
    )
