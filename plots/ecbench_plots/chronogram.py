"""What each thread did during one multiplication: Robert's Figure 2."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from . import style
from .results import PlotError, Record

# Activities that never meet in one chronogram, or that mean much the same, share a colour.
LEGEND = (
    ("recoding", style.PURPLE, ("recode",)),
    ("doublings", style.BLUE, ("double", "double-and-add")),
    ("halvings", style.SKY, ("halve", "halve-and-add")),
    ("additions", style.ORANGE, ("add", "tau-and-add")),
    ("post-computation", style.VERMILION, ("combine",)),
    ("to affine", style.GREEN, ("to-affine",)),
    ("rescue", style.BLACK, ("rescue",)),
    ("waiting", "#dddddd", ("wait", "join")),
)


def draw(title: str, all_records: Sequence[Record]) -> Figure:
    records = [record for record in all_records if "trace" in record.data]
    if not records:
        raise PlotError("no case has a trace; only threaded algorithms record one")
    note = "One traced multiplication of median length for each case. Tracing adds to the time."
    heights = [0.6 + 0.25 * len(record.data["threads"]) for record in records]
    figure, axes = style.new_figure(title, [*heights, 0.7], records, note)
    end = max(event["end_ns"] for record in records for event in record.data["trace"]) / 1000
    seen = {event["activity"] for record in records for event in record.data["trace"]}
    for panel, record in zip(axes, records, strict=False):
        roles = [style.literal(thread["role"]) for thread in record.data["threads"]]
        for _, colour, activities in LEGEND:
            for thread in range(len(roles)):
                spans = [
                    (event["start_ns"] / 1000, (event["end_ns"] - event["start_ns"]) / 1000)
                    for event in record.data["trace"]
                    if event["thread"] == thread and event["activity"] in activities
                ]
                panel.broken_barh(spans, (thread - 0.35, 0.7), facecolors=colour, linewidth=0)
        doubts = "".join(f" ({doubt})" for doubt in style.doubts(record))
        panel.set_title(
            style.literal(f"{record.workload()}: {record.name()}{doubts}", 52), loc="left", fontsize=9
        )
        panel.set_yticks(range(len(roles)), roles)
        panel.tick_params(axis="y", length=0)
        panel.set_ylim(len(roles) - 0.5, -0.5)
        panel.set_xlim(0, end * 1.01)
        panel.grid(axis="x")
    axes[-2].set_xlabel("time (µs)")
    patches = [Patch(color=colour, label=name) for name, colour, kinds in LEGEND if seen.intersection(kinds)]
    axes[-1].axis("off")
    axes[-1].legend(handles=patches, loc="center", ncol=2, fontsize=8).set_in_layout(False)
    return figure
