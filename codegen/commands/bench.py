"""bench."""

import json
import math
import timeit
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

import numpy as np

from ..catalog import Catalog, Op, OpKind, Variant
from ..dtypes import BOOL, F32, DType
from ..pack.compile import PackBuild
from ..reference.cases import usual_extras
from ..reference.numpy_form import NoNumPyForm, numpy_dtype, numpy_form
from .common import (
    Commands,
    Options,
    WrongCall,
    add_command,
    add_json,
    add_ops,
    add_specs,
    dtypes_named,
    installed_package,
    load_chosen,
    words,
)
from .terminal import end_progress, progress

_ROW_LENGTH = 1024
_ROUNDS = 15
_SAMPLE_SECONDS = 2e-3


@dataclass
class Timing:
    op: str
    dtype: str
    nanoseconds: dict[str, float] = field(default_factory=dict)  # per element, by contender
    note: str | None = None


def _sample(dtype: DType, shape: tuple[int, ...], random: np.random.Generator) -> Any:
    """Values inside most functions' domains."""
    if dtype.is_float:
        return random.uniform(0.05, 0.95, shape).astype(numpy_dtype(dtype))
    return random.integers(*((0, 2) if dtype is BOOL else (1, 8)), shape).astype(numpy_dtype(dtype))


def _best_seconds(calls: dict[str, Callable[[], Any]], package: ModuleType) -> dict[str, float]:
    """The contenders take turns, so that a busy moment hurts them alike."""
    best = dict.fromkeys(calls, math.inf)
    for _ in range(_ROUNDS):
        for name, call in calls.items():
            package.set_target(None if name == "numpy" else name)
            count = math.ceil(_SAMPLE_SECONDS / best[name]) or 1
            best[name] = min(best[name], timeit.timeit(call, number=count) / count)
    return best


def _agree(ours: Any, theirs: Any, dtype: DType) -> bool:
    a, b = (np.asarray(each).astype(np.float64) for each in (ours, theirs))
    tolerance = math.sqrt(dtype.eps) if dtype.is_float else 0
    return np.allclose(a, b, tolerance, tolerance, equal_nan=True)


def _time(
    catalog: Catalog, op: Op, variant: Variant, function: Any, size: int, package: ModuleType
) -> Timing:
    timing = Timing(op.spec.name, variant.suffix)
    length = size if op.kind is OpKind.ELEMENTWISE else min(size, _ROW_LENGTH)
    shape = (size,) if op.kind is OpKind.ELEMENTWISE else (size // length, length)
    random, extras = np.random.default_rng(0), usual_extras(variant)
    keywords: dict[str, object] = {"axis": -1, "keepdims": True, "shape": shape}
    calls: dict[str, Callable[[], Any]] = {}
    try:
        inputs = [_sample(dtype, shape, random) for dtype in variant.input_dtypes]
        taken = {
            key: keywords[key]
            for key in function.keywords
            if key in keywords and (key != "axis" or len(shape) > 1)
        }
        if "dtype" in function.keywords:
            taken["dtype"] = variant.output.name
        ours = partial(function, *inputs, *extras, **taken)
        result = ours()
        calls |= dict.fromkeys(package.targets(), ours)
        theirs = numpy_form(catalog.reference_of(variant), inputs, extras, shape)
        if op.random or _agree(result, theirs(), variant.output):
            calls["numpy"] = theirs
        else:
            timing.note = "NumPy's results differ, so it was not timed"
    except (NoNumPyForm, ValueError) as error:
        timing.note = str(error)
    for name, seconds in _best_seconds(calls, package).items():
        timing.nanoseconds[name] = seconds * 1e9 / math.prod(shape)
    return timing


def _line(timing: Timing, targets: list[str], width: int) -> str:
    times = timing.nanoseconds
    cells = [f"{times[name]:.3f}" if name in times else "-" for name in (*targets, "numpy")]
    cells.append(f"{times['numpy'] / times[targets[0]]:.1f}x" if "numpy" in times else "-")
    return _row(timing.op, [timing.dtype, *cells], width) + (
        f"  {timing.note}" if timing.note else ""
    )


def _row(name: str, cells: list[str], width: int) -> str:
    return name.ljust(width) + "".join(cell.rjust(10) for cell in cells)


def _variants(op: Op, options: Options) -> list[Variant]:
    if options.dtypes:
        return [each for each in op.variants if each.dtype in dtypes_named(options.dtypes)]
    return [each for each in op.variants if each.dtype is F32][-1:] or [op.variants[-1]]


def bench(options: Options) -> None:
    """time each target, on one thread, beside the same formula in NumPy"""
    if options.size < 1:
        raise WrongCall("--size must be at least 1")
    catalog = load_chosen(options)
    chosen = [
        (op, each)
        for op in catalog.ops
        if not op.spec.calls or op.spec.identity.name_place
        for each in _variants(op, options)
    ]
    if not chosen:
        raise WrongCall(f"no op takes {', '.join(options.dtypes)}")
    package = installed_package()
    targets, runtime = package.targets(), Path(package.get_library())
    with TemporaryDirectory(prefix="opmill-") as folder:
        ops = [
            replace(op, variants=tuple(_variants(op, options)) or op.variants) for op in catalog.ops
        ]
        pack = package.load(
            PackBuild(ops, "timed", targets, runtime, Path(folder), progress).link()
        )
    end_progress()
    package.set_threads(1)
    timings = (
        _time(catalog, op, each, pack.op(op.spec.name), options.size, package)
        for op, each in chosen
    )
    if options.json:
        print(json.dumps({"size": options.size, "timings": list(map(asdict, timings))}, indent=2))
        return
    width = max(len(op.spec.name) for op, _ in chosen)
    print(f"Nanoseconds per element, for {options.size} elements on one thread")
    print(_row("", ["dtype", *targets, "NumPy", "speed-up"], width))
    for timing in timings:
        print(_line(timing, targets, width), flush=True)


def add_to(commands: Commands) -> None:
    command = add_command(commands, "bench", bench)
    add_specs(command, "the built-in ops that --ops names")
    add_ops(command)
    command.add_argument(
        "--dtypes",
        type=words,
        default=[],
        metavar="A,B",
        help="default: f32, or else each op's last",
    )
    command.add_argument(
        "--size", type=int, default=1 << 16, help="elements (default: %(default)s)"
    )
    add_json(command)
