"""A metric against one key of the cases, with a line for each combination of the others."""

from collections.abc import Sequence
from itertools import pairwise

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from . import style
from .metrics import Abscissa, Metric
from .results import PlotError, Record, distinct


def draw(title: str, metric: Metric, x: Abscissa, log: bool) -> Figure:
    if all(x.of(record) is None for record in metric.records):
        raise PlotError(f"no timed case has a value for {x.key}")
    panels = style.panels_of(metric.records, without=[x.key])
    series = distinct(record.name(without=[x.key]) for record in metric.records)
    note = f"Medians with 95% confidence intervals. {metric.direction()}"
    if any(x.of(record) is None for record in metric.records):
        note += f" Dotted lines are cases without a {x.key}."
    if doubts := distinct(doubt for record in metric.records for doubt in _doubts(record)):
        note += f" Ringed points carry a warning: {', '.join(doubts)}."
    legend = style.Legend(series)
    figure, axes = style.new_figure(title, [2.3] * len(panels) + [legend.height], metric.records, note)
    handles: dict[str, Artist] = {}
    for panel, (name, records) in zip(axes, panels.items(), strict=False):
        handles |= _draw_panel(panel, records, metric, x, series)
        panel.set_title(style.literal(name), loc="left")
        panel.set_xlabel(style.literal(x.label))
        panel.set_ylabel(style.literal(metric.axis_label(), 30))
        panel.grid(axis="y")
        if log:
            panel.set_yscale("log")
            style.use_log_scale(panel.yaxis)
        else:
            panel.set_ylim(0, panel.get_ylim()[1] * 1.05)
            style.shorten_ticks(panel.yaxis)
    legend.draw(axes[-1], [handles[name] for name in series])
    return figure


def _doubts(record: Record) -> list[str]:
    """A CPU device concerns a whole line, and the title says so."""
    return [doubt for doubt in style.doubts(record) if doubt != "cpu-device"]


def _draw_panel(
    axes: Axes, records: Sequence[Record], metric: Metric, x: Abscissa, series: Sequence[str]
) -> dict[str, Artist]:
    keys = distinct(x.of(record) for record in records if x.of(record) is not None)
    numeric = all(isinstance(key, int | float) for key in keys)
    place = {key: key if numeric else index for index, key in enumerate(keys)}
    handles: dict[str, Artist] = {}
    for name, members in style.group(records, lambda r: r.name(without=[x.key])).items():
        look = style.line_style(series.index(name))
        points = sorted((r for r in members if x.of(r) is not None), key=lambda r: place[x.of(r)])
        if not points:
            handles[name] = axes.axhline(metric.of(members[0]).median, color=look["color"], linestyle=":")
            continue
        values = [metric.of(record) for record in points]
        handles[name] = axes.errorbar(
            [place[x.of(record)] for record in points],
            [value.median for value in values],
            [[v.median - v.low for v in values], [v.high - v.median for v in values]],
            elinewidth=0.6,
            **look,
        ).lines[0]
        for record, value in zip(points, values, strict=True):
            if _doubts(record):
                axes.plot(
                    place[x.of(record)], value.median, "o", markersize=8, fillstyle="none", color="black"
                )
    if numeric and keys and min(keys) > 0 and max(keys) >= 64 * min(keys):
        axes.set_xscale("log")
        style.use_log_scale(axes.xaxis)
    elif numeric and x.key == "bits" and all(b >= 1.3 * a for a, b in pairwise(sorted(keys))):
        axes.set_xscale("log")
        axes.set_xticks(keys, [str(key) for key in keys])
        axes.set_xticks([], minor=True)
    elif numeric:
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        style.shorten_ticks(axes.xaxis)
    else:
        axes.set_xticks(range(len(keys)), [style.literal(str(key), 10) for key in keys])
    return handles
