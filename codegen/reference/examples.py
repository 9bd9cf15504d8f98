"""A spec's `examples`, checked against its formula and turned into test rows."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ..catalog import Catalog, Op, Variant
from ..dtypes import DType
from ..errors import ErrorLog, SpecError
from ..numbers import Number, as_dtype, holds, round_float
from ..spec.model import Example
from .evaluator import NoValue, Row, Unpredictable
from .expectation import ANY_RESULT, Expectation, Range

# A decimal with at least this many digits is taken to be rounded in its last.
_ROUNDED_DIGITS = 4


def applies(example: Example, variant: Variant) -> bool:
    """An example runs in each dtype that holds its values. If it holds decimals that no float
    does, it runs in the op's widest float, or in those that it names."""
    spec = variant.spec
    if variant.dtype not in (example.dtypes or spec.dtypes) or variant.output not in (
        example.outputs or [variant.output]
    ):
        return False
    may_round = (
        bool(example.dtypes)
        or variant.dtype is spec.dtypes[-1]
        or (example.expect is None and variant.dtype.is_float)
    )
    for param, dtype in zip(spec.inputs, variant.input_dtypes, strict=True):
        if not (dtype.is_float and may_round) and not all(
            holds(dtype, v) for v in example.inputs.get(param.name, ())
        ):
            return False
    typed = [
        (dtype, example.extras.get(p.name, 0))
        for p, dtype in zip(spec.extras, variant.extra_dtypes, strict=True)
    ]
    typed += [(variant.output, value) for value in example.expect or ()]
    return all(dtype.is_float or holds(dtype, value) for dtype, value in typed)


def _row(example: Example, variant: Variant) -> Row:
    spec = variant.spec
    inputs = []
    for param, dtype in zip(spec.inputs, variant.input_dtypes, strict=True):
        values = (
            example.inputs.get(param.name)
            or [variant.default_of(param, dtype) or 0] * example.count
        )
        inputs.append([as_dtype(dtype, value) for value in values])
    extras = [
        example.extras.get(param.name, variant.default_of(param, dtype) or 0)
        for param, dtype in zip(spec.extras, variant.extra_dtypes, strict=True)
    ]
    return Row(inputs, example.count, extras, example.seed, example.offset)


def _agrees(dtype: DType, expected: Number, allowed: Range) -> bool:
    if allowed is ANY_RESULT:
        return True
    low, high = allowed
    if expected != expected or low != low:
        return expected != expected and low != low
    if not dtype.is_float or not math.isfinite(expected):
        return low <= expected <= high
    if repr(expected) in ("0.0", "-0.0") and repr(low) == repr(high):
        return repr(expected) == repr(low)
    written = Decimal(repr(expected)).normalize().as_tuple()
    slack = 0.0
    if isinstance(expected, float) and len(written.digits) >= _ROUNDED_DIGITS:
        slack = 10.0 ** int(written.exponent)
    if not holds(dtype, expected):
        # What the author worked out exactly, the formula rounds at each step.
        slack += 4 * dtype.eps * abs(expected)
    return round_float(dtype, expected - slack) <= high and low <= round_float(
        dtype, expected + slack
    )


def _check(example: Example, variant: Variant, ranges: Sequence[Range]) -> None:
    expect = example.expect or ()
    if len(expect) != len(ranges):
        raise SpecError(
            example.place, f"'expect' has {len(expect)} values; the op gives {len(ranges)}"
        )
    for k, (expected, allowed) in enumerate(zip(expect, ranges, strict=True)):
        if not _agrees(variant.output, expected, allowed):
            low, high = allowed
            got = low if repr(low) == repr(high) else f"{low} to {high}"
            raise SpecError(
                example.place,
                f"the example expects {expected} at index {k}, but in {variant.suffix} the formula "
                f"gives {got}; correct one of them, or limit the example with 'dtype'",
            )


def example_rows(expectation: Expectation) -> Iterator[tuple[Row, list[Range]]]:
    variant = expectation.variant
    for example in variant.spec.examples:
        if not applies(example, variant):
            continue
        row = _row(example, variant)
        try:
            ranges = expectation.ranges(row)
        except (NoValue, Unpredictable):
            raise SpecError(
                example.place, f"in {variant.suffix} this example has no one result"
            ) from None
        if example.expect is not None:
            _check(example, variant, ranges)
        yield row, ranges


def check_all_apply(op: Op, log: ErrorLog) -> None:
    # A build of some dtypes may leave out the one that an example is for.
    is_whole = {variant.dtype for variant in op.variants} == set(op.spec.dtypes)
    for example in op.spec.examples if is_whole else ():
        if not any(applies(example, variant) for variant in op.variants):
            log.add(SpecError(example.place, "none of the op's dtypes holds this example's values"))


def check_examples(catalog: Catalog, log: ErrorLog) -> None:
    """Logs those that contradict their formula, or that never run."""
    for op in catalog.ops:
        check_all_apply(op, log)
        for variant in op.variants if op.spec.examples else ():
            with log.catching():
                list(example_rows(Expectation.of(catalog, variant, in_pack=True)))
