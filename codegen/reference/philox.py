"""Draws, from the mapping that docs/results.md states."""

from functools import lru_cache

_WORD = 0xFFFFFFFF
Words = tuple[int, int, int, int]


@lru_cache(maxsize=1 << 14)
def philox4x32_10(counter: Words, key: tuple[int, int]) -> Words:
    c0, c1, c2, c3 = counter
    k0, k1 = key
    for _ in range(10):
        high0, low0 = divmod(0xD2511F53 * c0, 1 << 32)
        high1, low1 = divmod(0xCD9E8D57 * c2, 1 << 32)
        c0, c1, c2, c3 = high1 ^ c1 ^ k0, low1, high0 ^ c3 ^ k1, low0
        k0, k1 = (k0 + 0x9E3779B9) & _WORD, (k1 + 0xBB67AE85) & _WORD
    return c0, c1, c2, c3


def uniform(seed: int, position: int, draw: int, precision: int, attempt: int = 0) -> float:
    """The draw's first `precision` bits, as a fraction."""
    block, place = divmod(position % 2**64, 8)
    fraction = 0
    for digit in range(4):
        words = philox4x32_10(
            (block & _WORD, block >> 32, 4 * draw + digit, attempt), (seed & _WORD, seed >> 32)
        )
        fraction = fraction << 16 | (words[place // 2] >> 16 * (place % 2)) & 0xFFFF
    return (fraction >> (64 - precision)) / (1 << precision)
