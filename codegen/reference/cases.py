"""A variant's test cases: inputs, and the range in which each result must lie."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from itertools import product
from random import Random

from ..catalog import OpKind, Variant
from ..dtypes import DType
from ..formula.graph import topological
from ..numbers import Number, as_dtype, holds, next_value
from ..spec.model import Param
from . import samples
from .evaluator import NoValue, Row, Unpredictable
from .examples import example_rows
from .expectation import Expectation, Range

# Elements in one turn of the longest unrolled loop, times the size of the narrowest input.
_LOOP_BYTES = 256
# Reductions get every length up to this one, which is past two turns for four-byte elements.
_EVERY_LENGTH = 136
_SEED = 0x0123456789ABCDEF
# The draws cross the point where the counter's low word carries.
_OFFSET = 2**35 - 37

Element = tuple[Number, ...]


class Reuse(Enum):
    """What else the test runner may do with a case."""

    WHOLE = "whole"  # nothing
    SLICES = "slices"  # any run of its elements, with the offset moved along
    POOL = "pool"  # its elements, in any order and number
    ROTATES = "rotates"  # the whole row, started at any element


@dataclass(frozen=True)
class Case:
    row: Row
    ranges: Sequence[Range] | None  # None if the call must be refused
    reuse: Reuse


def _extra_choices(param: Param, dtype: DType) -> list[Number]:
    low, high = param.bounds or (-math.inf, math.inf)
    if not dtype.is_float and high - low <= 16:
        return list(range(math.ceil(low), int(high) + 1))
    wanted: list[Number] = [0.3, 2, -1.5, 0.875, -3, low, high, 1]
    allowed = (value for value in wanted if math.isfinite(value) and param.allows(value))
    return [value for value in allowed if dtype.is_float or holds(dtype, value)] or [low]


def usual_extras(variant: Variant) -> Element:
    """The defaults, and an ordinary value for each extra arg that has none."""
    pairs = zip(variant.spec.extras, variant.extra_dtypes, strict=True)
    return tuple(
        _extra_choices(param, dtype)[0]
        if (default := variant.default_of(param, dtype)) is None
        else default
        for param, dtype in pairs
    )


def extra_sets(variant: Variant) -> list[Element]:
    """The usual ones, and then a few others: every value of a small whole range."""
    choices = list(map(_extra_choices, variant.spec.extras, variant.extra_dtypes))
    others = (
        tuple(listed[(turn + k) % len(listed)] for k, listed in enumerate(choices))
        for turn in range(max(map(len, choices), default=0))
    )
    return list(dict.fromkeys([usual_extras(variant), *others]))


def marks_of(expectation: Expectation, extras: Element) -> list[Number]:
    """The constants that the formula compares with, and the extra args."""
    graph = topological([expectation.graph, expectation.variant.result])
    tests = (
        each
        for each in graph
        if each.op in ("less", "less_equal", "equal", "not_equal", "maximum", "minimum")
    )
    limits = [
        as_dtype(arg.dtype, arg.value) for each in tests for arg in each.args if arg.op == "const"
    ]
    return samples.distinct([*limits, *extras])[:12]


def _elements(
    expectation: Expectation, extras: Element, random: Random, *, thorough: bool
) -> list[Element]:
    dtypes = expectation.variant.input_dtypes
    if not dtypes:
        return [()]
    marks = marks_of(expectation, extras)

    def filled(place: int, value: Number) -> Element:
        """Beside ordinary values, or beside itself and its neighbours."""
        others = [samples.ordinary(dtype, random) for dtype in dtypes]
        if random.randrange(3) == 0:
            near = (
                next_value(dtypes[place], value, random.choice((-1, 1)))
                if random.getrandbits(1)
                else value
            )
            others = [
                near if dtype is dtypes[place] else other
                for dtype, other in zip(dtypes, others, strict=True)
            ]
        return (*others[:place], value, *others[place + 1 :])

    corners = list(product(*map(samples.extremes, dtypes)))
    most = 200 if thorough else 24
    elements = corners if len(corners) <= most else random.sample(corners, most)
    for place, dtype in enumerate(dtypes):
        notable = samples.around(dtype, marks) + (
            samples.landmarks(dtype)[place :: len(dtypes)] if thorough else []
        )
        notable += [samples.ordinary(dtype, random) for _ in range(most // 2 // len(dtypes))]
        elements += [filled(place, value) for value in notable]
    random.shuffle(elements)
    return elements


def row_of(elements: Sequence[Element], extras: Element, arity: int) -> Row:
    columns = [[element[k] for element in elements] for k in range(arity)]
    return Row(columns, len(elements), extras, _SEED, _OFFSET)


def _two_loops(variant: Variant) -> int:
    """A length past two turns of the unrolled loop."""
    return 2 * _LOOP_BYTES // max((dtype.size for dtype in variant.input_dtypes), default=4) + 7


def _case(expectation: Expectation, row: Row, reuse: Reuse) -> Iterator[Case]:
    with suppress(Unpredictable):
        try:
            yield Case(row, expectation.ranges(row), reuse)
        except NoValue:
            yield Case(row, None, Reuse.WHOLE)


def _table_cases(expectation: Expectation, extras: Element, random: Random) -> Iterator[Case]:
    """Tables as long as the output. Only those of tame, positive values are sure to be accepted."""
    dtypes = expectation.variant.input_dtypes
    for length, positive in product((1, 2, 7, 63), (True, False)):
        elements = [
            tuple(random.choice(samples.tame(dtype, positive=positive)) for dtype in dtypes)
            for _ in range(length)
        ]
        yield from _case(expectation, row_of(elements, extras, len(dtypes)), Reuse.WHOLE)


def _elementwise_cases(
    expectation: Expectation, extras: Element, random: Random, *, thorough: bool
) -> Iterator[Case]:
    variant = expectation.variant
    arity = len(variant.input_dtypes)
    if variant.spec.has_tables:
        yield from _table_cases(expectation, extras, random)
        return
    elements: list[Element] = []
    refused: list[Element] = []
    for element in _elements(expectation, extras, random, thorough=thorough):
        (elements if expectation.allows(row_of([element], extras, arity)) else refused).append(
            element
        )
    for element in refused[:3]:
        yield from _case(expectation, row_of([*elements[:20], element], extras, arity), Reuse.WHOLE)
    if not elements:
        return
    if not expectation.uses("index", "length", "draw"):
        alone = (
            _case(expectation, row_of([element], extras, arity), Reuse.POOL) for element in elements
        )
        known = [case for cases in alone for case in cases]
        kept = [tuple(column[0] for column in case.row.inputs) for case in known]
        yield Case(
            row_of(kept, extras, arity),
            [each for case in known for each in case.ranges or ()],
            Reuse.POOL,
        )
        return
    counts = expectation.uses("index", "length")
    # Each attempt of a retried formula is slow to evaluate, and all lengths take one path.
    longest = max(len(elements), _two_loops(variant) + 64) if thorough else 70
    longest = longest // 4 if expectation.uses("retry") else longest
    for length in (1, 2, 17, longest) if counts else (longest,):
        repeated = [elements[k % len(elements)] for k in range(length)]
        yield from _case(
            expectation, row_of(repeated, extras, arity), Reuse.WHOLE if counts else Reuse.SLICES
        )


def _row_cases(
    expectation: Expectation, extras: Element, random: Random, *, thorough: bool
) -> Iterator[Case]:
    variant = expectation.variant
    dtypes = variant.input_dtypes
    reuse = Reuse.WHOLE if expectation.is_positional else Reuse.ROTATES
    longest = _two_loops(variant)

    def background(*, positive: bool) -> list[Element]:
        kinds = [
            tuple(random.choice(samples.tame(dtype, positive=positive)) for dtype in dtypes)
            for _ in range(4)
        ]
        kinds.append(tuple(samples.tame(dtype, positive=True)[0] for dtype in dtypes))
        return [random.choice(kinds) for _ in range(longest)]

    def cases(elements: Sequence[Element], how: Reuse = reuse) -> Iterator[Case]:
        return _case(expectation, row_of(elements, extras, len(dtypes)), how)

    mixed, positive = background(positive=False), background(positive=True)
    turn = longest // 2 - 3
    every = range(min(longest, _EVERY_LENGTH) if expectation.reduces else 10)
    edges = [*every, *(base + k for base in (16, 32, 64, turn) for k in (-1, 0, 1)), longest]
    for length in sorted(set(edges)) if thorough else (1, 5, 33):
        whole = row_of(positive if length % 2 else mixed, extras, len(dtypes))
        yield from _case(expectation, replace(whole, count=length), Reuse.WHOLE)

    # One special element among tame ones, and then rows of nothing but special ones.
    special = _elements(expectation, extras, random, thorough=False)
    if thorough:
        special += list(zip(*(samples.extremes(dtype) * 3 for dtype in dtypes), strict=False))[:13]
    for number, element in enumerate(special if thorough else special[:8]):
        length = longest if number % 8 == 0 and expectation.reduces else 3 + number % 17
        place = random.choice((0, length - 1, random.randrange(length)))
        yield from cases([*positive[:place], element, *positive[place + 1 : length]])
    for element in special[-13:] if thorough else ():
        yield from cases([element] * 4)
    for _ in range(6 if thorough else 2):
        yield from cases(random.choices(special, k=random.randint(2, 6)))


def cases_of(expectation: Expectation) -> list[Case]:
    """Raises SpecError if an example contradicts the formula."""
    variant = expectation.variant
    random = Random(f"{variant.spec.identity.symbol} {variant.suffix}")
    make = _elementwise_cases if variant.kind is OpKind.ELEMENTWISE else _row_cases
    cases = [Case(row, ranges, Reuse.WHOLE) for row, ranges in example_rows(expectation)]
    for number, extras in enumerate(extra_sets(variant)):
        # An alias that calls its op only rebinds operands; the op's own cases cover the rest.
        cases += make(expectation, extras, random, thorough=number == 0 and not variant.spec.calls)
    return cases
