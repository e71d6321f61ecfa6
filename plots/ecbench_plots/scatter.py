"""Latency against throughput, with a line through the batches of each case."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from . import style
from .metrics import Metric
from .results import Record, distinct


def draw(title: str, records: Sequence[Record]) -> Figure:
    latency, throughput = Metric("latency", records), Metric("throughput", records)
    panels = style.panels_of(records)
    series = distinct(record.name(without=["batch"]) for record in records)
    note = "Medians. Up and to the left is better. A line joins the batches of one case."
    if doubts := distinct(doubt for record in records for doubt in style.doubts(record)):
        note += f" Hollow points carry a warning: {', '.join(doubts)}."
    legend = style.Legend(series)
    figure, axes = style.new_figure(title, [2.8] * len(panels) + [legend.height], records, note)
    handles: dict[str, Artist] = {}
    for panel, (workload, members) in zip(axes, panels.items(), strict=False):
        for name, points in style.group(members, lambda r: r.name(without=["batch"])).items():
            points.sort(key=lambda r: r.case["batch"])
            look: dict[str, Any] = style.line_style(series.index(name)) | {"markersize": 5}
            places = [(latency.of(r).median, throughput.of(r).median) for r in points]
            (handles[name],) = panel.plot(*zip(*places, strict=True), **look)
            for record, place in zip(points, places, strict=True):
                if style.doubts(record):
                    panel.plot(*place, **look, markerfacecolor="white")
        panel.set(xscale="log", yscale="log", xlabel=latency.axis_label(), ylabel=throughput.axis_label())
        panel.set_title(style.literal(workload), loc="left")
        panel.grid()
        style.use_log_scale(panel.xaxis)
        style.use_log_scale(panel.yaxis)
    legend.draw(axes[-1], [handles[name] for name in series])
    return figure
