"""Multiples of pi for trigonometric argument reduction."""

from mpmath import mp

from .. import F64, FORMATS, Header

BAND_WORDS = 5


def define(header: Header) -> None:
    for fmt in FORMATS:
        header.constant("two_over_pi", fmt, 2 / mp.pi, "2 / pi.")
        words = fmt.split(mp.pi / 2, fmt.precision, fmt.precision)
        header.table("half_pi", fmt, words, "pi / 2 in three words.")
    with mp.workprec(1500):
        scaled = [mp.fmod(mp.ldexp(2 / mp.pi, 64 * band - 52), 4) for band in range(16)]
        bands = [F64.split(value, *[F64.precision] * (BAND_WORDS - 1)) for value in scaled]
    header.table(
        "two_over_pi_bands",
        F64,
        (band[word] for word in range(BAND_WORDS) for band in bands),
        "2^(64 band - 52) * 2 / pi modulo 4: a row of 16 bands for each word.",
    )
