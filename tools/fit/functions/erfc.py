"""The slowly varying factor of erfc."""

from mpmath import mp

from .. import FORMATS, Header, Real
from ..piecewise import declare_pieces, fit_quarter_octaves


def scaled_erfc(a: Real) -> Real:
    return mp.exp(a * a) * mp.erfc(a)


def define(header: Header) -> None:
    for fmt in FORMATS:
        limit, density = fmt.pick(10.25, 27.5), fmt.pick(2.875, 1.0625)
        pieces = fit_quarter_octaves(scaled_erfc, density, 0, fmt.pick(6, 14), fmt)
        header.constant("erfc_limit", fmt, limit, "erfc rounds to 0 here.")
        header.constant("erfc_density", fmt, density, "Takes the limit to just under 30.")
        declare_pieces(header, "erfc_pieces", pieces, "exp(a^2) erfc(a).")
