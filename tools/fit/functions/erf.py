"""The error function in equal pieces."""

from mpmath import mp

from .. import FORMATS, Header
from ..piecewise import declare_pieces, fit_piece


def define(header: Header) -> None:
    for fmt in FORMATS:
        limit, degree = fmt.pick(4, 6), fmt.pick(5, 12)
        density = fmt.round(mp.mpf(15.49) / limit)
        first = fit_piece(
            lambda a: mp.erf(a) - a, (0, 0.5 / density), degree, fmt, lambda a: 1 / mp.erf(a)
        )
        others = [
            fit_piece(mp.erf, ((k - 0.5) / density, (k + 0.5) / density), degree, fmt)
            for k in range(1, 16)
        ]
        header.constant("erf_limit", fmt, limit, "erf rounds to 1 here.")
        header.constant("erf_density", fmt, density, "Pieces per unit.")
        declare_pieces(header, "erf_pieces", [first, *others], "erf(a); at first erf(a) - a.")
