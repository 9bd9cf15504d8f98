"""erfinv(x) / x as a function of w = -log(1 - x^2)."""

from mpmath import mp

from .. import FORMATS, Header, Real
from ..piecewise import declare_pieces, fit_quarter_octaves


def ratio(w: Real) -> Real:
    x = mp.sqrt(-mp.expm1(-w))
    return mp.erfinv(x) / x if x else mp.sqrt(mp.pi) / 2


def define(header: Header) -> None:
    for fmt in FORMATS:
        density = fmt.pick(1.75, 0.8125)
        pieces = fit_quarter_octaves(ratio, density, 0, fmt.pick(4, 12), fmt)
        header.constant("erfinv_density", fmt, density, "Takes the greatest w to under 30.")
        declare_pieces(header, "erfinv_pieces", pieces, "erfinv(x) / x, in w.")
