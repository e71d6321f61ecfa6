import io
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest

from ecbench_plots.main import draw
from ecbench_plots.results import PlotError, Record, read_records

SAMPLE = Path(__file__).parents[1] / "data/format-1"
RECORDS = read_records(SAMPLE / "results.jsonl")
HALVING = [r for r in RECORDS if r.case["algorithm"] == "halve-and-add" and r.timed]


def texts(figure):
    svg = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")
    elements = ElementTree.fromstring(svg.getvalue()).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(element.itertext()) for element in elements]


def test_bars_show_the_stored_medians_with_unit_and_machine():
    figure = draw({}, HALVING, "title")
    widths = [bar.get_width() for bar in figure.axes[0].patches]
    assert widths == pytest.approx([r.data["ns_per_op"]["median"] / 1000 for r in HALVING])
    assert "µs" in figure.axes[0].get_xlabel()
    assert HALVING[0].data["machine"]["processor"] in " ".join(texts(figure))


def test_lines_show_the_stored_ratios_and_intervals():
    figure = draw({"kind": "lines", "x": "window", "y": "speedup"}, HALVING, "title")
    line, _, (bars,) = figure.axes[0].containers[0].lines
    assert list(line.get_xdata()) == [3, 4]
    assert list(line.get_ydata()) == pytest.approx([r.data["baseline"]["speedup"] for r in HALVING])
    assert list(bars.get_segments()[0][:, 1]) == pytest.approx(HALVING[0].data["baseline"]["ci95"])


def test_a_chronogram_has_a_row_for_each_thread():
    figure = draw({"kind": "chronogram"}, RECORDS, "title")
    assert [label.get_text() for label in figure.axes[0].get_yticklabels()] == ["halvings", "additions"]


@pytest.mark.parametrize("spec", [{}, {"kind": "lines", "x": "window"}])
def test_a_label_stays_text(spec):
    label = r"_$\frac{a$ <b>"
    records = [Record({**r.data, "case": {**r.case, "label": label}}) for r in HALVING]
    assert sum(label in text for text in texts(draw(spec, records, label))) >= 2


def test_an_oversubscribed_time_is_marked():
    records = [Record({**HALVING[0].data, "warnings": ["oversubscribed"]})]
    assert any("oversubscribed" in text for text in texts(draw({}, records, "title")))


def test_nothing_to_draw_is_an_error():
    with pytest.raises(PlotError, match="no timed case"):
        draw({"where": {"curve": ["P-521"]}}, RECORDS, "title")


def test_plot_writes_three_formats_with_whichever_python_has_matplotlib(ecbench):
    decoy = ecbench.folder / "python3"
    decoy.write_text("#!/bin/sh\nexit 1\n")
    decoy.chmod(0o755)
    (ecbench.folder / "matplotlib.py").write_text("raise SystemExit(1)")
    ecbench.run([{"algorithm": "ladder"}])
    ecbench("plot", "out", prefix=["sh", "-c", 'PATH="$PWD:$PATH" exec "$@"', "sh"])
    for suffix, magic in (("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")):
        assert (ecbench.folder / f"out/time.{suffix}").read_bytes().startswith(magic)
    assert "matplotlib" in ecbench("plot", "out", env={"ECBENCH_PYTHON": str(decoy)}, status=3).stderr


def test_plot_draws_the_figures_of_format_1_and_names_a_missing_folder(ecbench):
    written = ecbench("plot", SAMPLE, "-o", "figures", "--format", "svg").stdout.split()
    assert written == ["figures/bars.svg", "figures/lines.svg", "figures/chronogram.svg"]
    assert "cannot read" in ecbench("plot", "missing", status=2).stderr
