"""`op.all_pairs`. It only broadcasts: the library knows that pattern, and blocks it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from . import _operands
from ._core import Op


def _matrix(op: Op, name: str, value: Any) -> Any:
    """Tensors and lazy arrays keep their kind, as they index as NumPy's do."""
    indexes = hasattr(value, "ndim") and not isinstance(value, memoryview | np.matrix)
    matrix = value if indexes else np.asarray(_operands.read_input(value))
    if matrix.ndim != 2:
        raise ValueError(f"{op.name}: all_pairs needs matrices, but {name} has rank {matrix.ndim}")
    return matrix


def all_pairs_of(op: Op) -> Callable[..., Any]:
    if op.kind != "reduction" or op.arity != 2:
        raise AttributeError(f"{op.name} has no all_pairs: it is not a reduction of two inputs")

    def all_pairs(a: Any, b: Any, *extras: Any, **keywords: Any) -> Any:
        """The op on each row of a (M by K) with each row of b (N by K), as an M by N array."""
        a, b = _matrix(op, "a", a), _matrix(op, "b", b)
        if a.shape[1] != b.shape[1]:
            raise ValueError(
                f"{op.name}: a has rows of {a.shape[1]}, but b has rows of {b.shape[1]}"
            )
        return op(a[:, None, :], b[None, :, :], *extras, axis=2, **keywords)

    return all_pairs
