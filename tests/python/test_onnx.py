"""The onnx package's single-node test cases, for every ONNX op that a spec claims.

An adapter turns a node's inputs and attributes into a call. Most ops need none: their inputs are
the op's, in order, and their attributes are its keywords.
"""

import warnings
from functools import reduce

import ml_dtypes
import numpy as np
import onnx
import opmill
import pytest
from onnx import helper, numpy_helper
from onnx.backend.test.case.node import collect_testcases

CLAIMS = [(op.onnx_name, op) for op in opmill.ops() if op.onnx_name]
CLAIMED = dict(CLAIMS)
DTYPES = {np.dtype(each) for each in [*"?bhilBHILefd", ml_dtypes.bfloat16]}
ADAPTERS = {}


def adapts(*op_types):
    def register(adapter):
        ADAPTERS.update(dict.fromkeys(op_types, adapter))
        return adapter

    return register


def plain(op, *inputs, **attributes):
    return op(*inputs, **attributes)


@adapts("Max", "Min")
def variadic(op, *inputs):
    return reduce(op, inputs)


@adapts("Cast")
def cast(op, x, to):
    return op(x, dtype=helper.tensor_dtype_to_np_dtype(to))


@adapts("Pow")
def power(op, x, y):
    """ONNX lets the exponent have a dtype of its own, and opmill does not promote."""
    common = np.result_type(x, y)
    result = op(opmill.cast(x, dtype=common), opmill.cast(y, dtype=common))
    return opmill.cast(result, dtype=x.dtype)


@adapts("Mod")
def mod(op, x, y, fmod=0):
    return (opmill.fmod if fmod else op)(x, y)


@adapts("BitShift")
def bit_shift(op, x, y, direction):
    return (op if direction == b"LEFT" else opmill.bitwise_right_shift)(x, y)


@adapts("Gelu")
def gelu(op, x, approximate=b"none"):
    return (opmill.gelu_tanh if approximate == b"tanh" else op)(x)


@adapts("LeakyRelu")
def leaky_relu(op, x, alpha=None):
    return op(x, negative_slope=alpha)


@adapts("Selu")
def selu(op, x, **constants):
    if constants:
        pytest.skip("selu's alpha and gamma are fixed, as in PyTorch")
    return op(x)


@adapts("Swish")
def swish(op, x, alpha=1):
    if alpha != 1:
        pytest.skip("silu has no alpha, as in PyTorch")
    return op(x)


@adapts("IsInf")
def isinf(op, x, detect_negative=1, detect_positive=1):
    wanted = np.where(opmill.signbit(x), detect_negative != 0, detect_positive != 0)
    return opmill.logical_and(op(x), wanted)


@adapts(*(op_type for op_type in CLAIMED if op_type.startswith("Reduce")))
def reduction(op, x, axes=(), keepdims=1, noop_with_empty_axes=0):
    listed = () if axes is None else tuple(axes)
    axis = listed if listed or noop_with_empty_axes else None
    if op.onnx_name in ("ReduceMax", "ReduceMin") and any(x.shape[k] == 0 for k in listed):
        pytest.skip("max and min of nothing are errors, as in NumPy")
    return op(x, axis=axis, keepdims=keepdims)


@adapts("ArgMax", "ArgMin")
def position(op, x, axis=0, keepdims=1, select_last_index=0):
    if select_last_index:
        return x.shape[axis] - 1 - op(np.flip(x, axis), axis=axis, keepdims=keepdims)
    return op(x, axis=axis, keepdims=keepdims)


@adapts("LayerNormalization", "RMSNormalization")
def normalization(op, x, *affine, axis=-1, epsilon=1e-5):
    """Only the first output: an op has no others for the mean and the deviation."""
    return op(x, *affine, eps=epsilon, axis=tuple(range(axis % x.ndim, x.ndim)))


@adapts("Bernoulli")
def drawn(op, *inputs, **attributes):
    pytest.skip("the expected values are one draw from NumPy's generator")


def single_node_cases():
    # Importing the cases computes their expected values, some by overflowing on purpose.
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        cases = collect_testcases(None)
    for case in cases:
        nodes = case.model.graph.node
        # An expanded case tests another op's definition in terms of this one.
        is_own = len(nodes) == 1 and not nodes[0].domain and "_expanded" not in case.name
        if is_own and nodes[0].op_type in CLAIMED:
            yield case


CASES = list(single_node_cases())


def as_array(value):
    array = numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else value
    if not isinstance(array, np.ndarray | np.generic):
        pytest.skip("sequences and optionals are not arrays")
    if array.dtype not in DTYPES:
        pytest.skip(f"opmill has no dtype for {array.dtype}")
    return np.asarray(array)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    graph = case.model.graph
    (node,) = graph.node
    if not all(each.type.HasField("tensor_type") for each in graph.input):
        pytest.skip("sequences and optionals are not arrays")
    attributes = {each.name: helper.get_attribute_value(each) for each in node.attribute}
    for inputs, outputs in case.data_sets:
        given = {each.name: as_array(v) for each, v in zip(graph.input, inputs, strict=True)}
        wanted = as_array(outputs[0])
        # An input that is left out has an empty name, and None asks for the default.
        operands = [given[name] if name else None for name in node.input]
        adapter = ADAPTERS.get(node.op_type, plain)
        got = np.asarray(adapter(CLAIMED[node.op_type], *operands, **attributes))
        assert (got.dtype, got.shape) == (wanted.dtype, wanted.shape)
        if got.dtype.kind in "biu":
            np.testing.assert_array_equal(got, wanted)
        else:
            np.testing.assert_allclose(
                got.astype(np.float64), wanted.astype(np.float64), case.rtol, case.atol
            )


def test_each_claim_is_a_real_op_with_cases_and_is_made_once():
    assert len(CLAIMED) == len(CLAIMS)
    assert all(map(onnx.defs.has, CLAIMED))
    tested = {case.model.graph.node[0].op_type for case in CASES}
    assert all(op.random for op_type, op in CLAIMS if op_type not in tested)
