"""Other kinds of operand as plain ones: NumPy arrays that can be read in place, and numbers."""

import numbers
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _torch
from ._core import Op, store_numbers, view_capsule

Array = NDArray[Any]

_SEQUENCES = (list, tuple, range)


def as_number(value: Any) -> Any:
    """A real scalar as a Python bool, int or float. Anything else is left as it is."""
    if isinstance(value, np.generic) or (type(value) is np.ndarray and value.ndim == 0):
        if value.dtype.kind in "mM":
            return value
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return value
    return int(value) if isinstance(value, numbers.Integral) else float(value)


def _export(value: Any) -> object:
    if _torch.is_tensor(value):
        return _torch.export(value)
    try:
        return value.__dlpack__(max_version=(1, 0))
    except TypeError:  # from before DLPack 1
        return value.__dlpack__()


def view(value: Any) -> Array:
    """The memory of an array from any library. An error's message lacks its subject."""
    if type(value) is np.ndarray:
        return value
    if isinstance(value, np.ndarray):
        if isinstance(value, np.ma.MaskedArray):
            raise TypeError("is a masked array, whose mask would be lost; pass its .filled()")
        return np.asarray(value)
    if hasattr(value, "__dlpack__"):
        try:
            return view_capsule(_export(value))
        except BufferError as error:
            raise ValueError(f"cannot be shared: {error}") from None
    try:
        return np.asarray(memoryview(value))
    except TypeError:
        if hasattr(value, "__array_interface__"):
            return np.asarray(value)
    raise TypeError(f"must be an array, not {type(value).__name__}")


def is_plain(array: Array) -> bool:
    size = array.itemsize or 1
    return array.dtype.isnative and not any(
        stride % size for stride, n in zip(array.strides, array.shape, strict=True) if n > 1
    )


def plain(array: Array) -> Array:
    return array if is_plain(array) else array.astype(array.dtype.newbyteorder("="), order="K")


def is_loose(value: Any) -> bool:
    """Whether it has no dtype of its own, or gives that up beside an array."""
    return isinstance(value, (*_SEQUENCES, np.generic))


def read_input(value: Any) -> Any:
    """A plain operand, unless it is loose."""
    if value is None or is_loose(value):
        return value
    if isinstance(value, numbers.Real):
        return as_number(value)
    shares = hasattr(value, "__dlpack__") or not hasattr(value, "__array__")
    return plain(view(value) if shares else np.asarray(value))


def _list_as(op: Op, values: Any, natural: Array, dtype: np.dtype[Any]) -> Array:
    """Values that `dtype` cannot hold keep their own dtype, for the library to refuse."""
    if natural.dtype == dtype:
        return natural
    # From the values themselves, as NumPy reads [1, 2**63] as floats.
    flat = tuple(np.array(values, dtype=object).flat)
    try:
        return store_numbers(op, flat, dtype).reshape(natural.shape)
    except ValueError:
        return natural


def settle(op: Op, inputs: Sequence[Any], keywords: dict[str, Any]) -> list[Any]:
    """Gives lists and NumPy scalars the dtypes that numbers in their places would take."""
    shared = [param.has_op_dtype for param in op.inputs]
    beside_array = any(isinstance(each, np.ndarray) for each in compress(inputs, shared))
    settled, lists = list(inputs), {}
    for k, value in enumerate(inputs):
        if isinstance(value, np.generic):
            number = as_number(value)
            is_weak = (beside_array or not shared[k]) and isinstance(number, int | float)
            settled[k] = number if is_weak else np.asarray(value)
        elif isinstance(value, _SEQUENCES):
            natural = settled[k] = plain(np.asarray(value))
            if natural.dtype.kind in "biuf":
                lists[k] = natural
                settled[k] = natural.max().item() if natural.size else 0.0
    if lists:
        # Shapes are left out, as a list's stand-in has none.
        probes = [np.empty((), x.dtype) if isinstance(x, np.ndarray) else x for x in settled]
        no_axes = {"axis": None} if "axis" in op.keywords else {}
        dtypes = op._plan(*probes, **keywords | no_axes)[0]
        for k, natural in lists.items():
            settled[k] = _list_as(op, inputs[k], natural, dtypes[k])
    return settled
