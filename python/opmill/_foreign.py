"""Calls whose operands are not all plain. The extension sends them here, and is called again."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from . import _operands, _torch
from ._core import Op


def _is_lazy(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("dask.array"), "Array", ()))


def _read(op: Op, name: str, reader: Callable[[Any], Any], value: Any) -> Any:
    """Names the operand in the reader's errors."""
    try:
        return reader(value)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"{op.name}: {name} {error}") from None


def _read_inputs(
    op: Op, given: Sequence[Any], keywords: dict[str, Any], stays: Callable[[Any], bool] = _is_lazy
) -> list[Any]:
    """Also makes the `dtype` among the keywords plain."""
    dtype = keywords.get("dtype")
    if _torch.is_dtype(dtype):
        keywords["dtype"] = _torch.dtype_name(dtype)
    elif not isinstance(dtype, str | None):
        keywords["dtype"] = np.dtype(dtype)
    return [
        each if stays(each) else _read(op, name, _operands.read_input, each)
        for name, each in zip(_input_names(op), given, strict=True)
    ]


@cache
def _input_names(op: Op) -> list[str]:
    return [param.name for param in op.inputs]


def _settled(op: Op, inputs: Sequence[Any], keywords: dict[str, Any]) -> Sequence[Any]:
    is_loose = any(map(_operands.is_loose, inputs))
    return _operands.settle(op, inputs, keywords) if is_loose else inputs


def _call_on_arrays(op: Op, inputs: Sequence[Any], keywords: dict[str, Any]) -> Any:
    return op(*_settled(op, inputs, keywords), **keywords)


class _Output:
    """`plain` is for the library to write: the caller's memory, or else room aside."""

    def __init__(self, op: Op, given: Any) -> None:
        self.given = given
        self.plain = self.memory = memory = _read(op, "out", _operands.view, given)
        if not memory.flags.writeable:
            raise ValueError(f"{op.name}: out is read-only")
        if not _operands.is_plain(memory):
            steps = zip(memory.strides, memory.shape, strict=True)
            if memory.size and any(abs(stride) < memory.itemsize and n > 1 for stride, n in steps):
                raise ValueError(f"{op.name}: out overlaps itself")
            self.plain = np.empty_like(memory, dtype=memory.dtype.newbyteorder("="))

    def finish(self) -> Any:
        if self.plain is not self.memory:
            self.memory[...] = self.plain
        if _torch.is_tensor(self.given):
            _torch.note_write(self.given)
        return self.given


@_torch.unseen
def call(op: Op, given: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    dtype, out = keywords.get("dtype"), keywords.pop("out", None)
    if isinstance(out, tuple) and len(out) == 1:  # as ufuncs allow
        (out,) = out

    if out is None and any(map(_torch.is_in_graph, given)) and not any(map(_is_lazy, given)):
        from . import _autograd

        return _autograd.call(op, _read_inputs(op, given, keywords, _torch.is_dense), keywords)
    inputs = _read_inputs(op, given, keywords)
    if any(map(_is_lazy, (*inputs, out))):
        if out is not None:
            raise TypeError(f"{op.name}: out cannot be used with Dask arrays, which are lazy")
        from . import _dask

        return _dask.call(op, inputs, keywords)
    if out is not None:
        output = _Output(op, out)
        _call_on_arrays(op, inputs, keywords | {"out": output.plain})
        return output.finish()
    result = _call_on_arrays(op, inputs, keywords)
    is_torch = _torch.is_dtype(dtype) or any(map(_torch.is_tensor, given))
    return _torch.wrap(result) if is_torch else result


@_torch.unseen
def grad(op: Op, given: tuple[Any, ...], keywords: dict[str, Any], dz: Any) -> tuple[Any, ...]:
    out, wrt, z = (keywords.pop(name, None) for name in ("out", "wrt", "z"))
    if any(map(_is_lazy, (dz, z, *given))):
        raise TypeError(f"{op.name}: grad does not take Dask arrays")
    inputs = _read_inputs(op, given, keywords)

    def like_result(name: str, value: Any) -> Any:
        plain = _read(op, name, _operands.read_input, value)
        if plain is None:
            raise TypeError(f"{op.name}: {name} must be an array, not None")
        if isinstance(plain, np.ndarray):
            return plain
        return np.asarray(plain, op._plan(*_settled(op, inputs, keywords), **keywords)[1])

    upstream = like_result("dz", dz)
    more: dict[str, Any] = {"z": None if z is None else like_result("z", z), "wrt": wrt}
    if "dtype" in op.keywords:
        keywords.setdefault("dtype", upstream.dtype)
    # A NumPy scalar has a gradient, though it takes its dtype as a number does.
    operands = list(_settled(op, inputs, keywords))
    for k, each in enumerate(inputs):
        if isinstance(each, np.floating):
            dtypes, _, _, has_gradient = op._plan(*operands, **keywords)
            if has_gradient >> k & 1:
                operands[k] = np.asarray(each, dtypes[k])
    if isinstance(out, tuple):
        outputs = [None if each is None else _Output(op, each) for each in out]
        plain = tuple(each and each.plain for each in outputs)
        op.grad(upstream, *operands, **keywords, **more, out=plain)
        return (*(each and each.finish() for each in outputs), *[None] * (op.arity - len(out)))
    gradients = op.grad(upstream, *operands, **keywords, **more, out=out)
    if not any(map(_torch.is_tensor, (dz, *given))):
        return gradients
    return tuple(None if each is None else _torch.wrap(each) for each in gradients)
