"""The arrays of a case, which every contender shares."""

import math
import re
import zlib
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .case import Case, Data

Array = NDArray[Any]

_LINE = 64


def numpy_dtype(name: str) -> np.dtype[Any]:
    if name == "bf16":
        import ml_dtypes

        name = np.dtype(ml_dtypes.bfloat16).name
    elif name != "bool":
        name = f"{name[0]}{int(name[1:]) // 8}"
    return np.dtype(name)


def _allocate(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """On a cache line, as PyTorch's and MKL's own arrays are, and with every page touched."""
    size = math.prod(shape) * dtype.itemsize
    memory = np.ones(size + _LINE, np.uint8)
    start = -memory.ctypes.data % _LINE
    return memory[start : start + size].view(dtype).reshape(shape)


@lru_cache(maxsize=6)
def filled(data: Data, name: str) -> Array:
    dtype = numpy_dtype(data.dtype)
    generator = np.random.default_rng(zlib.crc32(name.encode()))
    values = generator.random(data.shape, np.float64 if dtype.itemsize == 8 else np.float32)
    values *= data.high - data.low
    values += data.low
    array = _allocate(data.shape, dtype)
    array[...] = np.floor(values) if data.levels or dtype.kind in "biu" else values
    return array


class Arrays(dict[str, Any]):
    """Operands and outputs by name. Scratch arrays appear when they are first asked for."""

    SCRATCH = ("t", "u", "m", "k", "r", "s", "n")

    def __init__(self, case: Case) -> None:
        for name, data in case.operands.items():
            self[name] = filled(data, name) if isinstance(data, Data) else data
        for name, data in case.outputs.items():
            self[name] = _allocate(data.shape, numpy_dtype(data.dtype))
        self.outputs = [self[name] for name in case.outputs]
        inputs = [self[name] for name, data in case.operands.items() if isinstance(data, Data)]
        self.bytes_moved = sum(each.nbytes for each in (*inputs, *self.outputs))
        self.dtype = (inputs or self.outputs)[-1].dtype
        shapes = [each.shape for each in inputs or self.outputs]
        try:
            self.shape = np.broadcast_shapes(*shapes)
        except ValueError:  # the forms reshape them
            self.shape = self.outputs[0].shape

    def __missing__(self, name: str) -> Any:
        if name == "n":
            return math.prod(self.shape)
        like = self.outputs[0]
        self[name] = _allocate(
            like.shape if name in "rs" else self.shape,
            np.dtype({"m": bool, "k": np.int32}.get(name, self.dtype)),
        )
        return self[name]

    def named_in(self, code: str) -> dict[str, Any]:
        words = set(re.findall(r"[a-z_]\w*", code.lower()))
        return {name: self[name] for name in dict.fromkeys((*self, *self.SCRATCH)) if name in words}
