"""A run's results as Markdown and JSON."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from statistics import geometric_mean
from typing import Any

from .measure import Result

_MEMORY_SIZED = 32 << 20


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return geometric_mean(known) if known else None


@dataclass
class Run:
    cpu: str
    target: str
    threads: int
    versions: dict[str, str]
    missing_peers: list[str]
    results: list[Result]

    @property
    def groups(self) -> dict[str, list[Result]]:
        names = dict.fromkeys(each.group for each in self.results)
        return {name: [each for each in self.results if each.group == name] for name in names}

    @property
    def figures(self) -> dict[str, float | None]:
        return {name: _mean(x.ratio for x in listed) for name, listed in self.groups.items()}

    @property
    def headline(self) -> float | None:
        return _mean(self.figures.values())

    @property
    def setting(self) -> str:
        return f"{self.cpu}, {self.target}, {self.threads} thread{'s' * (self.threads > 1)}"


def _times(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.2f}x"


def _duration(seconds: float) -> str:
    scale, unit = (1e9, "ns") if seconds < 1e-6 else (1e6, "µs") if seconds < 1e-3 else (1e3, "ms")
    return f"{seconds * scale:.{0 if seconds * scale >= 100 else 1}f} {unit}"


def progress_line(result: Result) -> str:
    if result.ratio and result.ours and result.best_peer:
        ours, peer = _duration(result.ours.seconds), _duration(result.best_peer.seconds)
        outcome = f"{_times(result.ratio):>8} {ours:>9} {peer:>9}  {result.best_peer.contender}"
    elif result.missing:
        outcome = f"missing: {result.missing}"
    else:
        outcome = "FAULT" if result.faults else "agrees" if result.peers else "no peer"
    return "\n    ".join([f"{result.group:<12}{result.case:<46}{outcome}", *result.faults])


def summary(run: Run) -> str:
    lines = ["| group | figure | worst case | cases timed |", "|---|--:|--:|--:|"]
    for name, results in run.groups.items():
        ratios = [each.ratio for each in results if each.ratio]
        figure, worst = _times(run.figures[name]), _times(min(ratios, default=None))
        lines.append(f"| {name} | {figure} | {worst} | {len(ratios)} of {len(results)} |")
    return "\n".join([*lines, f"| **headline** | **{_times(run.headline)}** | | |"])


def _best_bandwidth(run: Run) -> float:
    rates = (
        result.bytes_moved / timing.seconds
        for result in run.results
        for timing in (result.ours, *result.peers)
        if timing and result.ratio and result.bytes_moved >= _MEMORY_SIZED
    )
    return max(rates, default=0)


def _row(result: Result, bandwidth: float) -> str:
    best, ours = result.best_peer, result.ours
    if not (result.ratio and best and ours):
        why = f"missing: `{result.missing}`" if result.missing else "; ".join(result.faults)
        return f"| {result.case} | - | | | | {why or 'no peer'} |"
    share = ""
    if result.bytes_moved >= _MEMORY_SIZED:
        share = f"{result.bytes_moved / ours.seconds / bandwidth:.0%}"
    others: dict[str, float] = {}
    for each in sorted(result.peers, key=lambda each: each.seconds):
        others.setdefault(each.contender, each.seconds)
    del others[best.contender]
    cells = [
        result.case,
        _times(result.ratio),
        _duration(ours.seconds),
        share,
        f"{best.contender} {_duration(best.seconds)}",
        ", ".join(f"{name} {_duration(seconds)}" for name, seconds in others.items()),
    ]
    return f"| {' | '.join(cells)} |"


def markdown(run: Run) -> str:
    bandwidth = _best_bandwidth(run)
    versions = ", ".join(f"{name} {version}" for name, version in run.versions.items())
    parts = [
        "# Scoreboard",
        f"{run.setting}. {versions}."
        + (f" Not installed: {', '.join(run.missing_peers)}." if run.missing_peers else ""),
        "A case's figure is the fastest peer's time over opmill's. A group's is the geometric mean "
        "of its cases, and the headline is that of the groups."
        + (
            f" Bandwidth is a share of the best in this run, {bandwidth / 1e9:.1f} GB/s."
            if bandwidth
            else ""
        ),
        summary(run),
    ]
    for name, results in run.groups.items():
        head = "| case | figure | opmill | bandwidth | fastest peer | others |"
        rows = [head, "|---|--:|--:|--:|---|---|", *(_row(each, bandwidth) for each in results)]
        parts += [f"## {name}", "\n".join(rows)]
    return "\n\n".join(parts) + "\n"


def as_json(run: Run) -> str:
    record: dict[str, Any] = asdict(run) | {"figures": run.figures, "headline": run.headline}
    for entry, result in zip(record["results"], run.results, strict=True):
        entry["ratio"] = result.ratio
        for timing in filter(None, (entry["ours"], *entry["peers"])):
            timing["seconds"] = timing["seconds"] if math.isfinite(timing["seconds"]) else None
    return json.dumps(record, indent=1) + "\n"
