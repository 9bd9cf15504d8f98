"""Calls whose operands are not all plain. The extension sends them here, and is called again."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _operands, _torch
from ._core import Op


def _is_lazy(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("dask.array"), "Array", ()))


def _read(op: Op, place: int | None, reader: Callable[[Any], Any], value: Any) -> Any:
    """Names the operand in the reader's errors. `place` is an input's, or None for `out`."""
    try:
        return reader(value)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        name = "out" if place is None else op.inputs[place].name
        raise kind(f"{op.name}: {name} {error}") from None


def _call_on_arrays(op: Op, inputs: Sequence[Any], keywords: dict[str, Any]) -> Any:
    if any(map(_operands.is_loose, inputs)):
        inputs = _operands.settle(op, inputs, keywords)
    return op(*inputs, **keywords)


def _call_into(op: Op, inputs: Sequence[Any], keywords: dict[str, Any], out: Any) -> Any:
    memory = _read(op, None, _operands.view, out)
    if not memory.flags.writeable:
        raise ValueError(f"{op.name}: out is read-only")
    if _operands.is_plain(memory):
        _call_on_arrays(op, inputs, keywords | {"out": memory})
    else:
        steps = zip(memory.strides, memory.shape, strict=True)
        if memory.size and any(abs(stride) < memory.itemsize and n > 1 for stride, n in steps):
            raise ValueError(f"{op.name}: out overlaps itself")
        aside = np.empty_like(memory, dtype=memory.dtype.newbyteorder("="))
        memory[...] = _call_on_arrays(op, inputs, keywords | {"out": aside})
    if _torch.is_tensor(out):
        _torch.note_write(out)
    return out


def call(op: Op, given: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    dtype, out = keywords.get("dtype"), keywords.pop("out", None)
    if _torch.is_dtype(dtype):
        keywords["dtype"] = _torch.dtype_name(dtype)
    elif not isinstance(dtype, str | None):
        keywords["dtype"] = np.dtype(dtype)
    if isinstance(out, tuple) and len(out) == 1:  # as ufuncs allow
        (out,) = out

    inputs = [
        each if _is_lazy(each) else _read(op, k, _operands.read_input, each)
        for k, each in enumerate(given)
    ]
    if any(map(_is_lazy, (*inputs, out))):
        if out is not None:
            raise TypeError(f"{op.name}: out cannot be used with Dask arrays, which are lazy")
        from . import _dask

        return _dask.call(op, inputs, keywords)
    if out is not None:
        return _call_into(op, inputs, keywords, out)
    result = _call_on_arrays(op, inputs, keywords)
    is_torch = _torch.is_dtype(dtype) or any(map(_torch.is_tensor, given))
    return _torch.wrap(result) if is_torch else result
