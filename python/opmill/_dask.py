"""Ops on Dask arrays: one call per block, each told where it lies in the whole."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import dask
import dask.array as da
import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from . import _operands
from ._core import DEFAULT_RNG, Op, Rng


def _stand_in(op: Op, value: Any) -> Any:
    """A NumPy array with a Dask array's shape and dtype, and no memory to speak of."""
    if not isinstance(value, da.Array):
        return value
    if isinstance(value._meta, np.ma.MaskedArray):
        raise TypeError(f"{op.name}: an input is a masked array, whose mask would be lost")
    if any(map(math.isnan, value.shape)):
        raise ValueError(f"{op.name}: an input's shape is unknown; call compute_chunk_sizes()")
    return np.broadcast_to(np.empty((), value.dtype.newbyteorder("=")), value.shape)


def _with_whole_rows(array: Any, axes: Sequence[int]) -> Any:
    """`axes` count from the end. Other axes are split further if a block would grow too large."""
    own = [axis % array.ndim for axis in axes if axis >= -array.ndim]
    joined = array.rechunk(dict.fromkeys(own, -1))
    limit = dask.utils.parse_bytes(dask.config.get("array.chunk-size"))
    if math.prod(joined.chunksize) <= max(limit // array.itemsize, math.prod(array.chunksize)):
        return joined
    return array.rechunk({axis: -1 if axis in own else "auto" for axis in range(array.ndim)})


def _run_block(
    op: Op,
    unsplit: dict[int, Any],
    keywords: dict[str, Any],
    *blocks: Any,
    block_info: dict[Any, Any],
) -> Any:
    arrays = (_operands.plain(np.asarray(block)) for block in blocks)
    inputs = [unsplit[k] if k in unsplit else next(arrays) for k in range(op.arity)]
    if op.random:
        keywords = keywords | {"rng": Rng(keywords["rng"].seed, keywords["rng"].offset)}
    start = [first for first, _ in block_info[0]["array-location"]]
    return op._call_chunk(block_info[0]["shape"], start, *inputs, **keywords)


def call(op: Op, given: Sequence[Any], keywords: dict[str, Any]) -> Any:
    for param, value in zip(op.inputs, given, strict=True):
        if param.table and isinstance(value, da.Array):
            raise TypeError(f"{op.name}: {param.name} is a table, so compute() it first")
    stand_ins = _operands.settle(op, [_stand_in(op, each) for each in given], keywords)
    dtype = op._plan(*stand_ins, **keywords)[1]
    unsplit = {
        k: x for k, x in enumerate(stand_ins) if op.inputs[k].table or not isinstance(x, np.ndarray)
    }
    arrays = {
        k: given[k] if isinstance(given[k], da.Array) else da.from_array(x)
        for k, x in enumerate(stand_ins)
        if k not in unsplit
    }

    axis = keywords.pop("axis", -1 if op.kind == "along_axis" else None)
    if op.kind == "elementwise" and axis is not None and len(arrays) == 2:
        spanned = normalize_axis_tuple(axis, arrays[0].ndim)
        shape = [n if k in spanned else 1 for k, n in enumerate(arrays[0].shape)]
        arrays[1] = arrays[1].reshape(shape)
    if "shape" in keywords:
        shape = keywords.pop("shape")
        arrays = {k: da.broadcast_to(x, shape) for k, x in arrays.items()}

    rank = max(x.ndim for x in arrays.values())
    axes: list[int] = []
    if op.kind != "elementwise":
        axes = [k - rank for k in normalize_axis_tuple(range(rank) if axis is None else axis, rank)]
        keywords["axis"] = axes
    blocks = da.broadcast_arrays(*(_with_whole_rows(x, axes) for x in arrays.values()))
    chunks = list(blocks[0].chunks)
    drops_axes = op.kind == "reduction" and not keywords.get("keepdims")
    if op.kind == "reduction":
        keywords["keepdims"] = True
        for k in axes:
            chunks[k] = (1,)

    # A call on no elements finds a bad number now, rather than on a worker.
    empty = {k: np.empty((0,) + (1,) * rank, stand_ins[k].dtype) for k in arrays}
    op(*((unsplit | empty)[k] for k in range(op.arity)), **keywords)
    if op.random:
        keywords["rng"] = keywords.get("rng", DEFAULT_RNG)._claim(blocks[0].size)

    result = da.map_blocks(
        partial(_run_block, op, unsplit, keywords),
        *blocks,
        token=op.name,
        chunks=tuple(chunks),
        dtype=dtype,
        meta=np.empty((0,) * rank, dtype),
    )
    return result.squeeze(tuple(k + rank for k in axes)) if drops_axes else result
