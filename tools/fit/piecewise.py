"""Tables for `math/piecewise.h`: a polynomial about a well-chosen centre for each of 16 pieces."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from mpmath import mp

from .formats import Format, Real
from .header import Header
from .remez import Function, Polynomial, minimax

CANDIDATE_CENTRES = 128


@dataclass(frozen=True)
class Piece:
    centre: Real
    fit: Polynomial
    """In x - centre."""


def fit_piece(
    target: Function,
    interval: tuple[Real, Real],
    degree: int,
    fmt: Format,
    weight: Function | None = None,
) -> Piece:
    """The centre is where the target is most nearly a float, or 0 for a piece that starts there."""
    low, high = map(mp.mpf, interval)
    centre = _accurate_centre(target, low, high, fmt) if low else low
    fit = minimax(
        lambda offset: target(centre + offset),
        (low - centre, high - centre),
        degree,
        fmt,
        (lambda offset: weight(centre + offset)) if weight else None,
        fixed=[target(centre)],
    )
    return Piece(centre, fit)


def fit_quarter_octaves(
    target: Function, density: Real, start: Real, degree: int, fmt: Format
) -> list[Piece]:
    """The pieces of `v_quarter_octave(2 + (x - start) * density)`."""
    edges = [start + (2 ** (k // 4) * (2 + mp.mpf(k % 4) / 2) - 2) / density for k in range(17)]
    return [fit_piece(target, interval, degree, fmt) for interval in pairwise(edges)]


def declare_pieces(header: Header, name: str, pieces: Sequence[Piece], doc: str) -> None:
    """In f64 the rows go in twos, so the degree must be even."""
    columns = [(piece.centre, *piece.fit.coefficients) for piece in pieces]
    fits = [piece.fit for piece in pieces]
    declare_columns(header, name, columns, fits, doc, interleave=fits[0].format.pick(1, 2))


def declare_columns(
    header: Header,
    name: str,
    columns: Sequence[Sequence[Real]],
    fits: Sequence[Polynomial],
    doc: str,
    interleave: int = 1,
) -> None:
    """One column for each piece, stored `interleave` rows at a time, with the fits' worst error."""
    values = tuple(
        column[row + k]
        for row in range(0, len(columns[0]), interleave)
        for column in columns
        for k in range(interleave)
    )
    header.polynomial(name, Polynomial(fits[0].format, values, max(fit.error for fit in fits)), doc)


def _accurate_centre(target: Function, low: Real, high: Real, fmt: Format) -> Real:
    def inexactness(x: Real) -> Real:
        value = target(x)
        return abs(fmt.round(value) / value - 1)

    steps = (mp.mpf(k + 0.5) / CANDIDATE_CENTRES - 0.5 for k in range(CANDIDATE_CENTRES))
    candidates = (fmt.round((low + high) / 2 + (high - low) * step / 16) for step in steps)
    return min(candidates, key=inexactness)
