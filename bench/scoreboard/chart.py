"""One chart: every case as a dot, by group."""

from pathlib import Path

from matplotlib.figure import Figure

from .report import Run

_WON, _LOST = "#2a6fb0", "#d1622b"


def draw(run: Run, path: Path) -> None:
    figure = Figure(figsize=(9, 1.7 + 0.42 * len(run.groups)), layout="constrained")
    axes = figure.subplots()
    labels = []
    for row, (name, results) in enumerate(run.groups.items()):
        ratios = [each.ratio for each in results if each.ratio]
        heights = [row + 0.11 * (k % 5 - 2) for k in range(len(ratios))]
        colours = [_WON if ratio >= 1 else _LOST for ratio in ratios]
        axes.scatter(ratios, heights, s=18, c=colours, alpha=0.75, linewidths=0)
        mean = run.figures[name]
        if mean:
            axes.vlines(mean, row - 0.38, row + 0.38, color="black", linewidth=2)
        labels.append(f"{mean:.2f}x, {len(ratios)} of {len(results)} cases" if mean else "missing")

    ratios = [each.ratio for each in run.results if each.ratio]
    low, high = min([0.5, *ratios]) / 1.15, max([2, *ratios]) * 1.15
    ticks = [2.0**power for power in range(-10, 12) if low <= 2.0**power <= high]
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{tick:g}x" for tick in ticks])
    axes.minorticks_off()
    axes.set_xlim(low, high)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.set_yticks(range(len(labels)), list(run.groups))
    axes.secondary_yaxis("right").set_yticks(range(len(labels)), labels)
    axes.axvline(1, color="grey", linewidth=1)
    axes.grid(axis="x", alpha=0.25)
    axes.set_xlabel("fastest peer's time over opmill's (dots: cases; bars: geometric means)")
    headline = f": {run.headline:.2f}x" if run.headline else ""
    axes.set_title(f"opmill against the fastest peer{headline}\n{run.setting}", fontsize=11)
    figure.savefig(path, dpi=130)
