"""Ops inside PyTorch's autograd and compiler."""

import importlib
import runpy
from pathlib import Path

import numpy as np
import opmill
import pytest
from support import needs

torch = pytest.importorskip("torch")
F = torch.nn.functional
pytestmark = needs(
    "gelu",
    "mish",
    "layer_norm",
    "log_softmax",
    "dot",
    "mean",
    "multiply",
    "where",
    "dropout",
    "cast",
    "nextafter",
)


def leaf(*shape, dtype=torch.float32):
    return torch.randn(shape, generator=torch.Generator().manual_seed(1)).to(dtype).requires_grad_()


def ours(x, weight):
    hidden = opmill.layer_norm(opmill.gelu(x * 2), weight, eps=1e-3)
    return opmill.dot(opmill.where(x > 0, hidden, 0.5), weight, axis=-1).sin().sum()


def theirs(x, weight):
    hidden = F.layer_norm(F.gelu(x * 2), weight.shape, weight, eps=1e-3)
    return (torch.where(x > 0, hidden, 0.5) @ weight).sin().sum()


def assert_agrees(function, rows=5):
    inputs = leaf(7, rows, dtype=torch.float64).T, leaf(7, dtype=torch.float64)
    found, wanted = function(*inputs), theirs(*inputs)
    torch.testing.assert_close(found, wanted)
    torch.testing.assert_close(
        torch.autograd.grad(found, inputs), torch.autograd.grad(wanted, inputs)
    )


def test_eager():
    assert_agrees(ours)


def test_compiled_with_graph_breaks():
    torch.compiler.reset()
    assert_agrees(torch.compile(ours, backend="aot_eager"))


def test_compiled_as_one_graph():
    importlib.import_module("opmill.torch")
    torch.compiler.reset()
    compiled = torch.compile(ours, backend="aot_eager", fullgraph=True)
    for rows in 5, 6:
        assert_agrees(compiled, rows)
    with torch.no_grad():
        torch.testing.assert_close(compiled(leaf(3, 4), leaf(4)), theirs(leaf(3, 4), leaf(4)))


@pytest.mark.parametrize("compiles", [False, True])
def test_a_random_op_replays_its_own_draws(compiles):
    rng, twin, x = opmill.Rng(4), opmill.Rng(4), leaf(200)

    def drop(x):
        return opmill.dropout(x * 1, 0.5, rng=rng)

    drop = torch.compile(drop, backend="aot_eager") if compiles else drop
    for z in [drop(x), drop(x)]:
        mask = opmill.dropout(torch.ones(200), 0.5, rng=twin)
        assert torch.equal(z, x * mask)
        assert torch.equal(torch.autograd.grad(z.sum(), x)[0], mask)
    with pytest.raises(ValueError, match="keep"):
        opmill.dropout(x, 2, rng=rng)
    assert rng.offset == 400


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float64])
def test_dtypes(dtype):
    x = leaf(3, dtype=dtype)
    opmill.cast(opmill.multiply(x, [1, 2, 3]), dtype=torch.float32).sum().backward()
    assert torch.equal(x.grad, torch.tensor([1, 2, 3], dtype=dtype))


def test_other_operands_and_results():
    x = leaf(3)
    opmill.multiply(np.float32([4, 5, 6]), x).sum().backward()
    assert x.grad.tolist() == [4, 5, 6]
    assert not opmill.equals(x, 0).requires_grad


def test_what_cannot_be_recorded_raises():
    x = leaf(3)
    [slope] = torch.autograd.grad(opmill.gelu(x).sum(), x, create_graph=True)
    with pytest.raises(NotImplementedError, match="no second derivative"):
        (slope.sum() + x.sum()).backward()
    with pytest.raises(ValueError, match="x requires grad"):
        opmill.gelu(x, out=torch.empty(3))
    with pytest.raises(ValueError, match="x requires grad"):
        opmill.gelu.grad(torch.ones(3), x)
    step = opmill.nextafter(x, 0)
    with pytest.raises(ValueError, match="no gradient"):
        step.sum().backward()


def test_an_input_that_changed_is_noticed():
    hidden = leaf(3) * 1
    z = opmill.gelu(hidden)
    hidden.add_(1)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        z.sum().backward()


def test_the_example_follows_pytorchs_loss_curve():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/train_with_torch.py"))
    found, wanted = (example["train"](example[ops]) for ops in ("OPMILL", "PYTORCH"))
    assert found == pytest.approx(wanted, rel=1e-4)
    assert found[-1] < found[0] / 4
