"""Colours, panels and captions that every figure shares."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from .results import Record, distinct

# Okabe and Ito's colours, which stay apart under each kind of colour blindness.
BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE, YELLOW, BLACK = COLOURS = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#56B4E9",
    "#CC79A7",
    "#F0E442",
    "#000000",
)
GREY = "#999999"

SETTINGS: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#dddddd",
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "savefig.dpi": 170,
    "svg.hashsalt": "ecbench",
    "text.usetex": False,
}

WIDTH = 7.0
DOUBTFUL = ("cpu-device", "oversubscribed", "shared-core", "cpu-quota", "debug-build", "idle-lanes")


def literal(text: str, width: int = 0) -> str:
    """Keeps matplotlib from reading a user's text as mathematics. Wraps it to `width` characters."""
    line = " ".join(text.split())
    return (textwrap.fill(line, width) if width else line).replace("$", r"\$")


def doubts(record: Record) -> list[str]:
    """The warnings that make a time unfit to quote."""
    return [warning for warning in record.warnings if warning in DOUBTFUL]


def group(records: Iterable[Record], key: Callable[[Record], str]) -> dict[str, list[Record]]:
    groups: dict[str, list[Record]] = {}
    for record in records:
        groups.setdefault(key(record), []).append(record)
    return groups


def panels_of(records: Sequence[Record], without: Sequence[str] = ()) -> dict[str, list[Record]]:
    """One panel for each workload. Runs with another seed or method get their own."""
    if len(distinct(r.method() for r in records)) == 1:
        return group(records, lambda r: r.workload(without))
    return group(records, lambda r: f"{r.workload(without)} ({r.method()})")


def use_log_scale(axis: Axis) -> None:
    """Plain numbers on an axis that has been made logarithmic."""
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 1000 else (1,)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())


def new_figure(
    title: str, heights: Sequence[float], records: Sequence[Record], note: str
) -> tuple[Figure, list[Axes]]:
    """Panels of the given heights in inches, one above another, over a caption that names the machine."""
    origins = distinct(_origin(record) for record in records)
    methods = distinct(record.method() for record in records)
    caption = literal(" ".join([note, *origins, f"{'; '.join(methods).capitalize()}."]), 125)
    heading = literal(title, 75)
    margins = 0.14 * (caption.count("\n") + 1) + 0.22 * (heading.count("\n") + 1) + 0.2
    figure = Figure(figsize=(WIDTH, sum(heights) + margins), constrained_layout=True)
    grid = figure.add_gridspec(len(heights), 1, height_ratios=list(heights))
    figure.suptitle(heading, fontsize=11)
    figure.supxlabel(caption, x=0.01, horizontalalignment="left", fontsize=7, color="#444444")
    return figure, [figure.add_subplot(grid[row]) for row in range(len(heights))]


def _origin(record: Record) -> str:
    machine, build = record.data.get("machine", {}), record.data.get("build", {})
    cores = f"{machine.get('cores')} core{'' if machine.get('cores') == 1 else 's'}"
    virtual = ", virtual" if machine.get("virtual") else ""
    version = f"ecbench {build.get('version')}, {build.get('compiler')}"
    return f"{machine.get('processor')}, {cores}{virtual}; {version}."
