"""Every way to pass an argument."""

from fractions import Fraction

import numpy as np
import opmill
import pytest
from support import assert_same, needs

X = np.array([-2, 0, 0.5, 3], np.float32)


def test_inputs_and_extras_by_position_or_name():
    wanted = np.array([True, True, True, False])
    assert_same(opmill.boolean_or(X, 3, 3), wanted)
    assert_same(opmill.boolean_or(y=3, comparable=3, x=X), wanted)
    assert_same(opmill.boolean_or(X, 3, **{"".join(["compar", "able"]): 3}), wanted)
    assert_same(opmill.boolean_or(X, 0, None, out=None), X != 0)


@pytest.mark.parametrize("three", [np.int8(3), np.float16(3), np.array(3.0), Fraction(3)])
def test_any_real_scalar_is_a_number(three):
    assert_same(opmill.boolean_or(X, X, three), X != 3)


@pytest.mark.parametrize(("dtype", "big"), [(np.int64, -(2**63) + 1), (np.uint64, 2**64 - 2)])
def test_64_bit_integers_are_exact(dtype, big):
    x = np.array([big, big + 1], dtype)
    assert opmill.equals(x, big).tolist() == [True, False]
    assert opmill.equals(x, dtype(big)).tolist() == [True, False]
    assert opmill.equals(x, [big, 0]).tolist() == [True, False]
    assert opmill.boolean_or(x, x, comparable=big).tolist() == [False, True]


def test_scalars_and_lists_take_the_arrays_dtype():
    tenth = np.array([0.1], np.float32)
    for same in (0.1, np.float64(0.1), [0.1], (0.1,), [[0.1]]):
        assert opmill.equals(tenth, same).all()
    assert opmill.equals(np.uint8([1, 2]), [1.0, 3.0]).tolist() == [True, False]
    assert opmill.equals(np.arange(3), range(3)).all()
    assert opmill.equals(np.float32([2**70]), 2**70).all()
    assert opmill.equals(np.zeros(0, np.int8), []).shape == (0,)


def test_with_no_array_operands_keep_their_own_kind():
    assert opmill.equals(1, 1.0) is np.True_
    assert opmill.equals([1, 2], [1, 2.5]).tolist() == [True, False]
    assert opmill.equals([2**53 + 1], [2**53]).tolist() == [False]
    assert opmill.probablistic_merge([1, 2], 3, 0).dtype == np.float64
    assert type(opmill.probablistic_merge(np.float32(1), 3, 0)) is np.float32


def test_one_op_follows_each_calls_dtype_and_shape():
    for dtype, shape in [
        ("f4", (3,)),
        ("f4", (2, 3)),
        ("f8", (3,)),
        ("f2", ()),
        ("f2", (0, 1)),
    ] * 2:
        x = np.ones(shape, dtype)
        assert_same(opmill.probablistic_merge(x, 2, 0), x[()])
        assert opmill.probablistic_merge(x, np.ones((5, 1, 1), dtype), 0).shape[0] == 5


def test_out_may_be_a_tuple_of_one_or_of_rank_0():
    out = np.empty(4, bool)
    assert opmill.equals(X, X, out=(out,)) is out
    count = np.array(-1)
    assert opmill.equals_with_eps(X, 0, out=count) is count
    assert count == 3


def test_broadcast_rows_take_the_axes_that_y_spans():
    x = np.arange(24).reshape(2, 3, 4) % 5
    y = x[:, 1, :]
    equals = opmill.op("broadcast_bool", 0)
    assert_same(equals(x, y, axis=(0, 2)), x == y[:, None, :])
    assert_same(equals(x, [0, 1, 2], axis=1), x == np.arange(3)[:, None])
    assert_same(equals(x, y[0]), x == y[0])


@needs("clip")
def test_inputs_with_defaults():
    assert_same(opmill.clip(X), X)
    assert_same(opmill.clip(X, 0), X.clip(0))
    assert_same(opmill.clip(X, None, 1), X.clip(None, 1))
    assert_same(opmill.clip(X, max=[0, 0, 0, 1]), np.float32([-2, 0, 0, 1]))


@needs("where")
def test_an_input_of_fixed_dtype():
    assert_same(opmill.where(X > 0, X, 7), np.where(X > 0, X, 7))
    assert_same(opmill.where([1, 0, 0, 1], X, 7), np.float32([-2, 7, 7, 3]))
    assert_same(opmill.where(X > 0, 1, 0), np.int64([0, 0, 1, 1]))
    assert_same(opmill.where(X > 0, np.float32(1), 0), np.float32([0, 0, 1, 1]))
    with pytest.raises(TypeError, match="condition is f32; it must be bool"):
        opmill.where(X, X, X)


@needs("cast")
def test_a_chosen_output():
    for dtype in ("f16", "float16", np.float16, np.dtype("f2")):
        assert_same(opmill.cast(X, dtype=dtype), X.astype(np.float16))
    assert opmill.cast(X, dtype="i8").dtype == np.int8
    assert opmill.cast([1.5], dtype=int).tolist() == [1]
    assert opmill.cast(X, out=np.empty(4, np.uint8)).tolist() == [0, 0, 0, 3]
    with pytest.raises(TypeError, match="needs a value for 'dtype' or 'out'"):
        opmill.cast(X)
    with pytest.raises(TypeError, match="dtype is f16 but out is f32"):
        opmill.cast(X, dtype="f16", out=X.copy())
    for bad in ("f17", complex, ">f4", 3):
        with pytest.raises(TypeError):
            opmill.cast(X, dtype=bad)


@needs("normal")
def test_an_op_that_needs_no_input():
    drawn = opmill.normal(shape=(2, 3), dtype="f32", rng=opmill.Rng(1))
    assert (drawn.shape, drawn.dtype) == ((2, 3), np.float32)
    assert_same(opmill.normal(out=np.empty((2, 3), "f4"), rng=opmill.Rng(1)), drawn)
    assert_same(opmill.normal([0, 0, 0], shape=(2, 3), dtype="f32", rng=opmill.Rng(1)), drawn)
    assert opmill.normal(shape=5).shape == (5,)
    assert type(opmill.normal()) is np.float64
    with pytest.raises(ValueError, match="not that of out"):
        opmill.normal(shape=3, out=np.empty(4))
    for shape in (-1, (2**40, 2**40), (1,) * 33):
        with pytest.raises(ValueError):
            opmill.normal(shape=shape)


@needs("choice")
def test_a_table_does_not_set_the_shape():
    for _ in range(2):
        assert opmill.choice(X, np.float32([0, 0, 0, 1])) == X[3]
        assert np.shape(opmill.choice(X, np.ones_like(X))) == ()
    assert_same(opmill.choice([5, 6], [0, 1], shape=(2, 3)), np.full((2, 3), 6))


@needs("sum")
def test_a_reduction():
    x = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    assert type(opmill.sum(x)) is np.float32
    for axis in (None, 1, -1, (0, 2), ()):
        assert_same(opmill.sum(x, axis=axis), x.sum(axis))
        assert_same(opmill.sum(x, axis=axis, keepdims=True), x.sum(axis, keepdims=True))
    assert_same(opmill.sum(x, axis=[np.int8(0), 1]), x.sum((0, 1)))
    assert_same(opmill.sum([[1, 2], [3, 4]], axis=1), np.int64([3, 7]))


@needs("softmax")
def test_an_op_along_an_axis():
    x = np.arange(6.0).reshape(2, 3)
    for keywords, axis in [({}, -1), ({"axis": 0}, 0), ({"axis": None}, None)]:
        wanted = np.exp(x) / np.exp(x).sum(axis, keepdims=True)
        np.testing.assert_allclose(opmill.softmax(x, **keywords), wanted, rtol=1e-14)
        np.testing.assert_allclose(opmill.softmax(x.tolist(), **keywords), wanted, rtol=1e-14)


def test_small_contiguous_calls_follow_each_change_of_dtype_shape_and_output():
    """They take a short cut, which remembers the last dtype."""
    for dtype in [np.float32, np.int64, np.longlong, ">f4", np.float16, np.uint8, np.float32]:
        x = np.arange(6).reshape(2, 3).astype(dtype)
        assert_same(opmill.add(x, x), x + x)
        assert_same(opmill.add(x, x[:1]), x + x[:1])
        assert_same(opmill.less(x, x[::-1].copy(), out=np.ones((2, 3), bool)), x < x[::-1])
        assert_same(opmill.max(x), x.max())
        assert opmill.boolean_or(x, x, 2.0).tolist() == (x != 2).tolist()
    shifted = np.arange(5, dtype=np.float32)
    opmill.negative(shifted[:4], out=shifted[1:])
    assert shifted.tolist() == [0, 0, -1, -2, -3]
    with pytest.raises(ValueError, match="cannot hold"):
        opmill.boolean_or(np.uint8([1]), np.uint8([1]), 0.5)
