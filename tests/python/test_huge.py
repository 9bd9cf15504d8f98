"""Arrays past 2^31 elements and 2^32 bytes. Most here are zeros whose pages are never written, and
so take no memory; `./dev test --huge` adds those that take 9 GB."""

import os
import sys

import numpy as np
import opmill
import pytest
from support import assert_same

COUNT = 2**32 + 77

pytestmark = pytest.mark.skipif(sys.maxsize < COUNT, reason="needs 64-bit addresses")
fills_memory = pytest.mark.skipif("OPMILL_HUGE" not in os.environ, reason="needs --huge")


@pytest.fixture
def marked():
    """Zeros, but for a byte on each side of 2^31 and of 2^32."""
    x = np.zeros(COUNT, np.uint8)
    x[[2**31 - 1, 2**31, 2**32 - 1, COUNT - 2]] = 1, 2, 3, 4
    return x


def test_a_position_past_two_to_the_32(marked):
    assert opmill.argmax(marked) == COUNT - 2


def test_a_sum_of_rows_past_two_to_the_32(marked):
    rows = marked[: COUNT // 3 * 3].reshape(3, -1)
    assert opmill.sum(rows, axis=1).tolist() == [0, 3, 7]


def test_a_count_past_two_to_the_32():
    ones = np.broadcast_to(np.ones(8192, np.uint8), (2**19 + 1, 8192))
    assert opmill.count_nonzero(ones) == 2**32 + 8192


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("turned", [False, True])
def test_rows_that_lie_gigabytes_apart(step, turned):
    room = np.zeros((5, 2**28 + 3), np.float32)[::step]
    x, out = (part.T if turned else part for part in (room[:, :70], room[:, -70:]))
    x[...] = dense = np.random.default_rng(0).integers(-9, 9, x.shape).astype(np.float32)
    assert_same(opmill.add(x, x, out=out), dense + dense)
    assert_same(opmill.multiply.grad(x, x, x, out=(out, None))[0], dense * dense)
    assert_same(opmill.dot.all_pairs(x, x), dense @ dense.T)
    for axis in (0, 1):
        assert_same(opmill.sum(x, axis=axis), dense.sum(axis))
        assert_same(opmill.argmax(x, axis=axis), dense.argmax(axis))
        powers = np.exp(dense.astype(np.float64))
        wanted = powers / powers.sum(axis, keepdims=True)
        np.testing.assert_allclose(opmill.softmax(x, axis=axis, out=out), wanted, rtol=2e-6)


@fills_memory
@pytest.mark.parametrize("step", [1, -1])
def test_every_element_of_a_map_is_written(marked, step):
    out = opmill.add(marked[::step], 1)[::step]
    assert out[[2**31 - 1, 2**31, 2**32 - 1, COUNT - 2]].tolist() == [2, 3, 4, 5]
    out -= marked
    assert out.min() == out.max() == 1


@fills_memory
def test_draws_past_two_to_the_31_continue_the_stream():
    count, rng = 2**31 + 99, opmill.Rng(1)
    drawn = opmill.uniform(shape=count, dtype="f16", rng=rng)
    assert rng.offset == count
    assert_same(
        drawn[-200:], opmill.uniform(shape=200, dtype="f16", rng=opmill.Rng(1, count - 200))
    )


@fills_memory
def test_a_gradient_past_two_to_the_31():
    x = np.zeros(2**31 + 99, np.float16)
    x[-3] = 1
    (dx,) = opmill.max.grad(np.float16(5), x)
    assert dx[-3] == 5 and np.count_nonzero(dx.view(np.uint16) << 1) == 1
