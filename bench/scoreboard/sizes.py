"""The sizes and shapes of the cases. The second set shows whether tuning was for the first."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    """Each mapping has a size that fits the cache and one that does not, by their labels."""

    lengths: Mapping[str, int]
    squares: Mapping[str, tuple[int, int]]
    images: Mapping[str, tuple[int, int, int, int]]
    short_row: int
    long_row: int
    point: int  # the width of a list of points
    query: int
    pairs: tuple[int, int, int]  # the rows of each matrix, and their length
    small: tuple[int, int]


STANDARD = Sizes(
    lengths={"64K": 65_531, "16M": 16_777_213},
    squares={"64K": (255, 257), "16M": (4095, 4097)},
    images={"64K": (2, 33, 31, 31), "16M": (81, 64, 57, 57)},
    short_row=16,
    long_row=1000,
    point=3,
    query=768,
    pairs=(512, 512, 128),
    small=(16, 1000),
)

SECOND = Sizes(
    lengths={"40K": 40_009, "25M": 25_000_003},
    squares={"40K": (129, 311), "25M": (7001, 3571)},
    images={"40K": (3, 18, 27, 27), "25M": (43, 96, 78, 78)},
    short_row=27,
    long_row=1700,
    point=5,
    query=384,
    pairs=(300, 700, 200),
    small=(9, 600),
)

SIZES = {"standard": STANDARD, "second": SECOND}
