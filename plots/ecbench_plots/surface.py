"""A metric over two keys of the cases."""

from typing import Any

import numpy
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from . import style
from .metrics import Abscissa, Metric
from .results import PlotError, distinct


def draw(title: str, metric: Metric, x: Abscissa, depth: str) -> Figure:
    keys = [x.key, depth]
    records = [
        r for r in metric.records if isinstance(x.of(r), int | float) and isinstance(r.case.get(depth), int)
    ]
    panels = style.group(records, lambda r: f"{r.workload(keys)}: {r.name(keys)}")
    if not panels:
        raise PlotError(f"no timed case has numbers for {x.key} and {depth}")
    note = f"Medians; the dots are the measured cases. {metric.direction()}"
    if doubts := distinct(doubt for record in records for doubt in style.doubts(record)):
        note += f" Warnings: {', '.join(doubts)}."
    figure, axes = style.new_figure(title, [3.7] * len(panels), records, note, projection="3d")
    for panel, (name, members) in zip(axes, panels.items(), strict=True):
        heights = {(x.of(r), r.case[depth]): metric.of(r).median for r in members}
        across, deep = (sorted({place[i] for place in heights}) for i in (0, 1))
        if len(across) < 2 or len(deep) < 2:
            raise PlotError(f"a surface needs two values or more of both {x.key} and {depth}")
        _draw_panel(panel, across, deep, heights)
        panel.set(
            xlabel=style.literal(x.label),
            ylabel=depth.replace("_", " "),
            zlabel=style.literal(metric.axis_label()),
        )
        panel.set_title(style.literal(name, 54), y=0.97)
    return figure


def _draw_panel(
    axes: Any, across: list[float], deep: list[int], heights: dict[tuple[float, int], float]
) -> None:
    grid = numpy.array([[heights.get((a, d), numpy.nan) for a in across] for d in deep])
    axes.plot_surface(
        *numpy.meshgrid(across, deep), grid, cmap="cividis", edgecolor="#333333", linewidth=0.3, alpha=0.85
    )
    axes.scatter(*zip(*heights, strict=True), list(heights.values()), s=4, color="black", depthshade=False)
    axes.set_zlim(0, max(heights.values()))
    axes.view_init(24, -128)
    axes.set_box_aspect(None, zoom=0.86)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))
    style.shorten_ticks(axes.zaxis)
    axes.tick_params(pad=0)
