"""The longer logarithm that pow needs, on log's intervals."""

from mpmath import mp

from .. import FORMATS, Header, Real, minimax
from .log import REDUCED


def _cubic_part(r: Real) -> Real:
    return (mp.log1p(r) - r + r**2 / 2) / r**3


def define(header: Header) -> None:
    for fmt in FORMATS:
        fit = minimax(_cubic_part, REDUCED, fmt.pick(3, 8), fmt, weight=lambda r: r**2)
        header.polynomial("pow_poly", fit, "(log(1 + r) - r + r^2 / 2) / r^3.")
