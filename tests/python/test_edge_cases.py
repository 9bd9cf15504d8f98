"""Inputs that have broken other kernel libraries, each widened to its kind.

Those that need one call in one dtype are examples in their ops' specs.
"""

import numpy as np
import opmill
import pytest
from support import FLOATS, INTEGERS, assert_same

pytestmark = pytest.mark.usefixtures("each_target")

LENGTHS = (1, 7, 8, 33, 70)


@pytest.mark.parametrize("dtype", ["bool", *INTEGERS, *FLOATS])
def test_a_true_result_is_the_byte_one(dtype):
    for length in range(1, 130):
        ones = np.ones(length, dtype)
        assert (opmill.equals(ones, ones[0]).view(np.uint8) == 1).all()
        assert (opmill.equals(ones, ones).view(np.uint8) == 1).all()


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", ["minimum", "maximum"])
def test_a_broadcast_nan_wins_from_either_side(name, dtype):
    op = getattr(opmill, name)
    for length in LENGTHS:
        column, tens = np.array([[10], [np.nan], [10]], dtype), np.full(length, 10, dtype)
        wanted = np.repeat(column, length, axis=1)
        assert_same(op(column, tens), wanted)
        assert_same(op(tens, column), wanted)


@pytest.mark.parametrize("dtype", FLOATS)
def test_a_nan_or_a_signed_zero_decides_from_every_place(dtype):
    for length in LENGTHS:
        planted = np.eye(length, dtype=bool)
        for axis in (0, 1):
            for reduce in (opmill.max, opmill.min):
                assert np.isnan(
                    reduce(np.where(planted, np.nan, 42).astype(dtype), axis=axis)
                ).all()
            zeros = np.where(planted, -0.0, 0.0).astype(dtype)
            assert np.signbit(opmill.min(zeros, axis=axis)).all()
            assert not np.signbit(opmill.max(-zeros, axis=axis)).any()


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", ["sum", "mean", "var", "norm2", "logsumexp", "softmax"])
def test_no_fold_depends_on_the_address(name, dtype):
    terms = np.random.default_rng(3).normal(size=430).astype(dtype)
    room = np.zeros(terms.nbytes + 64, np.uint8)
    results = set()
    for start in range(64):
        moved = room[start : start + terms.nbytes].view(dtype)
        moved[:] = terms
        results.add(getattr(opmill, name)(moved).tobytes())
    assert len(results) == 1


@pytest.mark.parametrize("dtype", FLOATS)
def test_a_reversed_and_thinned_view_against_a_scalar(dtype):
    x = np.random.default_rng(4).normal(size=(300, 1000, 2)).astype(dtype)[::-1, :, 1]
    assert_same(opmill.subtract(x, 0.25), x - x.dtype.type(0.25))


@pytest.mark.parametrize("dtype", ["int8", "int16", *FLOATS])
@pytest.mark.parametrize("side", [2, 17, 91, 300])
def test_a_matrix_plus_its_transpose_in_place(side, dtype):
    h = np.random.default_rng(side).integers(-50, 50, (side, side)).astype(dtype)
    wanted = h + h.T
    assert_same(opmill.add(h, h.T, out=h), wanted)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_no_division_traps(dtype):
    least = np.iinfo(dtype).min
    for length in LENGTHS:
        x, zeros = np.full(length, least or 5, dtype), np.zeros(length, dtype)
        for name in ("floor_divide", "trunc_divide", "remainder", "fmod"):
            op = getattr(opmill, name)
            assert_same(op(x, zeros), zeros)
            assert_same(op(x, 0), zeros)
            for divisor in (-1, zeros - 1) if least else ():
                assert_same(op(x, divisor), x if name.endswith("divide") else zeros)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_a_shift_by_the_width_or_more(dtype):
    limits = np.iinfo(dtype)
    for count in (limits.bits, limits.bits + 1, limits.max, *([-1, limits.min] * (limits.min < 0))):
        for counts in (count, np.full(33, count, dtype)):
            assert not opmill.bitwise_left_shift(np.ones(33, dtype), counts).any()
            assert not opmill.bitwise_right_shift(np.full(33, limits.max, dtype), counts).any()
            if limits.min:
                assert (opmill.bitwise_right_shift(np.full(33, -8, dtype), counts) == -1).all()


@pytest.mark.parametrize("dtype", ["int8", "uint8"])
def test_bytes_widen_before_they_multiply_or_add(dtype):
    extreme = np.iinfo(dtype).min or np.iinfo(dtype).max
    for length in (1, 64, 70_001):
        x = np.full(length, extreme, dtype)
        assert int(opmill.dot(x, x)) == length * extreme**2
        assert int(opmill.sum(x)) == length * extreme


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("name", ["dropout", "inverted_dropout"])
def test_a_dropped_infinity_is_zero(name, dtype):
    dropped = getattr(opmill, name)(np.full(1001, np.inf, dtype), 0.5, rng=opmill.Rng(1))
    assert set(dropped.tolist()) == {0, np.inf}


@pytest.mark.parametrize(
    ("name", "identity"), [("sum", 0), ("prod", 1), ("norm2", 0), ("any", 0), ("all", 1)]
)
@pytest.mark.parametrize("shape", [(0,), (0, 3), (3, 0, 70)])
def test_an_empty_axis_is_kept_with_the_identity(shape, name, identity):
    found = getattr(opmill, name)(np.zeros(shape), axis=shape.index(0), keepdims=True)
    assert found.shape == tuple(extent or 1 for extent in shape)
    assert (found == identity).all()
