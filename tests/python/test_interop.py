"""Arrays from other libraries, shared rather than copied."""

import array
import ctypes
import subprocess
import sys
import tracemalloc

import numpy as np
import opmill
import pytest
from support import FLOATS, INTEGERS, assert_same, needs


class OnlyDLPack:
    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **keywords):
        return self.array.__dlpack__(**keywords)


class OldDLPack(OnlyDLPack):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__()


class OnlyArray:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


class Subclass(np.ndarray):
    pass


SHARERS = [OnlyDLPack, OldDLPack, memoryview, lambda x: x.view(Subclass)]


@pytest.mark.parametrize("wrap", SHARERS)
@pytest.mark.parametrize("dtype", ["bool", *INTEGERS, *FLOATS])
def test_inputs_and_out(wrap, dtype):
    x = (np.arange(24).reshape(4, 6) % 3).astype(dtype)[::-1, ::2].T
    out = np.zeros((3, 8), bool)[:, ::2]
    wrapped = wrap(out)
    assert opmill.equals(wrap(x), x[0], out=wrapped) is wrapped
    assert_same(out, x == x[0])
    assert_same(opmill.equals(wrap(x[:0]), 1), x[:0] == 1)


@pytest.mark.parametrize("wrap", [*SHARERS, np.asarray])
def test_nothing_is_copied(wrap):
    x, out = np.zeros((1000, 1000), np.float32), np.empty((1000, 500), bool)
    tracemalloc.start()
    opmill.equals(wrap(x[:, ::2]), wrap(x.T[:, 500:]), out=wrap(out))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < out.nbytes / 10


def test_standard_buffers():
    assert opmill.equals(array.array("i", [1, 2]), (ctypes.c_int * 2)(1, 3)).tolist() == [1, 0]
    out = bytearray(2)
    opmill.oldlt(b"ab", 98, out=out)
    assert out == b"\1\0"


def test_an_object_that_may_give_a_copy_is_only_an_input():
    x = np.arange(3)
    assert opmill.equals(OnlyArray(x), x).all()
    with pytest.raises(TypeError, match="out must be an array"):
        opmill.equals(x, x, out=OnlyArray(np.zeros(3, bool)))


def test_dlpack_refusals():
    frozen = np.broadcast_to(False, (3,))
    assert opmill.equals(OnlyDLPack(frozen), False).all()
    with pytest.raises(ValueError, match="out is read-only"):
        opmill.equals(frozen, frozen, out=OnlyDLPack(frozen))
    with pytest.raises(TypeError, match="x has an unsupported dtype"):
        opmill.equals(OnlyDLPack(np.zeros(3, complex)), 0)


def test_bf16_through_ml_dtypes():
    bf16 = pytest.importorskip("ml_dtypes").bfloat16
    x = np.array([1, 0.1, np.nan], bf16)
    assert opmill.equals(x, 0.1).tolist() == [False, True, False]
    assert opmill.equals(x, [1, 0.1, 0]).tolist() == [True, True, False]
    assert opmill.equals(x, bf16(1)).tolist() == [True, False, False]
    assert opmill.boolean_or(x, x, bf16(1)).tolist() == [False, True, True]
    assert opmill.probablistic_merge(x, 2, 1).dtype == bf16
    assert type(opmill.probablistic_merge(x[0], 2, 1)) is bf16


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64"])
def test_tensors_come_back_as_tensors(torch, dtype):
    x = torch.arange(12).reshape(3, 4).to(getattr(torch, dtype)).T
    merged = opmill.probablistic_merge(0, x, 1)
    assert (merged.dtype, merged.stride()) == (x.dtype, x.stride())
    assert torch.equal(merged, x)
    assert torch.equal(opmill.oldlt(x, [1, 5, 9]), x < torch.tensor([1, 5, 9]))
    assert torch.equal(opmill.equals_with_eps(x, 0), torch.tensor(11))
    assert torch.equal(opmill.probablistic_merge(x[1, 1], 0, 0), x[1, 1])
    assert opmill.equals(x[:0], 1).shape == (0, 3)


def test_a_tensor_beside_an_array(torch):
    x = torch.arange(3)
    assert torch.equal(opmill.equals(np.arange(3), x), torch.ones(3, dtype=torch.bool))
    assert x.resize_(100).shape == (100,)


def test_bf16_tensors_need_no_ml_dtypes(torch):
    code = """if True:
        import sys; sys.modules["ml_dtypes"] = None
        import opmill, torch
        x = torch.tensor([1.5, 2], dtype=torch.bfloat16)
        merge = opmill.probablistic_merge
        print(merge(x, 3, 0).tolist(), merge(x, [4, 5], 1).tolist(), merge(x[0], 3, 1).item())
    """
    shown = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=120)
    assert shown.strip() == "[1.5, 2.0] [4.0, 5.0] 3.0"


def test_a_graph_is_never_dropped_in_silence(torch):
    x = torch.ones(3, requires_grad=True)
    with pytest.raises(ValueError, match="y requires grad"):
        opmill.probablistic_merge(0, x, 0.5, out=x.detach().clone())
    with pytest.raises(ValueError, match="out requires grad"):
        opmill.probablistic_merge(x.detach(), 0, 0.5, out=x)
    with pytest.raises(TypeError, match="probability must be a real number"):
        opmill.probablistic_merge(x.detach(), 0, x[0])
    with torch.no_grad():
        assert opmill.equals(x, 1).all()


def test_autograd_sees_a_write_to_out(torch):
    weight, saved = torch.ones(3, requires_grad=True), torch.ones(3)
    loss = (weight * saved).sum()
    assert opmill.probablistic_merge(saved, 2, 1, out=saved) is saved
    assert saved.tolist() == [2, 2, 2]
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
    with torch.inference_mode():
        assert opmill.equals(saved, 2, out=torch.zeros(3, dtype=torch.bool)).all()


def test_tensors_that_are_refused(torch):
    x = torch.ones(3)
    for bad, kind, message in [
        (x.to("meta"), ValueError, "on device 'meta'"),
        (x.to_sparse(), TypeError, "sparse"),
        (x.to(torch.complex64).conj(), TypeError, "complex64"),
        (x.to(torch.complex64).conj().imag, ValueError, "resolve_neg"),
        (x.to(torch.float8_e5m2), TypeError, "unsupported dtype"),
    ]:
        with pytest.raises(kind, match=message):
            opmill.equals(bad, 0)


@needs("cast")
def test_a_torch_dtype_gives_a_tensor(torch):
    for dtype in (torch.bool, torch.int8, torch.float16, torch.bfloat16):
        assert torch.equal(opmill.cast(np.ones(2), dtype=dtype), torch.ones(2, dtype=dtype))
