"""Colours, panels and captions that every figure shares."""

import math
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from matplotlib.artist import Artist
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
LINE_COLOURS = [colour for colour in COLOURS if colour != YELLOW]  # Too pale for a line.
MARKERS = "os^Dv"
DASHES = ("-", "--", "-.")
GREY = "#999999"

SETTINGS: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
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

WIDTH = 4.3  # Inches. At a column's 3.4, the smallest labels still have 6 points.
# Idle lanes leave a time true of its batch, so a claim may use it. In a figure it would pass for the best.
DOUBTFUL = (
    "cpu-device",
    "oversubscribed",
    "shared-core",
    "no-calm",
    "cpu-quota",
    "debug-build",
    "idle-lanes",
)


def literal(text: str, width: int = 0) -> str:
    """Keeps matplotlib from reading a user's text as mathematics. Wraps it to `width` characters."""
    line = " ".join(text.split())
    return (textwrap.fill(line, width) if width else line).replace("$", r"\$")


def doubts(record: Record) -> list[str]:
    """The warnings that make a time unfit to quote."""
    of_ratio = ["no-calm"] if record.data.get("baseline", {}).get("no_calm") else []
    return distinct([*(warning for warning in record.warnings if warning in DOUBTFUL), *of_ratio])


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


def line_style(index: int) -> dict[str, Any]:
    return {
        "color": LINE_COLOURS[index % len(LINE_COLOURS)],
        "marker": MARKERS[index % len(MARKERS)],
        "markersize": 3.5,
        "linestyle": DASHES[index // len(LINE_COLOURS) % len(DASHES)],
        "linewidth": 1.2,
    }


class Legend:
    """Names series in a panel of its own, where it covers nothing."""

    def __init__(self, names: Sequence[str]) -> None:
        self._labels = [literal(name, 48) for name in names]
        self._columns = 2 if max(map(len, self._labels)) <= 25 else 1
        lines = sum(label.count("\n") + 1 for label in self._labels)
        self.height = 0.1 + 0.18 * math.ceil(lines / self._columns)

    def draw(self, axes: Axes, handles: Sequence[Artist]) -> None:
        axes.axis("off")
        # A legend would drop a label that starts with an underscore, so the texts go in afterwards.
        legend = axes.legend(
            handles,
            ["-"] * len(handles),
            loc="upper left",
            ncol=self._columns,
            fontsize=8,
            borderaxespad=0,
            borderpad=0,
        )
        legend.set_in_layout(False)
        for text, label in zip(legend.get_texts(), self._labels, strict=True):
            text.set_text(label)


def _tick_text(value: float, _: int) -> str:
    size, prefix = next(((s, p) for s, p in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if value >= s), (1, ""))
    return f"{value / size:.10g}{prefix}"


def shorten_ticks(axis: Axis) -> None:
    """On a linear axis, keeps long numbers apart and the exponent out of its corner."""
    if axis.get_view_interval()[1] >= 10_000:
        axis.set_major_formatter(FuncFormatter(_tick_text))


def use_log_scale(axis: Axis) -> None:
    """Plain numbers on an axis that has been made logarithmic."""
    low, high = axis.get_view_interval()
    steps = (
        (1, 1.5, 2, 3, 5, 7)
        if high / low < 6
        else (1, 2, 5)
        if high / low < 40
        else (1, 3)
        if high / low < 300
        else (1,)
    )
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter(FuncFormatter(_tick_text))
    axis.set_minor_formatter(NullFormatter())


def new_figure(
    title: str, heights: Sequence[float], records: Sequence[Record], note: str, projection: str | None = None
) -> tuple[Figure, list[Axes]]:
    """Panels of the given heights in inches, one above another, over a caption that names the machine."""
    origins = distinct(_origin(record) for record in records)
    methods = distinct(record.method() for record in records)
    devices = distinct(f"Device: {r.data['device']['name']}." for r in records if "device" in r.data)
    generic = distinct(r.case["curve"] for r in records if "generic-code" in r.warnings)
    code = [f"ecbench has no tuned code for {', '.join(generic)}."] if generic else []
    caption = literal(" ".join([note, *code, *origins, *devices, f"{'; '.join(methods).capitalize()}."]), 78)
    heading = literal(title, 54)
    margins = 0.12 * (caption.count("\n") + 1) + 0.18 * (heading.count("\n") + 1) + 0.2
    figure = Figure(figsize=(WIDTH, sum(heights) + margins), constrained_layout=True)
    grid = figure.add_gridspec(len(heights), 1, height_ratios=list(heights))
    figure.suptitle(heading, fontsize=10)
    figure.supxlabel(caption, x=0.01, horizontalalignment="left", fontsize=7, color="#444444")
    return figure, [figure.add_subplot(grid[row], projection=projection) for row in range(len(heights))]


def _origin(record: Record) -> str:
    machine, build = record.data.get("machine", {}), record.data.get("build", {})
    cores = f"{machine.get('cores')} core{'' if machine.get('cores') == 1 else 's'}"
    virtual = ", virtual" if machine.get("virtual") else ""
    version = f"ecbench {build.get('version')}, {build.get('compiler')}"
    return f"{machine.get('processor')}, {cores}{virtual}; {version}."
