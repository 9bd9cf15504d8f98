"""op.grad: its arguments and what it returns."""

import sys

import numpy as np
import opmill
import pytest
from support import assert_same, needs

pytestmark = needs(
    "multiply", "where", "clip", "sum", "exp", "dropout", "cast", "nextafter", "igamma"
)

X, Y = np.float32([[1, 2, 3], [4, 5, 6]]), np.float32([1, 2, 4])
DZ = np.ones_like(X)
DX, DY = np.float32([Y, Y]), np.float32([5, 7, 9])


def assert_gradients(found, *wanted):
    assert type(found) is tuple
    assert [each is None for each in found] == [each is None for each in wanted]
    for one, other in zip(found, wanted, strict=True):
        assert_same(one, other)


def test_there_is_one_entry_per_input():
    assert_gradients(opmill.multiply.grad(DZ, X, Y), DX, DY)
    assert_gradients(opmill.multiply.grad(DZ, X, 2), 2 * DZ, None)
    assert_gradients(opmill.clip.grad(DZ, X, max=4.5), np.float32(X < 4.5), None, None)
    assert_gradients(
        opmill.where.grad(DZ, X > 2, X, Y), None, np.float32(X > 2), np.float32([1, 1, 0])
    )
    assert_gradients(opmill.multiply.grad(*[np.int32([1])] * 3), None, None)
    assert_gradients(opmill.equals.grad(X > 0, X, Y), 0 * X, 0 * Y)
    assert_gradients(opmill.igamma.grad(np.ones(1), np.ones(1), np.zeros(1)), None, np.ones(1))


@pytest.mark.parametrize("wrt", ["y", 1, ["y"], (1,)])
def test_wrt_picks_inputs(wrt):
    assert_gradients(opmill.multiply.grad(DZ, X, Y, wrt=wrt), None, DY)


@pytest.mark.parametrize("dtype", ["<f4", ">f4"])
def test_out_is_written_and_returned(dtype):
    dy = np.empty(3, dtype)
    found = opmill.multiply.grad(DZ, X, Y, out=(None, dy))
    assert found[0] is None
    assert found[1] is dy
    assert dy.tolist() == DY.tolist()


def test_keywords_are_those_of_the_forward_call():
    rows = np.float32([[1], [2]])
    assert_gradients(opmill.sum.grad(rows, X, axis=1, keepdims=True), rows * DZ)
    assert_gradients(opmill.sum.grad(rows[:, 0], x=X, axis=1), rows * DZ)
    assert_gradients(opmill.cast.grad(np.float16(X), X, dtype="f16"), X)
    assert_gradients(opmill.cast.grad(np.float64(X), X), X)
    assert_gradients(opmill.exp.grad(DZ, X, z=X), X)  # which shows that z is read


def test_lists_and_scalars_take_dtypes_as_they_do_forward():
    assert_gradients(opmill.sum.grad(1, X), DZ)
    assert_gradients(opmill.multiply.grad(DZ.tolist(), X, [1, 2, 4]), DX, DY)
    assert_gradients(opmill.multiply.grad(DZ, X, np.float64(2)), 2 * DZ, np.float32(21))


def test_draws_are_replayed_and_the_rng_stays():
    rng, ones = opmill.Rng(3, 10), np.ones(50_000)
    [dx] = opmill.dropout.grad(ones, ones, keep=0.5, rng=rng)
    assert rng.offset == 10
    assert_same(dx, opmill.dropout(ones, keep=0.5, rng=rng))


@pytest.mark.parametrize(
    ("dz", "keywords", "error", "message"),
    [
        (Y, {}, ValueError, "dz has shape"),
        (None, {}, TypeError, "dz must be an array"),
        (np.float64(DZ), {}, TypeError, "dz is f64"),
        (DZ, {"z": Y}, ValueError, "the result has shape"),
        (DZ, {"wrt": "q"}, ValueError, "not an input's name"),
        (DZ, {"wrt": 2}, ValueError, "not an input's name"),
        (DZ, {"wrt": 0, "out": (DZ,)}, TypeError, "not both"),
        (DZ, {"out": DZ}, TypeError, "out must be a tuple"),
        (DZ, {"out": (np.broadcast_to(DZ, DZ.shape),)}, ValueError, "read-only"),
        (DZ, {"axis": 0}, TypeError, "unexpected keyword"),
    ],
)
def test_refusals(dz, keywords, error, message):
    with pytest.raises(error, match=message):
        opmill.multiply.grad(dz, X, Y, **keywords)


def test_no_reference_is_kept():
    dx = np.empty_like(X)
    before = sys.getrefcount(dx), sys.getrefcount(X)
    opmill.multiply.grad(DZ, X, Y, out=(dx, None))
    with pytest.raises(ValueError, match="gradient of y has shape"):
        opmill.multiply.grad(DZ, X, Y, out=(dx, dx))
    assert (sys.getrefcount(dx), sys.getrefcount(X)) == before


def test_an_op_shows_its_gradient_or_says_that_it_has_none():
    assert opmill.multiply.gradient_formula.splitlines() == ["dx = dz * y", "dy = dz * x"]
    assert "dy = dz * x" in opmill.multiply.__doc__
    assert opmill.nextafter.gradient_formula is None
    with pytest.raises(ValueError, match="nextafter: it has no gradient"):
        opmill.nextafter.grad(DZ, X, Y)
