"""log(x) = k ln(2) / 16 + table[k % 16] + log(1 + r), where k counts sixteenths of a binade."""

from mpmath import mp

from .. import FORMATS, Header, Real, minimax

ENTRIES = 16
# The first interval starts at half of this. It is placed so that log(1 + r) never lies in a
# higher binade than the result, whose error its rounding would then double.
START = mp.mpf(2) - mp.mpf(31) / 64 / ENTRIES


def _interval(j: int) -> tuple[Real, Real]:
    end = START - 1 + mp.mpf(j + 1) / ENTRIES
    return (end - mp.mpf(1) / ENTRIES if j else START / 2, end)


def _reach(j: int, inverse: Real) -> Real:
    return max(abs(z * inverse - 1) for z in _interval(j))


def _inverse(j: int) -> Real:
    """The best inverse for which z * inverse - 1 is exact: with b bits, it is below 2^(1 - b)."""
    if j == 0:
        return mp.mpf(1)
    exact = [
        inverse
        for bits in (5, 6)
        for inverse in mp.linspace(0.5, 1, 2 ** (bits - 1) + 1)
        if _reach(j, inverse) < 2 ** (1 - bits)
    ]
    return min(exact, key=lambda inverse: _reach(j, inverse))


INVERSES = [_inverse(j) for j in range(ENTRIES)]
_ENDS = [z * inverse - 1 for j, inverse in enumerate(INVERSES) for z in _interval(j)]
REDUCED = (min(_ENDS), max(_ENDS))


def _on_grid(value: Real, places: int) -> Real:
    return mp.ldexp(mp.nint(mp.ldexp(value, places)), -places)


def define(header: Header) -> None:
    step = mp.ln2 / ENTRIES
    logs = [-mp.log(inverse) - j * step for j, inverse in enumerate(INVERSES)]
    for fmt in FORMATS:
        # Any logarithm on this grid is representable, so the high parts add up exactly.
        places = fmt.precision - fmt.pick(7, 10)
        step_high = _on_grid(step, places)
        highs = [_on_grid(log, places) for log in logs]
        lows = [log - high for log, high in zip(logs, highs, strict=True)]
        header.constant("log_start", fmt, START / 2, "Where the interval around 1 starts.")
        header.constant("log_step_high", fmt, step_high, f"ln(2) / 16, to {places} places.")
        header.constant("log_step_low", fmt, step - step_high, "The rest of it.")
        header.table("log_inverses", fmt, INVERSES, "About 1 / z, in at most six bits.")
        header.table("log_highs", fmt, highs, f"-log(inverse) - j ln(2) / 16, to {places} places.")
        header.table("log_lows", fmt, lows, "The rest of each.")

        curve = minimax(
            lambda r: (mp.log1p(r) - r) / r**2, REDUCED, fmt.pick(3, 7), fmt, weight=lambda r: r
        )
        header.polynomial("log_poly", curve, "(log(1 + r) - r) / r^2.")
        for base in (2, 10):
            factor = 1 / mp.log(base)
            high = mp.fadd(factor, 0, prec=fmt.precision, rounding="d")
            doc = f"1 / ln({base}) in two parts of one sign, so that an infinity survives both."
            header.table(f"log{base}_factor", fmt, [high, factor - high], doc)
