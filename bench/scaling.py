"""How time grows with size, past the cache and with threads."""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import opmill

from .scoreboard.arrays import Array

Call = Callable[[], object]

_LARGE = (16_000_003, 160_000_003)
_THREADED = (10_000, 30_000, 60_000, 100_000, 200_000, 400_000, 1_000_000, 4_000_000, 16_000_000)


def _best_of(calls: list[Call], number: int, rounds: int) -> list[float]:
    taken = [[timeit.timeit(call, number=number) / number for call in calls] for _ in range(rounds)]
    return [min(times) for times in zip(*taken, strict=True)]


def past_the_cache() -> None:
    """Every size works through the same arrays, so that none of it is still in the cache."""
    opmill.set_threads(1)
    x, y, z = (np.ones(_LARGE[-1], np.float32) for _ in range(3))
    flags = np.ones(len(x), bool)
    cases: dict[str, tuple[tuple[Array, ...], Array | None, Callable[..., object]]] = {
        "add": ((x, y), z, np.add),
        "negative": ((x,), z, np.negative),
        "equals": ((x, y), flags, np.equal),
        "sum": ((x,), None, np.add.reduce),
        "max": ((x,), None, np.maximum.reduce),
    }

    def in_pieces(function: Callable[..., object], name: str, count: int) -> None:
        inputs, out, _ = cases[name]
        for start in range(0, len(x) - count + 1, count):
            piece = slice(start, start + count)
            function(*(each[piece] for each in inputs), out=out if out is None else out[piece])

    rates = {}
    for name, (inputs, out, numpys) in cases.items():
        size = sum(each.itemsize for each in (*inputs, out) if each is not None)
        counts = [len(x) // count * count for count in (*_LARGE, _LARGE[-1])]
        calls: list[Call] = [partial(in_pieces, opmill.op(name), name, count) for count in _LARGE]
        times = _best_of([*calls, partial(in_pieces, numpys, name, _LARGE[-1])], 1, 7)
        rates[name] = [size * count / time / 1e9 for count, time in zip(counts, times, strict=True)]
    best = max(max(each) for each in rates.values())
    print(f"GB/s at 16M and 160M elements, and NumPy's at 160M. The best is {best:.1f}.")
    for name, (small, large, numpy) in rates.items():
        shares = (
            f"{small / best:4.0%} of the best; {small / large:.2f}x the time per element at 160M"
        )
        print(f"  {name:<10}{small:6.1f}{large:6.1f}{numpy:6.1f}   {shares}")


def with_threads() -> None:
    opmill.set_threads(0)
    most = opmill.threads()
    print(f"Time on one thread over time on {most}")
    print(f"  {'':<10}" + "".join(f"{count:>11,}" for count in _THREADED))

    def on(threads: int, call: Call, number: int) -> float:
        opmill.set_threads(threads)
        return timeit.timeit(call, number=number)

    values = np.random.default_rng(0).random(max(_THREADED), np.float32)
    for name in ("add", "exp", "gelu", "sum", "var", "softmax", "uniform"):
        op, gains = opmill.op(name), []
        for count in _THREADED:
            x = values[:count].reshape(-1, 1000)
            inputs = [x, x.copy()][: op.arity]
            call = partial(op, *inputs, out=None if op.kind == "reduction" else x.copy())
            number = 4_000_000 // count + 1
            pairs = [(on(1, call, number), on(most, call, number)) for _ in range(15)]
            alone, together = map(min, zip(*pairs, strict=True))
            gains.append(alone / together)
        print(f"  {name:<10}" + "".join(f"{gain:>10.2f}x" for gain in gains))


if __name__ == "__main__":
    past_the_cache()
    with_threads()
