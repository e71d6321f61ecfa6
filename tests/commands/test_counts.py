import pytest


@pytest.mark.parametrize(
    ("curve", "coordinates", "double", "mixed", "full"),
    [
        ("Robert-25519", "jacobian", (4, 4, 8), (8, 3, 11), (12, 4, 16)),
        ("JQ-25519", "xxyzz", (3, 4, 7), (7, 3, 10), (8, 3, 11)),
        ("B-163", "lopez-dahab", (4, 4, 7), (8, 5, 11), (13, 4, 14)),
        ("B-163", "kim-kim", (4, 5, 7), (8, 4, 10), (13, 5, 15)),
        ("B-163", "lambda", (4, 4, 7), (8, 2, 9), (11, 2, 12)),
    ],
)
def test_products_squares_and_reductions_of_each_formula(ecbench, curve, coordinates, double, mixed, full):
    operations = ["point-double", "point-mixed-add", "point-add"]
    case = {
        "algorithm": "point-arithmetic",
        "curve": curve,
        "coordinates": coordinates,
        "operation": operations,
    }
    fields = [record["operations"]["field"] for record in ecbench.run([case], measure="operations")]
    assert [(f["multiply"], f["square"], f["reduce"]) for f in fields] == [double, mixed, full]


def test_a_halving_is_a_product_a_root_and_a_half_trace(ecbench):
    [record] = ecbench.run(
        [{"algorithm": "point-arithmetic", "operation": "point-halve", "measure": "operations"}]
    )
    used = {name: count for name, count in record["operations"]["field"].items() if count}
    assert used == {"multiply": 1, "reduce": 1, "square_root": 1, "half_trace": 1}
    assert "ns_per_op" not in record


def test_additions_follow_the_density_of_the_recoding(ecbench):
    case = {"algorithm": "double-and-add", "curve": "P-256", "recoding": ["binary", "naf", "wnaf"]}
    method = {"inputs": 40, "measure": "operations"}
    records = ecbench.run([case], "--set", "window=4", method=method)
    for record, spacing, table in zip(records, (2, 3, 5), (0, 0, 3), strict=True):
        points = record["operations"]["point"]
        assert points["mixed_add"] == pytest.approx(256 / spacing, rel=0.04)
        assert points["double"] == pytest.approx(254, abs=2.5)
        assert points["add"] == table


def test_a_pipelines_parts_add_up(ecbench):
    cases = [{"algorithm": "pipelined-double-and-add", "window": 4}, {"algorithm": "ntl"}]
    pipeline, peer = ecbench.run(cases, measure="operations")
    parts = {part["name"]: part for part in pipeline["operations"]["parts"]}
    assert parts["doublings"]["point"]["add"] == parts["additions"]["point"]["double"] == 0
    assert parts["post-computation"]["point"]["double"] == 1
    total = sum(part["field"]["multiply"] for part in parts.values())
    assert total == pytest.approx(pipeline["operations"]["field"]["multiply"])
    assert peer["status"] == "skipped"
    assert "post-computation" in ecbench("report", "out").stdout


def test_single_operations_are_timed_beside_the_peers_and_the_floor(ecbench):
    case = {"algorithm": ["field-arithmetic", "gmp"], "curve": "P-256", "operation": "field-mul"}
    records = ecbench.run([{**case, "dependency": ["chain", "stream"]}])
    assert [record["checked"] for record in records] == [12, 96, 12, 96]
    assert [record.get("floor", {}).get("instructions") for record in records] == [16, 16, None, None]
    assert records[0]["latency_ns"] == 2048 * records[0]["ns_per_op"]["median"]
