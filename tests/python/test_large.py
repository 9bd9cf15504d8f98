"""Arrays past the cache take other paths: streamed stores, and values that are not kept."""

import numpy as np
import opmill
import pytest
from scipy import special

COUNT = 9_000_011
GUARD = 0x55

pytestmark = pytest.mark.usefixtures("each_target")


@pytest.fixture(scope="module")
def x():
    return np.random.default_rng(0).random(COUNT, np.float32) * 8 - 4


def check_written(call, expected, offset):
    """The output starts `offset` elements past a cache line, between bytes that must stay."""
    memory = np.full(expected.nbytes + 256, GUARD, np.uint8)
    start = -memory.ctypes.data % 64 + 64 + offset * expected.itemsize
    out = memory[start : start + expected.nbytes].view(expected.dtype).reshape(expected.shape)
    call(out)
    assert (out == expected).all()
    assert (memory[:start] == GUARD).all() and (memory[start + expected.nbytes :] == GUARD).all()


@pytest.mark.parametrize("offset", [0, 3])
def test_streamed_outputs_of_every_width(x, offset):
    check_written(lambda out: opmill.negative(x, out=out), -x, offset)
    check_written(lambda out: opmill.add(x, x, out=out), x + x, offset)
    y = x[::-1]
    check_written(lambda out: opmill.add(x, y, out=out), x + y, offset)
    check_written(lambda out: opmill.less(x, 1, out=out), x < 1, offset)
    for dtype in np.int8, np.float16, np.float64:
        check_written(lambda out: opmill.cast(x, out=out), x.astype(dtype), offset)


def test_a_staged_formula_gives_the_bits_of_short_calls(x):
    pieces = np.tile(
        np.concatenate([opmill.softplus(each) for each in x[:900].reshape(-1, 3)]), 9999
    )
    check_written(lambda out: opmill.softplus(np.tile(x[:900], 9999), out=out), pieces, 5)


def test_streamed_gradients_need_not_share_an_alignment(x):
    y, dz = x + 1, x * 2
    dx = np.empty(COUNT + 1, np.float32)[1:]
    check_written(lambda out: opmill.multiply.grad(dz, x, y, out=(dx, out)), dz * x, 2)
    assert (dx == dz * y).all()


@pytest.mark.parametrize(
    ("shape", "axis"),
    [((5, 300_001), 1), ((150_001, 9), 0), ((1100, 1001), 1), ((70, 30, 90), (0, 2))],
)
def test_softmax_whether_or_not_its_exponentials_are_kept(x, shape, axis):
    rows = x[: np.prod(shape)].reshape(shape)
    expected = special.softmax(rows.astype(np.float64), axis)
    np.testing.assert_allclose(opmill.softmax(rows, axis=axis), expected, rtol=2e-6)
