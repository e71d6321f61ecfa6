"""What a figure can show on its value axis."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .naming import axis_title, in_words
from .results import Record, distinct


@dataclass(frozen=True)
class Value:
    median: float
    low: float
    high: float


def _with_interval(median: float, interval: Sequence[float] | None, scale: float = 1) -> Value:
    low, high = interval or (median, median)
    return Value(median * scale, low * scale, high * scale)


def upper_limit(values: Sequence[Value]) -> float:
    """Where intervals are cut, so that one wide interval does not flatten a figure."""
    return min(max(value.high for value in values), 1.25 * max(value.median for value in values))


@dataclass(frozen=True)
class TimeUnit:
    name: str
    size: float  # In nanoseconds, or in cycles.

    @staticmethod
    def named(name: str) -> "TimeUnit":
        return TimeUnit(name, {"s": 1e9, "ms": 1e6, "µs": 1e3, "ns": 1, "cycles": 1, "kilocycles": 1e3}[name])

    @staticmethod
    def for_times(nanoseconds: Sequence[float]) -> "TimeUnit":
        """The largest in which the middle of their range is at least 1."""
        middle = math.sqrt(min(nanoseconds, default=1) * max(nanoseconds, default=1))
        return next(
            (unit for unit in map(TimeUnit.named, ("s", "ms", "µs")) if middle >= unit.size),
            TimeUnit.named("ns"),
        )

    @property
    def counts_cycles(self) -> bool:
        return self.name.endswith("cycles")

    def size_for(self, record: Record) -> float:
        """In nanoseconds."""
        if not self.counts_cycles:
            return self.size
        return float(self.size * record.data["ns_per_op"]["median"] / record.data["cycles_per_op"]["median"])


class Metric:
    """One of time, latency, throughput, cycles and speedup, in that unit or one that suits the records."""

    def __init__(self, name: str, records: Sequence[Record], unit: str | None = None) -> None:
        self.name = name
        self.records = [r for r in records if name != "speedup" or "baseline" in r.data]
        times = [
            r.data["latency_ns"] if name == "latency" else r.data["ns_per_op"]["median"] for r in self.records
        ]
        unit = unit or ("cycles" if name == "cycles" else None)
        self._unit = TimeUnit.named(unit) if unit else TimeUnit.for_times(times)

    def of(self, record: Record) -> Value:
        data = record.data
        if self.name == "speedup":
            return _with_interval(data["baseline"]["speedup"], data["baseline"]["ci95"])
        each = data["cycles_per_op" if self._unit.counts_cycles else "ns_per_op"]
        if self.name == "throughput":
            time = _with_interval(each["median"], each["ci95"])
            return Value(1e9 / time.median, 1e9 / time.high, 1e9 / time.low)
        operations = data["latency_ns"] / data["ns_per_op"]["median"] if self.name == "latency" else 1
        return _with_interval(each["median"], each.get("ci95"), operations / self._unit.size)

    def axis_label(self) -> str:
        if self.name == "speedup":
            baselines = distinct(r.data["baseline"]["name"] for r in self.records)
            return f"speed-up over {in_words(baselines[0]) if len(baselines) == 1 else 'the baseline'}"
        if self.name == "throughput":
            return "operations per second"
        per = "call" if self.name == "latency" else "operation"
        if self._unit.counts_cycles:
            sources = distinct(r.data["cycles_per_op"]["source"] for r in self.records)
            return f"{self._unit.name} per {per} ({', '.join(sources)})"
        return f"{'latency' if per == 'call' else 'time per operation'} ({self._unit.name})"

    def direction(self) -> str:
        return "Higher is better." if self.name in ("speedup", "throughput") else "Lower is better."


class Abscissa:
    """A figure's `x`: a key of the cases, perhaps times a number and over another key."""

    def __init__(self, spec: Mapping[str, Any]) -> None:
        self.key: str = spec["x"]
        self.label: str = spec.get("x_label", axis_title(self.key))
        self._times = spec.get("x_times", 1)
        self._over = spec.get("x_over")

    def of(self, record: Record) -> Any:
        """None if the case has no such value."""
        value = record.value(self.key)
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
