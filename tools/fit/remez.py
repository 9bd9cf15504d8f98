"""Weighted minimax polynomials with representable coefficients, by Remez exchange on a grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from mpmath import mp

from .formats import Format, Real

Function = Callable[[Real], Real]

POINTS_PER_TERM = 24
MAX_EXCHANGES = 60


@dataclass(frozen=True)
class Polynomial:
    format: Format
    coefficients: tuple[Real, ...]
    """Lowest power first."""
    error: Real
    """The greatest weighted error on the grid, with the coefficients as rounded."""


def minimax(
    target: Function,
    interval: tuple[Real, Real],
    degree: int,
    fmt: Format,
    weight: Function | None = None,
    fixed: Sequence[Real] = (),
) -> Polynomial:
    """The p that minimises the greatest |weight(x) * (p(x) - target(x))| over the interval.

    The default weight, 1 / target, gives the relative error. The lowest coefficients are taken
    from `fixed`. The others are rounded lowest first, and the rest are refitted after each to
    make up for it. The interval's ends and middle are never sampled, so 0 / 0 may lie there.
    """
    grid = _chebyshev_nodes(interval, POINTS_PER_TERM * (degree + 2))
    rest = [target(x) for x in grid]
    weights = [abs(weight(x) if weight else 1 / y) for x, y in zip(grid, rest, strict=True)]
    coefficients = []
    for power in range(degree + 1):
        given = power < len(fixed)
        exact = fixed[power] if given else _remez(grid, rest, weights, degree + 1 - power)[0]
        coefficients.append(fmt.round(exact))
        # Dividing by x leaves a problem of the same form, one degree lower.
        rest = [(y - coefficients[-1]) / x for x, y in zip(grid, rest, strict=True)]
        weights = [w * abs(x) for x, w in zip(grid, weights, strict=True)]
    error = max(abs(w * y) for w, y in zip(weights, rest, strict=True))
    return Polynomial(fmt, tuple(coefficients), error)


def _chebyshev_nodes(interval: tuple[Real, Real], count: int) -> list[Real]:
    low, high = map(mp.mpf, interval)
    return [low + (high - low) * mp.sinpi((k + mp.mpf(0.5)) / count / 2) ** 2 for k in range(count)]


def _remez(grid: list[Real], values: list[Real], weights: list[Real], terms: int) -> list[Real]:
    rows = [[w * x**k for k in range(terms)] for x, w in zip(grid, weights, strict=True)]
    goals = [w * y for w, y in zip(weights, values, strict=True)]
    # Lopsided, because a symmetric start gives an even or odd target a level of zero.
    reference = [(3 * k + 1) * len(grid) // (3 * terms + 3) for k in range(terms + 1)]
    for _ in range(MAX_EXCHANGES):
        system = mp.matrix([[*rows[at], (-1) ** k] for k, at in enumerate(reference)])
        *solution, level = mp.lu_solve(system, [goals[at] for at in reference])
        errors = [mp.fdot(row, solution) - goal for row, goal in zip(rows, goals, strict=True)]
        if max(map(abs, errors)) <= abs(level) * 1.001 + mp.sqrt(mp.eps):
            return list(solution)
        reference = _alternating_peaks(errors, abs(level) * (1 - mp.sqrt(mp.eps)), terms + 1)
    raise ArithmeticError(f"the Remez exchange did not settle for {terms} terms")


def _alternating_peaks(errors: list[Real], floor: Real, count: int) -> list[int]:
    """Where `count` peaks of alternating sign lie, none below `floor`, the highest among them."""
    high = [at for at, error in enumerate(errors) if abs(error) >= floor]
    runs = groupby(high, key=lambda at: errors[at] > 0)
    peaks = [max(run, key=lambda at: abs(errors[at])) for _, run in runs]
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks
