"""The frame that every figure shares: title, panels, legend and note."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .look import Look
from .results import Record, distinct

_NOTE_SIZE = "small"


def _legend_size() -> Any:
    return matplotlib.rcParams["legend.fontsize"]


class Sheet:
    def __init__(
        self, spec: Mapping[str, Any], title: str, records: Sequence[Record], remark: str = ""
    ) -> None:
        """`remark` must reach the reader, whatever else the experiment leaves out."""
        self.spec = spec
        self.look = Look(spec)
        self.records = records
        self._title = f"{title} ({remark})" if title and remark else title
        self._remark = "" if title or not remark else f"{remark[0].upper()}{remark[1:]}."
        self._legend_axes: Axes | None = None
        self._labels: list[str] = []
        self._legend_columns = 1
        self.figure = Figure(constrained_layout=True)
        self.panels: list[Axes] = []

    def columns_for(self, panels: int, usual: int = 1) -> int:
        """A page of one narrow column has no room for panels side by side."""
        return min(int(self.spec.get("columns", usual if self.look.width > 4 else 1)), panels)

    def lay_out(
        self,
        heights: Sequence[float],
        panels: int,
        note: str,
        warnings: Sequence[str] = (),
        legend: Sequence[str] = (),
        projection: str | None = None,
    ) -> None:
        """`heights` are of the rows of panels. An experiment may replace the `note`, but no warning."""
        look = self.look
        columns = math.ceil(panels / len(heights)) if "columns" not in self.spec else self.columns_for(panels)
        rows = [look.panel_height or height for height in heights]
        place = self.spec.get("legend", "below") if legend else "none"
        first = 1 if place == "above" else 0
        if legend:
            height = self._fit_legend(legend)
            if place in ("above", "below"):
                rows.insert(0 if place == "above" else len(rows), height)
        lines = [self.spec.get("note", note), self._remark, *warnings, *self._provenance()]
        caption = look.text(" ".join(filter(None, lines)), look.width - 0.15, _NOTE_SIZE)
        heading = look.text(self._title, look.width - 0.15, "large")
        self.figure.set_size_inches(
            look.width,
            sum(rows) + look.height_of(caption, _NOTE_SIZE) + look.height_of(heading, "large") + 0.15,
        )
        if heading:
            self.figure.suptitle(heading, fontsize="large")
        if caption:
            self.figure.supxlabel(
                caption, x=0.01, horizontalalignment="left", fontsize=_NOTE_SIZE, color="#333333"
            )
        grid = self.figure.add_gridspec(len(rows), columns, height_ratios=rows)
        self.panels = [
            self.figure.add_subplot(grid[first + i // columns, i % columns], projection=projection)
            for i in range(panels)
        ]
        if place in ("above", "below"):
            self._legend_axes = self.figure.add_subplot(grid[0 if place == "above" else -1, :])
            self._legend_axes.axis("off")

    def name_panel(self, panel: Axes, name: str, width: float) -> None:
        panel.set_title(self.look.text(name, width), loc="left")

    def _fit_legend(self, names: Sequence[str]) -> float:
        """Returns the height that it takes."""
        handle = 4.5 * self.look.line_height(_legend_size())
        self._labels = [self.look.text(name, self.look.width - handle, _legend_size()) for name in names]
        entry = max(self.look.measure(label, _legend_size()) for label in self._labels) + 0.85 * handle
        rows = math.ceil(len(names) / max(1, min(len(names), int(self.look.width / entry))))
        self._legend_columns = math.ceil(len(names) / rows)
        lines = max(label.count("\n") + 1 for label in self._labels)
        return 0.12 + rows * (lines + 0.3) * self.look.line_height(_legend_size())

    def draw_legend(self, handles: Sequence[Artist]) -> None:
        # A legend would drop a label that starts with an underscore, so the texts go in afterwards.
        blanks = ["-"] * len(handles)
        if self._legend_axes is not None:
            row = self._legend_axes
            across_the_figure = matplotlib.transforms.blended_transform_factory(
                self.figure.transFigure, row.transAxes
            )
            legend = row.legend(
                handles,
                blanks,
                loc="center",
                ncol=self._legend_columns,
                bbox_to_anchor=(0.5, 0.5),
                bbox_transform=across_the_figure,
                borderaxespad=0,
                borderpad=0,
                columnspacing=1.2,
                labelspacing=0.3,
                handlelength=2.8,
            )
        elif self.spec.get("legend", "none") != "none":
            legend = self.panels[0].legend(handles, blanks, loc=self.spec["legend"], handlelength=2.8)
        else:
            return
        legend.set_in_layout(False)
        for text, label in zip(legend.get_texts(), self._labels, strict=True):
            text.set_text(label)

    def _provenance(self) -> list[str]:
        generic = distinct(r.case["curve"] for r in self.records if "generic-code" in r.warnings)
        lines = [f"ecbench has no tuned code for {', '.join(generic)}."] if generic else []
        if self.spec.get("y") == "speedup" and self.spec.get("without_ratio"):
            count = len(self.spec["without_ratio"])
            names = "; ".join(self.spec["without_ratio"]) if count <= 6 else f"{count} cases"
            lines.append(f"No ratio, since the machine was never quiet: {names}.")
        if self.spec.get("no_machine_line"):
            return lines
        lines += [record.data["origin"]["line"] for record in self.records]
        lines += [f"Device: {r.data['device']['name']}." for r in self.records if "device" in r.data]
        lines += [_plugin_line(record) for record in self.records if "plugin" in record.data]
        return [*distinct(lines), f"{'; '.join(distinct(r.method() for r in self.records)).capitalize()}."]


def _plugin_line(record: Record) -> str:
    plugin = record.data["plugin"]
    flags = f" with {plugin['flags']}" if "flags" in plugin else ""
    device = f", on {plugin['device']}" if "device" in plugin else ""
    compiler = plugin.get("compiler", "a compiler that it does not name")
    return f"{record.case['algorithm']}: a plugin, built by {compiler}{flags}{device}."
