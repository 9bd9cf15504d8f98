"""Times every op and dtype, forward and backward, against its equivalent in NumPy or PyTorch.

A peer's function is the one with the op's name or an alias's. It counts if its result agrees, in
the same dtype, and is not just one of its arguments handed back.
"""

import argparse
import timeit
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean, median
from typing import Any

from .scoreboard import environment

environment.prepare(None, 1)

import numpy as np  # noqa: E402
import opmill  # noqa: E402
import torch  # noqa: E402

from codegen.catalog import load_catalog  # noqa: E402
from codegen.home import BUILTIN_SPECS  # noqa: E402
from codegen.lower.program import lower_ops  # noqa: E402

from .scoreboard.arrays import Array, filled, numpy_dtype  # noqa: E402
from .scoreboard.case import Data  # noqa: E402

Call = Callable[[], Any]

_SHAPE = (67, 977)
_ROUNDS = 5
_SAMPLE_SECONDS = 2e-4
_LOST = 0.9
_LISTED = 15
_TORCH_MODULES = (torch, torch.special, torch.nn.functional)

# NumPy's, with opmill's default parameters.
_SAMPLERS: dict[str, Callable[[np.random.Generator, Array], Any]] = {
    "uniform": lambda rng, out: rng.random(dtype=out.dtype, out=out),
    "normal": lambda rng, out: rng.standard_normal(dtype=out.dtype, out=out),
    "exponential": lambda rng, out: rng.standard_exponential(dtype=out.dtype, out=out),
    "gamma": lambda rng, out: rng.standard_gamma(1, dtype=out.dtype, out=out),
    "lognormal": lambda rng, out: rng.lognormal(size=out.shape),
    "poisson": lambda rng, out: rng.poisson(size=out.shape),
    "binomial": lambda rng, out: rng.binomial(1, 0.5, out.shape),
}


@dataclass(frozen=True)
class Row:
    label: str
    seconds: float
    bytes_moved: int
    work: float  # the generator's count of instructions, times the bytes in a lane
    peer: str | None
    peer_seconds: float


def _tensor(array: Array) -> Any:
    if array.dtype.name == "bfloat16":
        return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(array)


def _as_f64(value: Any) -> Array:
    return np.asarray(value.detach().double() if torch.is_tensor(value) else value, np.float64)


def _size_and_place(value: Any) -> tuple[int, int]:
    if torch.is_tensor(value):
        return value.element_size(), value.data_ptr()
    return np.asarray(value).itemsize, np.asarray(value).ctypes.data


def _agrees(call: Call, wanted: tuple[Array, ...], given: list[Array]) -> bool:
    taken = [(each.itemsize, each.ctypes.data) for each in given]
    try:
        found = call()
        pairs = zip(found if isinstance(found, tuple) else (found,), wanted, strict=True)
        return all(
            np.shape(theirs) == ours.shape
            and _size_and_place(theirs)[0] == ours.itemsize
            and _size_and_place(theirs) not in taken
            and np.isclose(
                _as_f64(theirs), _as_f64(ours), 0.03 if ours.itemsize == 2 else 1e-3, 1e-4, True
            ).mean()
            > 0.99
            for theirs, ours in pairs
        )
    except Exception:  # it takes other arguments or dtypes, so it is not the same op
        return False


def _best_seconds(calls: list[Call]) -> list[float]:
    best = [timeit.timeit(call, number=1) for call in calls]
    for _ in range(_ROUNDS):
        for k, call in enumerate(calls):
            if best[k] < 20 * best[0]:
                count = int(_SAMPLE_SECONDS / best[k]) + 1
                best[k] = min(best[k], timeit.timeit(call, number=count) / count)
    return best


def _race(
    label: str, ours: Call, peers: list[tuple[str, Call]], given: list[Array], work: float
) -> Row:
    found = ours()
    wanted = tuple(
        each.copy()
        for each in (found if isinstance(found, tuple) else (found,))
        if each is not None
    )
    same = [
        (name, call)
        for name, call in peers
        if name.startswith("random") or _agrees(call, wanted, given)
    ]
    seconds, *others = _best_seconds([ours, *(call for _, call in same)])
    best = min(zip(others, (name for name, _ in same), strict=True), default=(0.0, None))
    return Row(
        label, seconds, sum(each.nbytes for each in (*given, *wanted)), work, best[1], best[0]
    )


def _functions(modules: tuple[Any, ...], names: set[str]) -> Iterator[tuple[str, Any]]:
    for module in modules:
        for name in sorted(names):
            if callable(getattr(module, name, None)):
                yield f"{module.__name__}.{name}", getattr(module, name)


def _forward_peers(
    names: set[str], op: opmill.Op, inputs: list[Array], out: Array
) -> Iterator[tuple[str, Call]]:
    axis: dict[str, int] = {} if op.kind == "elementwise" else {"axis": -1}
    for name, function in _functions((np,), names):
        yield name, partial(function, *inputs, **axis, out=out.copy())
    tensors = [_tensor(each) for each in inputs]
    for name, function in _functions(_TORCH_MODULES, names):
        into = partial(function, *tensors, *axis.values(), out=_tensor(out.copy()))
        yield (
            name,
            into if _agrees(into, (out,), []) else partial(function, *tensors, *axis.values()),
        )


def _backward_peers(
    names: set[str], op: opmill.Op, inputs: list[Array], dz: Array
) -> Iterator[tuple[str, Call]]:
    for name, function in _functions(_TORCH_MODULES, names):
        tensors = [_tensor(each).requires_grad_(each.dtype == dz.dtype) for each in inputs]
        try:
            result = function(*tensors, *([] if op.kind == "elementwise" else [-1]))
        except Exception:  # as in _agrees
            continue
        wanted = [each for each in tensors if each.requires_grad]
        yield name, partial(torch.autograd.grad, result, wanted, _tensor(dz), retain_graph=True)


def _copied(to: Array, source: Array) -> Array:
    np.copyto(to, source, "unsafe")
    return to


def _operand(dtype: str, name: str, least: float) -> Array:
    low, high = (0, 2) if dtype == "bool" else (least, 0.98) if "f" in dtype else (1, 8)
    return filled(Data(_SHAPE, dtype, low, high), name)


def _rows(op: opmill.Op, program: Any) -> Iterator[Row]:
    variant = program.variant
    required = [k for k, each in enumerate(op.inputs) if each.default is None]
    keywords: dict[str, Any] = {
        each.name: 0.5 if dtype.is_float else 1
        for each, dtype in zip(op.extras, variant.extra_dtypes, strict=True)
        if each.default is None
    }
    keywords |= {} if op.kind == "elementwise" else {"axis": -1}
    out = filled(
        Data(_SHAPE[: 1 if op.kind == "reduction" else 2], variant.output.name), "out"
    ).copy()
    names = {row.name for row in opmill.ops() if row.canonical is op and not op.random}
    label = f"{op.name} {variant.suffix}"
    # Floats have either sign, if the op takes that.
    for least in (-0.98, 0.02):
        inputs = [
            _operand(variant.input_dtypes[k].name, op.inputs[k].name, least) for k in required
        ]
        ours = partial(op, *inputs, **keywords, out=out)
        if np.isfinite(_as_f64(ours())).all():
            break
    lane = max(variant.dtype.computed.size, variant.output.computed.size * (op.kind != "reduction"))

    peers = list(_forward_peers(names, op, inputs, out))
    if op.name == "cast":
        peers = [
            ("numpy.copyto", partial(_copied, out, inputs[0])),
            ("torch.copy_", partial(_tensor(out).copy_, _tensor(inputs[0]))),
        ]
    if op.name in _SAMPLERS and variant.dtype.name in ("f32", "f64"):
        peers = [
            (f"random.{op.name}", partial(_SAMPLERS[op.name], np.random.default_rng(0), out.copy()))
        ]
    yield _race(label, ours, peers, inputs, program.cost * lane)
    if program.backward and inputs and not op.random:
        dz = filled(Data(out.shape, variant.output.name), "dz")
        gradients = tuple(
            np.empty(_SHAPE, numpy_dtype(dtype.name))
            if k in required and program.gradient_inputs >> k & 1
            else None
            for k, dtype in enumerate(variant.input_dtypes)
        )
        ours = partial(op.grad, dz, *inputs, **keywords, z=out, out=gradients)
        peers = list(_backward_peers(names, op, inputs, dz))
        yield _race(
            f"{label} backward", ours, peers, [*inputs, dz], program.backward[-1].cost * lane
        )


def _report(rows: list[Row]) -> None:
    raced = sorted(
        (row for row in rows if row.peer), key=lambda row: row.peer_seconds / row.seconds
    )
    ratios = [row.peer_seconds / row.seconds for row in raced]
    lost = sum(ratio < _LOST for ratio in ratios)
    print(f"\n{len(rows)} kernels timed on {_SHAPE} elements, and {len(raced)} have a peer.")
    if raced:
        print(
            f"Geometric mean {geometric_mean(ratios):.2f}x; {lost} are under {_LOST}x. The worst:"
        )
    for row, ratio in list(zip(raced, ratios, strict=True))[: max(lost, _LISTED)]:
        print(f"  {row.label:<40}{ratio:6.2f}x {row.seconds * 1e6:8.1f} µs  {row.peer}")

    # The yardsticks come from the run: a byte in the quickest rows, an instruction in the longest.
    per_byte = median(sorted(row.seconds / row.bytes_moved for row in rows)[: len(rows) // 4 + 1])
    longest = sorted(rows, key=lambda row: -row.work)[: len(rows) // 4 + 1]
    per_work = median(row.seconds / max(row.work, 1) for row in longest)

    def excess(row: Row) -> float:
        return row.seconds / max(per_byte * row.bytes_moved, per_work * row.work)

    print("The slowest for their instructions and bytes:")
    for row in sorted(rows, key=excess, reverse=True)[:_LISTED]:
        print(f"  {row.label:<40}{excess(row):6.1f}x {row.seconds * 1e6:8.1f} µs")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench every", description=__doc__)
    parser.add_argument("ops", nargs="*", help="only these")
    parser.add_argument("--each", action="store_true", help="print every figure")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print(f"{environment.cpu_name()}, {opmill.target()}, 1 thread")
    rows = []
    for op, programs in lower_ops(load_catalog([BUILTIN_SPECS], options.ops).ops).items():
        if op.spec.calls or op.spec.has_tables:
            continue
        for program in programs:
            for row in _rows(opmill.op(op.spec.name), program):
                rows.append(row)
                if options.each:
                    peer = f"{row.peer_seconds / row.seconds:6.2f}x {row.peer}" if row.peer else ""
                    print(f"{row.label:<42}{row.seconds * 1e6:8.1f} µs {peer}", flush=True)
    _report(rows)


if __name__ == "__main__":
    main()
