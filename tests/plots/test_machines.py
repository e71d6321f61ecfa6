"""Several machines, builds or devices in one table or figure."""

import json
import re

import pytest
from test_figures import STORED_HALVING

NAMED = ["--machine", "Zen $3$", "--machine", "Sky, lake"]


def slower(record, factor):
    times = {"median": record["ns_per_op"]["median"] * factor, "ci95": None}
    return {
        **record,
        "ns_per_op": times,
        "group": f"{factor}",
        "plugin": {"file": "p.so", "hash": f"{factor}"},
    }


@pytest.fixture
def merged(ecbench):
    """Two machines that only the user can tell apart, each with its own build of a plugin."""
    for folder, factor in (("a", 1), ("b", 2)):
        ecbench.store(folder, [slower(record, factor) for record in STORED_HALVING])

    def show(command, *flags, status=0, **keys):
        (ecbench.folder / "look.json").write_text(json.dumps(keys))
        return ecbench(command, "all", "--experiment", "look.json", *flags, status=status)

    return show


def grid(key, *values):
    columns = [{"title": str(value), "where": {key: value}} for value in values]
    return {
        "kind": "grid",
        "unit": "µs",
        "columns": columns,
        "rows": [{"title": "w3", "where": {"window": 3}}],
    }


@pytest.mark.parametrize("key", ["machine", "build", "device"])
def test_a_grid_and_a_series_use_the_names(ecbench, merged, key):
    assert "--machine" in ecbench("merge", "a", "b", "-o", "all", status=2).stderr
    assert ecbench("merge", "a", "b", "-o", "all", f"--{key}", "one", f"--{key}", "two").stderr == ""
    table = merged("report", tables=[grid(key, "two", "one")]).stdout
    assert re.search(r"w3 +250 +125\n", table)
    assert (table.count("w3"), "one: Intel" in table, "two: Intel" in table) == (1, True, True)
    figures = [{"id": "bars", "series": key}, {"id": "lines", "kind": "lines", "x": key}, {"id": "each"}]
    written = merged("plot", "--format", "svg", figures=figures).stdout.split()
    assert written == ["all/bars.svg", "all/lines.svg", "all/each.1.svg", "all/each.2.svg"]
    assert all(f"<!-- {name} -->" in (ecbench.folder / "all/bars.svg").read_text() for name in ("one", "two"))
    assert "(two)" in (ecbench.folder / "all/each.2.svg").read_text()
    assert f"names_{key}" in ecbench("report", "all", "--format", "csv").stdout


def test_a_table_of_times_across_machines_and_a_ratio_between_them(ecbench, merged):
    ecbench("merge", "a", "b", "-o", "all", *NAMED)
    assert "(Sky, lake)" in merged("report").stdout
    table = {"where": {"machine": NAMED[1::2], "window": 3}, "against": {"machine": "Sky, lake", "window": 3}}
    assert re.search(r"Zen \$3\$ .* 2\.00x .*not timed together", merged("report", tables=[table]).stdout)
    own = merged("report", tables=[{**table, "against": {"window": 3}}]).stdout
    assert own.count("1.00x") == 2


def test_a_cell_never_picks_the_fastest_of_several_machines(ecbench, merged):
    ecbench("merge", "a", "b", "-o", "all", *NAMED)
    assert "several machines" in merged("report", tables=[grid("machine", NAMED[1::2])]).stdout
    assert (
        'no result is of the machine "Zen"; these are of "Zen $3$"'
        in merged("report", tables=[grid("machine", "Zen")]).stdout
    )
    assert (
        'no result is of the machine "Zen"'
        in merged("plot", figures=[{"where": {"machine": "Zen"}}], status=2).stderr
    )


def test_a_figure_never_joins_two_machines_of_one_name(ecbench, merged):
    ecbench.store("a", [STORED_HALVING[0]])
    ecbench.store("b", [{**STORED_HALVING[0], "machine": {**STORED_HALVING[0]["machine"], "cores": 64}}])
    ecbench("merge", "a", "b", "-o", "all")
    assert "--machine" in merged("plot", figures=[{"series": "machine"}], status=2).stderr


def test_new_names_replace_the_old_and_a_wrong_count_is_refused(ecbench, merged):
    ecbench("merge", "a", "b", "-o", "all", "--machine", "x", "--machine", "y")
    ecbench("merge", "a", "b", "-o", "all", *NAMED)
    assert [record["names"]["machine"] for record in ecbench.records("all")] == ["Zen $3$"] * 2 + [
        "Sky, lake"
    ] * 2
    assert (
        "2 folders and 3 names"
        in ecbench("merge", "a", "b", "-o", "c", *NAMED, "--machine", "z", status=2).stderr
    )
    assert "cannot be a name" in ecbench("merge", "a", "-o", "c", "--device", "cuda:0", status=2).stderr
