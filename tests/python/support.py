"""What the tests of the Python package share."""

import numpy as np
import opmill
import pytest
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

FLOATS = ["float16", "float32", "float64"]
INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]


def needs(*names):
    """Skips a test in a build that leaves out one of these ops."""
    missing = [name for name in names if not hasattr(opmill, name)]
    return pytest.mark.skipif(bool(missing), reason=f"built without {', '.join(missing)}")


def assert_same(found, wanted):
    """In dtype, shape and value; NaN equals NaN."""
    np.testing.assert_array_equal(found, wanted, strict=True)


def _values(dtype, shape, seed):
    """Few distinct values, so that pairs are often equal, and the dtype's awkward ones."""
    dtype = np.dtype(dtype)
    if dtype.kind == "f":
        limits = np.finfo(dtype)
        pool = [0, -0.0, 1, 1.001, -2.5, np.nan, np.inf, -np.inf, limits.max, limits.min]
        pool.append(limits.smallest_subnormal)
    elif dtype.kind == "b":
        pool = [False, True]
    else:
        limits = np.iinfo(dtype)
        pool = [0, 0, 1, 2, 100, limits.min, limits.max, limits.max - 1]
    return np.asarray(np.random.default_rng(seed).choice(np.array(pool, dtype), shape))


@st.composite
def laid_out(draw, dtype, shape):
    """An array in any axis order, with any steps, alignment and byte order."""
    dtype = np.dtype(dtype)
    order = draw(st.permutations(range(len(shape))))
    steps = [draw(st.sampled_from([1, 1, 1, 2, -1, -3])) for _ in shape]
    room = [shape[axis] * abs(steps[axis]) for axis in order]
    storage = draw(st.sampled_from(["plain"] * 4 + ["unaligned", "swapped", "in a record"]))
    if storage == "unaligned":
        size = int(np.prod(room)) * dtype.itemsize
        base = np.zeros(size + 1, np.uint8)[1:].view(dtype).reshape(room)
    elif storage == "in a record":
        base = np.zeros(room, [("pad", "u1"), ("value", dtype)])["value"]
    else:
        base = np.zeros(room, dtype.newbyteorder() if storage == "swapped" else dtype)
    array = base.transpose(np.argsort(order))[(*(slice(None, None, step) for step in steps), ...)]
    array[...] = _values(dtype, shape, draw(st.integers(0, 999)))
    return array


@st.composite
def pairs(draw, dtypes):
    """Two arrays of one dtype that broadcast together, and their common shape."""
    dtype = draw(st.sampled_from(dtypes))
    most_dims, longest = draw(st.sampled_from([(4, 5), (2, 70), (1, 700)]))
    shapes = draw(
        hnp.mutually_broadcastable_shapes(
            num_shapes=2, max_dims=most_dims, min_side=0, max_side=longest
        )
        | hnp.array_shapes(max_dims=most_dims, max_side=longest).map(
            lambda shape: hnp.BroadcastableShapes((shape, shape), shape)
        )
    )
    x, y = (draw(laid_out(dtype, shape)) for shape in shapes.input_shapes)
    return x, y, shapes.result_shape
