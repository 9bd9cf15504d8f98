"""The five founding ops against NumPy, over dtypes, shapes, strides, axes and overlap."""

from fractions import Fraction

import numpy as np
import opmill
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp
from support import FLOATS, INTEGERS, assert_same, laid_out, pairs

ALL = ["bool", *INTEGERS, *FLOATS]
PREDICATES = pytest.mark.parametrize(
    ("name", "reference"),
    [("equals", np.equal), ("oldlt", np.less), ("boolean_or", np.logical_or)],
)


@PREDICATES
@settings(max_examples=200)
@given(pairs(ALL))
def test_predicates(name, reference, pair):
    x, y, _ = pair
    found, wanted = opmill.op(name)(x, y), reference(x, y)
    assert_same(found, wanted)
    assert type(found) is type(wanted)


@PREDICATES
@given(pairs(ALL), st.data())
def test_predicates_into_out(name, reference, pair, data):
    x, y, shape = pair
    out = data.draw(laid_out(data.draw(st.sampled_from([bool, x.dtype.name])), shape))
    assert opmill.op(name)(x, y, out=out) is out
    assert_same(out.astype(float), np.asarray(reference(x, y), float))


@PREDICATES
@given(pairs(ALL), st.sampled_from([0, 1, True]))
def test_predicates_with_a_number(name, reference, pair, number):
    x = pair[0]
    assert_same(opmill.op(name)(x, number), reference(x, number))
    assert_same(opmill.op(name)(number, x), reference(number, x))


@given(pairs([*INTEGERS, *FLOATS]), st.sampled_from([0, 1, 2]))
def test_boolean_or_with_another_false(pair, comparable):
    x, y, _ = pair
    assert_same(opmill.boolean_or(x, y, comparable), (x != comparable) | (y != comparable))


def differs(a, b, eps):
    if a == b or not (np.isfinite(a) and np.isfinite(b)):
        return a != b
    a, b = Fraction(a), Fraction(b)
    return abs(a - b) > Fraction(eps) * max(1, abs(a), abs(b))


@settings(max_examples=200)
@given(pairs([*INTEGERS, *FLOATS]), st.sampled_from([0, 1e-5, 0.01, 0.6]), st.booleans(), st.data())
def test_equals_with_eps(pair, eps, keepdims, data):
    x, y, shape = pair
    axes = st.none() | hnp.valid_tuple_axes(len(shape))
    axis = data.draw(axes | st.integers(-len(shape), len(shape) - 1) if shape else axes)
    unequal = np.frompyfunc(differs, 3, 1)
    with np.errstate(invalid="ignore"):
        wanted = np.asarray(unequal(x.astype(object), y.astype(object), eps), np.int64)
    wanted = wanted.sum(axis, keepdims=keepdims)
    found = opmill.equals_with_eps(x, y, eps, axis=axis, keepdims=keepdims)
    assert_same(found, wanted)
    assert type(found) is type(wanted)
    out = data.draw(laid_out(np.int64, wanted.shape))
    opmill.equals_with_eps(x, y, eps=eps, axis=axis, keepdims=keepdims, out=out)
    assert_same(out.astype(np.int64), np.asarray(wanted))


def chosen(shape, dtype, probability, rng):
    """Where a merge of that shape takes y: it depends on nothing but the logical index."""
    ones = np.ones(int(np.prod(shape)), dtype)
    return opmill.probablistic_merge(0, ones, probability, rng=rng).reshape(shape) == 1


@settings(max_examples=200)
@given(pairs(FLOATS), st.sampled_from([0, 0.3, 1]), st.integers(0, 2**64 - 1), st.integers(0, 99))
def test_probablistic_merge(pair, probability, seed, offset):
    x, y, shape = pair
    rng = opmill.Rng(seed, offset)
    takes_y = chosen(shape, x.dtype.name, probability, opmill.Rng(seed, offset))
    assert_same(opmill.probablistic_merge(x, y, probability, rng=rng), np.where(takes_y, y, x))
    assert rng.offset == offset + takes_y.size


@pytest.mark.parametrize("probability", [0, 0.3, 0.999, 1])
def test_probablistic_merge_takes_y_that_often(probability):
    count = 10**6
    share = chosen((count,), "float32", probability, opmill.Rng(1)).mean()
    assert abs(share - probability) <= 5 * np.sqrt(probability * (1 - probability) / count)


@st.composite
def windows(draw, side):
    """A function from a square of twice the side to some view of it, side x side."""

    def cut():
        step = draw(st.sampled_from([1, 1, 2, -1]))
        start = draw(st.integers(0, side if abs(step) == 1 else 1))
        return slice(start, start + side * abs(step)), slice(None, None, step)

    (rows, row_step), (columns, column_step), turned = cut(), cut(), draw(st.booleans())
    return lambda base: base[rows, columns][row_step, column_step].transpose(
        (1, 0) if turned else (0, 1)
    )


@settings(max_examples=200)
@given(st.sampled_from([1, 3, 17, 91]), st.data())
def test_overlap_is_as_if_inputs_were_read_first(side, data):
    name, dtype, keywords = data.draw(
        st.sampled_from(
            [
                ("equals", "bool", {}),
                ("oldlt", "uint8", {}),
                ("boolean_or", "float32", {}),
                ("probablistic_merge", "float64", {"probability": 0.5}),
                ("equals_with_eps", "int64", {"axis": 0}),
            ]
        )
    )
    op = opmill.op(name)
    x, y, window = (data.draw(windows(side)) for _ in range(3))
    base = np.random.default_rng(side).integers(0, 2, (2 * side, 2 * side)).astype(dtype)
    wanted = base.copy()

    def call(x, y, **more):
        return op(x, y, **keywords, **more, **({"rng": opmill.Rng(5)} if op.random else {}))

    def out(array):
        return window(array)[0] if op.kind == "reduction" else window(array)

    out(wanted)[...] = call(x(base).copy(), y(base).copy())
    call(x(base), y(base), out=out(base))
    assert_same(base, wanted)


@given(pairs(["float32"]))
def test_results_are_in_numpys_memory_order(pair):
    x = pair[0].astype(np.float32, order="K")
    found, wanted = np.asarray(opmill.equals(x, x)), np.asarray(np.equal(x, x))
    long = [axis for axis, n in enumerate(wanted.shape) if n > 1 and wanted.size]
    assert [found.strides[axis] for axis in long] == [wanted.strides[axis] for axis in long]


def test_memory_order_of_mixed_and_reduced_results():
    rows = np.zeros((3, 4, 5))
    columns = np.asfortranarray(rows)
    assert opmill.equals(columns, rows).flags.c_contiguous
    assert opmill.equals(columns, np.zeros(5)).flags.f_contiguous
    assert opmill.equals(1, columns).flags.f_contiguous
    assert opmill.equals_with_eps(columns, columns, axis=1).flags.f_contiguous
