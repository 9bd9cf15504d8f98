"""Ops as PyTorch custom ops, for tensors that require grad or that a compiler is tracing.

One forward and one backward custom op serve every op: they take the call's tensors, and the rest of
it as JSON. The backward one has no gradient of its own, so a second derivative raises.
"""

import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from . import _operands, _registry, _torch
from ._core import DEFAULT_RNG, Op, Rng

_MOST_INPUTS = 4


def _stand_in(value: Any) -> Any:
    """A NumPy array with a tensor's shape and dtype, and no memory to speak of."""
    if not isinstance(value, Tensor):
        return value
    if value.dtype is torch.bfloat16:
        from ._dtypes import BF16

        return np.broadcast_to(np.empty((), BF16), tuple(map(int, value.shape)))
    element = np.empty((), _torch.dtype_name(value.dtype))
    return np.broadcast_to(element, tuple(map(int, value.shape)))


def _as_json(value: Any) -> Any:
    if isinstance(value, Rng):
        return [value.seed, value.offset]
    if isinstance(value, np.dtype):
        return value.name if value.kind in "biuf" else "bf16"
    return _operands.as_number(value) if np.ndim(value) == 0 else list(value)


def _unpacked(text: str, tensors: Sequence[Any]) -> tuple[Op, list[Any], dict[str, Any]]:
    registry, key, numbers, keywords = json.loads(text)
    if "rng" in keywords:
        keywords["rng"] = Rng(*keywords["rng"])
    pairs = zip(numbers, tensors, strict=False)
    return (
        _registry.KNOWN[registry].op(*key),
        [x if t is None else t.detach() for x, t in pairs],
        keywords,
    )


def _forward(text: str, *tensors: Any) -> Any:
    op, inputs, keywords = _unpacked(text, tensors)
    return op(*inputs, **keywords).contiguous()


def _forward_shape(text: str, *tensors: Any) -> Any:
    op, inputs, keywords = _unpacked(text, tensors)
    _, dtype, shape, _ = op._plan(*map(_stand_in, inputs), **keywords)
    name = dtype.name if dtype.kind in "biuf" else "bfloat16"
    return torch.empty(shape, dtype=getattr(torch, name))


def _backward(text: str, wanted: list[int], dz: Any, *tensors: Any) -> list[Any]:
    op, inputs, keywords = _unpacked(text, tensors)
    out = {k: tensors[k].new_empty(tensors[k].shape) for k in wanted}
    op.grad(dz.detach(), *inputs, **keywords, out=tuple(map(out.get, range(op.arity))))
    return list(out.values())


def _backward_shapes(text: str, wanted: list[int], dz: Any, *tensors: Any) -> list[Any]:
    return [tensors[k].new_empty(tensors[k].shape) for k in wanted]


def _save(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
    ctx.text = inputs[0]
    ctx.save_for_backward(*inputs[1:])


def _differentiate(ctx: Any, dz: Any) -> tuple[Any, ...]:
    wanted = [k for k, needed in enumerate(ctx.needs_input_grad[1:]) if needed]
    found = torch.ops.opmill.backward(ctx.text, wanted, dz, *ctx.saved_tensors)
    return None, *map(dict(zip(wanted, found, strict=True)).get, range(_MOST_INPUTS))


def _refuse(ctx: Any, *gradients: Any) -> None:
    raise NotImplementedError("opmill's ops have no second derivative")


_TENSORS = ", ".join(f"Tensor? input{k}" for k in range(_MOST_INPUTS))
torch.library.define("opmill::forward", f"(str call, {_TENSORS}) -> Tensor")
torch.library.impl("opmill::forward", "cpu", _forward)
torch.library.register_fake("opmill::forward", _forward_shape)
torch.library.register_autograd("opmill::forward", _differentiate, setup_context=_save)
torch.library.define(
    "opmill::backward", f"(str call, int[] wanted, Tensor dz, {_TENSORS}) -> Tensor[]"
)
torch.library.impl("opmill::backward", "cpu", _backward)
torch.library.register_fake("opmill::backward", _backward_shapes)
torch.library.register_autograd("opmill::backward", _refuse)


def call(op: Op, given: Sequence[Any], keywords: dict[str, Any]) -> Any:
    """`given` holds tensors, and plain or loose operands."""
    stand_ins = _operands.settle(op, list(map(_stand_in, given)), keywords)
    shape = op._plan(*stand_ins, **keywords)[2]
    numbers = [None if isinstance(each, np.ndarray) else each for each in stand_ins]
    tensors: list[Any] = [None] * _MOST_INPUTS
    for k, each in enumerate(stand_ins):
        if isinstance(each, np.ndarray):
            tensors[k] = given[k] if isinstance(given[k], Tensor) else _torch.wrap(each.copy())
    found_by = [op._registry.key, _registry.key_of(op)]

    def run(**more: Rng) -> Any:
        text = json.dumps([*found_by, numbers, keywords | more], default=_as_json)
        return torch.ops.opmill.forward(text, *tensors)

    if not op.random:
        return run()
    if any(map(_torch.is_traced, given)):
        raise ValueError(f"{op.name}: a random op cannot be traced, as its draws would be fixed")
    if op.kind == "reduction":
        shape = np.broadcast_shapes(*map(np.shape, stand_ins))
    rng, count = keywords.get("rng", DEFAULT_RNG), math.prod(shape)
    before = rng._claim(count)
    try:
        return run(rng=before)
    except (TypeError, ValueError):
        if rng.offset == (before.offset + count) % 2**64:
            rng.offset = before.offset
        raise
