"""Small builds: ops cut down to some dtypes, or to their forward kernels."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from . import dtypes
from .catalog import Op
from .dtypes import DType
from .errors import suggest


def dtypes_named(names: Iterable[str]) -> set[DType]:
    """Raises ValueError."""
    chosen: set[DType] = set()
    for name in names:
        found = dtypes.CLASSES.get(dtypes.canonical(name))
        if not found:
            raise ValueError(f"unknown dtype '{name}'{suggest(name, dtypes.CLASSES)}")
        chosen.update(found)
    return chosen


def in_dtypes(ops: Iterable[Op], names: Sequence[str], required: Collection[str]) -> list[Op]:
    """Leaves out an op that takes none of them. Raises ValueError if it is `required`."""
    wanted = dtypes_named(names or ["all"])
    kept = []
    for op in ops:
        variants = tuple(each for each in op.variants if each.dtype in wanted)
        if variants and wanted & set((op.spec.calls or op.spec).dtypes):
            kept.append(replace(op, variants=variants))
        elif op.spec.identity.symbol in required:
            takes = ", ".join(each.name for each in op.spec.dtypes)
            raise ValueError(f"{op.spec.name} takes none of those dtypes, but {takes}")
    if not kept:
        raise ValueError(f"no op takes {', '.join(names)}")
    return kept


def without_gradients(ops: Iterable[Op]) -> list[Op]:
    return [
        replace(op, variants=tuple(replace(each, backward=None) for each in op.variants))
        for op in ops
    ]
