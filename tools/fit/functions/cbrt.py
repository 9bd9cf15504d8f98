"""A first guess at a cube root, good to a third of the precision."""

from mpmath import mp

from .. import FORMATS, Header, minimax


def define(header: Header) -> None:
    for fmt in FORMATS:
        header.polynomial("cbrt_poly", minimax(mp.cbrt, (1, 2), fmt.pick(2, 6), fmt), "cbrt(m).")
        below, above = 1 / mp.cbrt(2), mp.cbrt(2)
        parabola = [above * c for c in (1, (above - below) / 2, (above + below) / 2 - 1)]
        header.table("cbrt_steps", fmt, parabola, "The parabola through cbrt(2^(j + 1)), |j| <= 1.")
