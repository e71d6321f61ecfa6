"""A bar for each case, with its confidence interval."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from . import style
from .metrics import Metric, number_text
from .results import Record, distinct


def draw(title: str, metric: Metric, log: bool) -> Figure:
    panels = style.panels_of(metric.records)
    note = f"Medians with 95% confidence intervals. {metric.direction()}"
    if any(record.data.get("peer") for record in metric.records):
        note += " Orange bars are other libraries."
    if doubts := distinct(doubt for record in metric.records for doubt in style.doubts(record)):
        note += f" Hatched bars carry a warning: {', '.join(doubts)}."
    heights = [0.9 + sum(0.1 + 0.14 * (_label(r).count("\n") + 1) for r in rs) for rs in panels.values()]
    figure, axes = style.new_figure(title, heights, metric.records, note)
    for panel, (name, records) in zip(axes, panels.items(), strict=True):
        _draw_panel(panel, records, metric, log)
        panel.set_title(style.literal(name), loc="left")
    return figure


def _label(record: Record) -> str:
    return style.literal(record.name(), 27)


def _draw_panel(axes: Axes, records: Sequence[Record], metric: Metric, log: bool) -> None:
    values = [metric.of(record) for record in records]
    for row, (record, value) in enumerate(zip(records, values, strict=True)):
        doubts = style.doubts(record)
        axes.barh(
            row,
            value.median,
            height=0.7,
            xerr=[[value.median - value.low], [value.high - value.median]],
            color=style.ORANGE if record.data.get("peer") else style.BLUE,
            edgecolor="white",
            hatch="////" if doubts else None,
            error_kw={"elinewidth": 0.8, "capsize": 2},
        )
        text = number_text(value.median)
        axes.annotate(text, (value.high, row), (4, 0), textcoords="offset points", va="center", fontsize=8)
    axes.set_yticks(range(len(records)), [_label(record) for record in records])
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(len(records) - 0.5, -0.5)
    highest = max(value.high for value in values)
    if log:
        axes.set_xscale("log")
        lowest = min(value.low for value in values) / 2
        axes.set_xlim(lowest, highest * (highest / lowest) ** 0.3)
        style.use_log_scale(axes.xaxis)
    else:
        axes.set_xlim(0, highest * 1.3)
        style.shorten_ticks(axes.xaxis)
    axes.set_xlabel(style.literal(metric.axis_label() + (", log scale" if log else ""), 36))
    axes.grid(axis="x")
