"""One op's greatest error in one dtype. Every figure is confirmed with mpmath."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import opmill
from mpmath import mp

from codegen.dtypes import F32, DType
from codegen.numbers import Number, spacing
from codegen.reference import reals
from codegen.reference.cases import usual_extras
from codegen.reference.evaluator import FULL_PRECISION, QUICK_PRECISION, Evaluator, Row
from codegen.reference.expectation import Expectation

from .screen import Array, can_screen, screen

_WIDER: dict[Any, Any] = {np.float32: np.float64, np.float64: np.longdouble}
_CHUNK = 1 << 15
_SAMPLES = 1 << 23
# Where no library is precise enough to screen, mpmath checks every sample.
_UNSCREENED_SAMPLES = 3000


@dataclass(frozen=True)
class Measurement:
    ulp: float
    at: tuple[float, ...]
    count: int


def _samples(kind: Any, arity: int, count: int, chunk: int) -> Iterator[list[Array]]:
    """A third any bit pattern, a third of any size from 2^-30 to 2^10, and a third near 0."""
    random = np.random.default_rng(0)
    size = np.dtype(kind).itemsize
    for turn in range(count // chunk):
        scale = (
            2.0 ** random.uniform(-30, 10, (arity, chunk))
            if turn % 3 == 1
            else 2.0 ** (turn // 3 % 11)
        )
        bits = np.frombuffer(random.bytes(arity * chunk * size), kind).reshape(arity, chunk)
        yield list(
            bits if turn % 3 == 0 else (random.uniform(-1, 1, (arity, chunk)) * scale).astype(kind)
        )


def _every_f32() -> Iterator[list[Array]]:
    steps = np.arange(_CHUNK, dtype=np.uint32)
    for start in range(0, 1 << 32, _CHUNK):
        yield [(steps + np.uint32(start)).view(np.float32)]


def _true_error(
    expectation: Expectation, point: Sequence[float], extras: Sequence[Number], got: float
) -> float:
    dtype = expectation.variant.output
    for precision in (QUICK_PRECISION, FULL_PRECISION):
        evaluator = Evaluator(Row([[each] for each in point], 1, extras), ideal=True)
        with mp.workprec(precision):
            [true] = evaluator.each(expectation.graph)
        if not evaluator.lost_bits:
            break
    if true != true or got != got:
        return 0 if true != true and got != got else math.inf
    # Infinity stands for the next power of two, so that the edge of overflow has an error too.
    limit = Fraction(2) ** (dtype.max_exponent + 1)
    exact, found = (
        max(-limit, min(limit, reals.as_fraction(each) if reals.is_finite(each) else each))
        for each in (true, got)
    )
    gap = max(Fraction(0), abs(found - exact) - Fraction(expectation.abs_error))
    return float(min(gap / spacing(dtype, min(abs(exact), dtype.max)), 10**300))


def _screened_errors(dtype: DType, got: Array, true: Array, allowance: float) -> Array:
    """In ULP; NaN where the two disagree on whether the result is finite."""
    bits = f"u{dtype.size}"
    power = (
        np.abs(true).astype(got.dtype).view(bits) & np.array(np.inf, got.dtype).view(bits)
    ).view(got.dtype)
    errors = (
        (np.abs(got - true) - allowance) / np.maximum(power, got.dtype.type(dtype.tiny)) / dtype.eps
    )
    return np.asarray(errors)


def _suspects(
    expectation: Expectation,
    inputs: list[Array],
    extras: Sequence[Number],
    got: Array,
    worst: float,
) -> list[int]:
    """Where the error may be past `worst`, which is at least that of a correctly rounded result."""
    dtype = expectation.variant.dtype
    with np.errstate(all="ignore"):
        true = screen(expectation.graph, inputs, extras, _WIDER[got.dtype.type])
        rounded = true.astype(got.dtype)
        places = np.flatnonzero((got != rounded) & ((got == got) | (rounded == rounded)))
        if not places.size:
            return []
        errors = _screened_errors(dtype, got[places], true[places], expectation.abs_error)
    # The screen itself can overflow, so what it cannot judge is only spot-checked.
    unknown = ~np.isfinite(errors)
    errors[unknown] = 0
    greatest = int(errors.argmax())
    return [*places[unknown][:1], *([places[greatest]] if errors[greatest] > worst + 0.002 else [])]


def measure(expectation: Expectation) -> Measurement:
    variant = expectation.variant
    dtype, arity = variant.dtype, len(variant.spec.inputs)
    kind = np.float32 if dtype is F32 else np.float64
    op, extras = opmill.op(variant.spec.name), usual_extras(variant)
    screened = can_screen(expectation.graph, _WIDER[kind])
    chunks = (
        _samples(kind, arity, _SAMPLES, _CHUNK)
        if screened
        else _samples(kind, arity, _UNSCREENED_SAMPLES, 100)
    )
    worst, at, count = 0.5, (0.0,) * arity, 0
    for inputs in _every_f32() if screened and dtype is F32 and arity == 1 else chunks:
        got = np.asarray(op(*inputs, *extras))
        count += got.size
        suspects = (
            _suspects(expectation, inputs, extras, got, worst) if screened else range(got.size)
        )
        for index in suspects:
            point = tuple(float(each[index]) for each in inputs)
            worst, at = max(
                (worst, at),
                (_true_error(expectation, point, extras, float(got[index])), point),
                key=lambda pair: pair[0],
            )
    return Measurement(worst, at, count)
