"""What a figure can show on its value axis."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .results import Record, distinct


@dataclass(frozen=True)
class Value:
    median: float
    low: float
    high: float


def _with_interval(median: float, interval: Sequence[float] | None, scale: float = 1) -> Value:
    low, high = interval or (median, median)
    return Value(median * scale, low * scale, high * scale)


def _unit(nanoseconds: float) -> tuple[str, float]:
    """The largest unit in which the time is at least 1."""
    for name, size in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)):
        if nanoseconds >= size:
            return name, size
    return "ns", 1


class Metric:
    """One of time, latency, throughput, cycles and speedup, in a unit that suits the records."""

    def __init__(self, name: str, records: Sequence[Record]) -> None:
        self.name = name
        self.records = [r for r in records if r.timed and (name != "speedup" or "baseline" in r.data)]
        times = [
            r.data["latency_ns"] if name == "latency" else r.data["ns_per_op"]["median"] for r in self.records
        ]
        self._unit, self._size = _unit(math.sqrt(min(times, default=1) * max(times, default=1)))

    def of(self, record: Record) -> Value:
        data = record.data
        if self.name == "speedup":
            return _with_interval(data["baseline"]["speedup"], data["baseline"]["ci95"])
        if self.name == "cycles":
            return _with_interval(data["cycles_per_op"]["median"], data["cycles_per_op"].get("ci95"))
        time = _with_interval(data["ns_per_op"]["median"], data["ns_per_op"]["ci95"])
        if self.name == "throughput":
            return Value(1e9 / time.median, 1e9 / time.high, 1e9 / time.low)
        operations = data["latency_ns"] / time.median if self.name == "latency" else 1
        return _with_interval(time.median, (time.low, time.high), operations / self._size)

    def axis_label(self) -> str:
        if self.name == "speedup":
            baselines = distinct(r.data["baseline"]["name"] for r in self.records)
            return f"speed-up against {baselines[0] if len(baselines) == 1 else 'the baseline'} (×)"
        if self.name == "cycles":
            sources = distinct(r.data["cycles_per_op"]["source"] for r in self.records)
            return f"median cycles per operation ({', '.join(sources)})"
        if self.name == "throughput":
            return "operations per second"
        return f"time per {'call' if self.name == 'latency' else 'operation'} ({self._unit})"

    def direction(self) -> str:
        return "Higher is better." if self.name in ("speedup", "throughput") else "Lower is better."


class Abscissa:
    """A figure's `x`: a key of the cases, perhaps times a number and over another key."""

    def __init__(self, spec: Mapping[str, Any]) -> None:
        self.key: str = spec["x"]
        self.label: str = spec.get("x_label", self.key.replace("_", " "))
        self._times = spec.get("x_times", 1)
        self._over = spec.get("x_over")

    def of(self, record: Record) -> Any:
        """None if the case has no such value."""
        value = record.case.get(self.key)
        if self._times == 1 and self._over is None:
            return value
        divisor = record.case.get(self._over) if self._over else 1
        if not (isinstance(value, int) and isinstance(divisor, int) and divisor > 0):
            return None
        return value * self._times / divisor


def number_text(value: float) -> str:
    """Three significant digits or more, and no exponent."""
    if value >= 1e6:
        return f"{number_text(value / 1e6)}M"
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")
