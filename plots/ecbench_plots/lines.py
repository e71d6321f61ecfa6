"""A metric against one key of the cases, with a line for each combination of the others."""

from collections.abc import Sequence
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from . import style
from .metrics import Metric
from .results import PlotError, Record, distinct

COLOURS = [colour for colour in style.COLOURS if colour != style.YELLOW]  # Too pale for a line.
MARKERS = "os^Dv"
DASHES = ("-", "--", "-.")


def draw(title: str, metric: Metric, x: str, log: bool) -> Figure:
    if all(record.case.get(x) is None for record in metric.records):
        raise PlotError(f"no timed case has a value for {x}")
    panels = style.panels_of(metric.records, without=[x])
    series = distinct(record.name(without=[x]) for record in metric.records)
    note = f"Medians with 95% confidence intervals. {metric.direction()}"
    if any(record.case.get(x) is None for record in metric.records):
        note += f" Dotted lines are cases without a {x}."
    if doubts := distinct(doubt for record in metric.records for doubt in style.doubts(record)):
        note += f" Ringed points carry a warning: {', '.join(doubts)}."
    heights = [max(2.6, 0.8 + 0.3 * len(series))] * len(panels)
    figure, axes = style.new_figure(title, heights, metric.records, note)
    for panel, (name, records) in zip(axes, panels.items(), strict=True):
        _draw_panel(panel, records, metric, x, series)
        panel.set_title(style.literal(name), loc="left")
        panel.set_xlabel(x.replace("_", " "))
        panel.set_ylabel(style.literal(metric.axis_label(), 32))
        panel.grid(axis="y")
        if log:
            panel.set_yscale("log")
            style.use_log_scale(panel.yaxis)
        else:
            panel.set_ylim(0, panel.get_ylim()[1] * 1.05)
    return figure


def _draw_panel(axes: Axes, records: Sequence[Record], metric: Metric, x: str, series: Sequence[str]) -> None:
    keys = distinct(record.case[x] for record in records if record.case.get(x) is not None)
    numeric = all(isinstance(key, int) for key in keys)
    place = {key: key if numeric else index for index, key in enumerate(keys)}
    handles, labels = [], []
    for name, members in style.group(records, lambda r: r.name(without=[x])).items():
        index = series.index(name)
        colour = COLOURS[index % len(COLOURS)]
        points = sorted((r for r in members if r.case.get(x) is not None), key=lambda r: place[r.case[x]])
        labels.append(style.literal(name, 30))
        if not points:
            handles.append(axes.axhline(metric.of(members[0]).median, color=colour, linestyle=":"))
            continue
        values = [metric.of(record) for record in points]
        line = axes.errorbar(
            [place[record.case[x]] for record in points],
            [value.median for value in values],
            [[v.median - v.low for v in values], [v.high - v.median for v in values]],
            color=colour,
            marker=MARKERS[index % len(MARKERS)],
            markersize=4,
            linestyle=DASHES[index // len(COLOURS) % len(DASHES)],
            capsize=2,
        )
        handles.append(line.lines[0])
        for record, value in zip(points, values, strict=True):
            if style.doubts(record):
                axes.plot(
                    place[record.case[x]], value.median, "o", markersize=9, fillstyle="none", color="black"
                )
    if numeric and keys and min(keys) > 0 and max(keys) >= 64 * min(keys):
        axes.set_xscale("log")
        style.use_log_scale(axes.xaxis)
    elif numeric and x == "bits" and all(b >= 1.3 * a for a, b in pairwise(sorted(keys))):
        axes.set_xscale("log")
        axes.set_xticks(keys, [str(key) for key in keys])
        axes.set_xticks([], minor=True)
    elif numeric:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        axes.set_xticks(range(len(keys)), [style.literal(str(key), 14) for key in keys])
    # A legend would drop a label that starts with an underscore, so the texts go in afterwards.
    legend = axes.legend(handles, ["-"] * len(handles), loc="upper left", bbox_to_anchor=(1, 1), fontsize=8)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
