"""Evaluates a typed graph on one row of elements.

Stepwise, it rounds after every primitive, as a kernel must. Ideal, it keeps real values unrounded.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from typing import Any

import mpmath
from mpmath import mp

from ..dtypes import BOOL, DType
from ..formula.empty_rows import WITHOUT_IDENTITY
from ..formula.graph import REDUCERS, Level, Node, topological
from ..formula.primitives import COMPARISONS, PRIMITIVES
from ..numbers import Number, as_dtype, from_bits, round_float, to_bits, wrap
from . import philox, reals
from .integers import INTEGER_FUNCTIONS
from .reals import Real

QUICK_PRECISION = 192
FULL_PRECISION = 2400
MOST_ATTEMPTS = 256
_NORMAL_ULP = 3


class Unpredictable(Exception):
    """The result hangs on the order of a fold, or on the sign or payload of a NaN."""


class NoValue(Exception):
    """The call must be refused: a requirement fails, or an empty row has no value."""


@dataclass(frozen=True)
class Row:
    inputs: Sequence[Sequence[Number]]
    count: int
    extras: Sequence[Number] = ()
    seed: int = 0
    offset: int = 0

    @cached_property
    def keys(self) -> list[object]:
        """Equal for elements whose inputs have the same bits."""
        spelt = (
            [
                value if value and value == value else repr(value) + repr(math.copysign(1, value))
                for value in column[: self.count]
            ]
            for column in self.inputs
        )
        return list(zip(*spelt, strict=True)) if self.inputs else [()] * self.count


def rounded(dtype: DType, value: Real) -> float:
    return round_float(dtype, value if isinstance(value, float) else reals.as_fraction(value))


@lru_cache(maxsize=1 << 16)
def _correctly_rounded(name: str, dtype: DType, bits: tuple[int, ...]) -> float:
    with mp.workprec(QUICK_PRECISION):
        return rounded(dtype, reals.evaluate(name, *(from_bits(dtype, each) for each in bits)))


@lru_cache(maxsize=256)
def _is_positional(root: Node) -> bool:
    return any(each.op in ("index", "draw") for each in topological([root]))


@lru_cache(maxsize=256)
def _is_retried(root: Node) -> bool:
    return any(each.op == "retry" for each in topological([root]))


@lru_cache(maxsize=1 << 14)
def _normal_quantile(centred: float) -> Real:
    with mp.workprec(80):
        return mpmath.sqrt(2) * mpmath.erfinv(centred)


def _chosen(weights: Sequence[Number], draw: float) -> int:
    """The first index whose running share of the weights is above the draw."""
    if not all(0 <= weight < math.inf for weight in weights) or not any(weights):
        raise NoValue
    shares = list(accumulate(map(Fraction, weights)))
    return next(k for k, share in enumerate(shares) if Fraction(draw) * shares[-1] < share)


@dataclass
class Evaluator:
    row: Row
    ideal: bool = False
    # One inexact node, moved up (+1) or down (-1) by as much as a kernel may be off.
    nudge: tuple[Node, int] | None = None
    # Set if the working precision may not have been enough.
    lost_bits: bool = False
    # The nodes that a kernel need not get exactly as computed here.
    inexact: dict[Node, None] = field(default_factory=dict)
    _attempt: int = 0
    _row_values: dict[Node, Any] = field(default_factory=dict)
    _by_element: dict[object, dict[Node, Any]] = field(default_factory=dict)

    def each(self, root: Node) -> list[Any]:
        """The node's value at every element. Equal elements are evaluated once."""
        if _is_retried(root):
            return [self.accepted(root, index) for index in range(self.row.count)]
        keys: Sequence[object] = range(self.row.count) if _is_positional(root) else self.row.keys
        places = {key: index for index, key in enumerate(keys)}
        values = {
            key: self.value(root, index, self._by_element.setdefault(key, {}))
            for key, index in places.items()
        }
        return [values[key] for key in keys]

    def on(self, row: Row) -> "Evaluator":
        """For other elements, with the reducers that it has worked out held as they are."""
        return Evaluator(row, self.ideal, _row_values=dict(self._row_values))

    def once(self, root: Node) -> Any:
        return self.value(root, 0, {})

    def value(self, node: Node, index: int, known: dict[Node, Any]) -> Any:
        memo = known if node.level is Level.ELEMENT else self._row_values
        if node not in memo:
            if node.op == "select":
                memo[node] = self.selected(node, index, known)
            elif node.op in REDUCERS:
                memo[node] = self.reduced(node, self.each(node.args[0]))
            elif node.args:
                memo[node] = self.applied(
                    node, [self.value(arg, index, known) for arg in node.args]
                )
            else:
                memo[node] = self.leaf(node, index)
        return memo[node]

    def selected(self, node: Node, index: int, known: dict[Node, Any]) -> Any:
        return self.value(
            node.args[1 if self.value(node.args[0], index, known) else 2], index, known
        )

    def leaf(self, node: Node, index: int) -> Any:
        row = self.row
        if node.op == "input":
            stored = row.inputs[node.value][index]
            return int(stored != 0) if node.dtype is BOOL else stored
        if node.op == "row_input":
            return row.inputs[node.value][0]
        if node.op == "const":
            keep = self.ideal and node.dtype.is_float and isinstance(node.value, Fraction)
            return reals.from_fraction(node.value) if keep else as_dtype(node.dtype, node.value)
        if node.op == "draw":
            return self.drawn(node, index)
        if node.op == "extra":
            return as_dtype(node.dtype, row.extras[node.value])
        return index if node.op == "index" else row.count

    def drawn(self, node: Node, index: int) -> Any:
        row, draw, dtype = self.row, node.value, node.dtype

        def uniform(precision: int) -> float:
            return philox.uniform(
                row.seed, row.offset + index, draw.number, precision, self._attempt
            )

        if draw.kind == "uniform":
            return uniform(dtype.precision)
        if draw.kind == "choice":
            values, weights = (row.inputs[table][: row.count] for table in draw.tables)
            return values[_chosen(weights, uniform(53))]
        precision = 53 if uniform(16) in (0, 1 - 2**-16) else dtype.precision
        value = _normal_quantile(2 * uniform(precision) - 1 + 2.0**-precision)
        value = value if self.ideal else rounded(dtype, value)
        return self.blurred(node, value, _NORMAL_ULP * dtype.eps * abs(value))

    def accepted(self, root: Node, index: int) -> Any:
        """The value at the first attempt that passes every retry's test."""
        tests = [each.args[1] for each in topological([root]) if each.op == "retry"]
        for self._attempt in range(MOST_ATTEMPTS):
            known: dict[Node, Any] = {}
            if all(self.value(test, index, known) for test in tests):
                break
        return self.value(root, index, known)

    def applied(self, node: Node, args: list[Any]) -> Any:
        op, dtype = node.op, node.dtype
        if op in COMPARISONS:
            return int(COMPARISONS[op](*args))
        if op in ("rarely", "retry"):
            return args[0]
        if op == "convert":
            return self.converted(args[0], dtype)
        if op == "bitcast":
            source = node.args[0].dtype
            value = rounded(source, args[0]) if source.is_float else args[0]
            # A NaN that was loaded keeps its bits, but one that was computed has none to speak of.
            if value != value and node.args[0].op not in ("input", "convert"):
                raise Unpredictable
            return from_bits(dtype, to_bits(source, value))
        if dtype is BOOL:
            return INTEGER_FUNCTIONS[op](*args) & 1
        if dtype.is_integer:
            return wrap(dtype, INTEGER_FUNCTIONS[op](*args))
        if op == "copysign" and args[1] != args[1] and node.args[1].op not in ("input", "convert"):
            raise Unpredictable
        return self.ideal_real(op, args) if self.ideal else self.stepwise_real(node, args)

    def converted(self, value: Any, dtype: DType) -> Any:
        if dtype is BOOL:
            return int(value != 0)
        if isinstance(value, int):
            if not dtype.is_float:
                return wrap(dtype, value)
            return reals.from_fraction(Fraction(value)) if self.ideal else round_float(dtype, value)
        if dtype.is_float:
            return value if self.ideal else round_float(dtype, value)
        return 0 if value != value else int(max(dtype.min, min(dtype.max, value)))

    def ideal_real(self, op: str, args: list[Real]) -> Real:
        result = reals.evaluate(op, *args)
        if op in ("add", "subtract") and all(arg and reals.is_finite(arg) for arg in args):
            sizes = [mpmath.mag(value) if value else -math.inf for value in (*args, result)]
            self.lost_bits |= max(sizes) - min(sizes) > QUICK_PRECISION // 2
        elif op == "log" and not isinstance(args[0], float):
            self.lost_bits |= abs(args[0] - 1) < 2.0 ** -(QUICK_PRECISION // 2)
        return result

    def stepwise_real(self, node: Node, args: list[float]) -> Real:
        op, dtype = node.op, node.dtype
        if op in reals.CHOICES:
            return float(reals.CHOICES[op](*args))
        if reals.FUNCTIONS[op].floats_suffice:
            return round_float(dtype, reals.on_floats(op, *args))
        result = _correctly_rounded(op, dtype, tuple(to_bits(dtype, arg) for arg in args))
        if not result or not math.isfinite(result):
            return result
        gap = max(abs(result), dtype.tiny) * dtype.eps
        if reals.FUNCTIONS[op].faithful and reals.evaluate(op, *args) != result:
            return self.blurred(node, result, gap)
        primitive = PRIMITIVES[op]
        absolute = primitive.cancellation * dtype.eps if args[0] < 0 else 0
        return self.blurred(node, result, primitive.ulp * gap + absolute)

    def blurred(self, node: Node, value: Real, error: Real) -> Real:
        if not error:
            return value
        self.inexact[node] = None
        if not self.nudge or self.nudge[0] is not node:
            return value
        moved = value + self.nudge[1] * error
        return moved if self.ideal else round_float(node.dtype, moved)

    def reduced(self, node: Node, terms: list[Any]) -> Any:
        op, dtype = node.op, node.dtype
        if op in WITHOUT_IDENTITY:
            if not terms:
                raise NoValue
            name = "maximum" if op.endswith("max") else "minimum"
            best = reduce(
                (reals.CHOICES if node.args[0].dtype.is_float else INTEGER_FUNCTIONS)[name], terms
            )
            if op in ("max", "min"):
                return best
            return next(k for k, term in enumerate(terms) if term == best or term != term)
        if dtype.is_float:
            return self.real_sum(node, terms) if op == "sum" else self.real_product(node, terms)
        places = [k for k, term in enumerate(terms) if term]
        whole: dict[str, Callable[[], int]] = {
            "sum": lambda: wrap(dtype, sum(terms)),
            "prod": lambda: wrap(dtype, math.prod(terms)),
            "count": lambda: len(places),
            "any": lambda: int(any(terms)),
            "all": lambda: int(all(terms)),
            "first": lambda: places[0] if places else -1,
            "last": lambda: places[-1] if places else -1,
        }
        return whole[op]()

    def settled(self, node: Node, total: Real, error: Real) -> Real:
        value = (total or 0.0) if self.ideal else rounded(node.dtype, total or 0.0)
        return self.blurred(node, value, error if self.ideal else float(error))

    def real_sum(self, node: Node, terms: list[Real]) -> Real:
        dtype = node.dtype
        finite = [term for term in terms if reals.is_finite(term)]
        total, size = mpmath.fsum(finite), mpmath.fsum(finite, absolute=True)
        if not self.ideal and size > dtype.max:
            # Terms of one sign overflow in every order, if they do by more than rounding explains.
            if abs(total) != size or size < 1.001 * mpmath.mpf(dtype.max):
                raise Unpredictable
            terms = [*terms, math.copysign(math.inf, reals.as_float(total))]
        if len(finite) < len(terms):
            return sum(term for term in terms if not reals.is_finite(term))
        unit = mpmath.ldexp(1, mpmath.mag(size) - dtype.precision) if size else 1
        exact_in_any_order = not self.ideal and all(
            mpmath.isint(term / unit) for term in set(terms)
        )
        growth = 0 if exact_in_any_order else 1 + math.log2(max(1, len(terms)))
        return self.settled(node, total, growth * dtype.eps * size)

    def real_product(self, node: Node, terms: list[Real]) -> Real:
        dtype = node.dtype
        usual = [term for term in terms if term and reals.is_finite(term)]
        large = mpmath.fprod(abs(term) for term in usual if abs(term) > 1)
        small = mpmath.fprod(abs(term) for term in usual if abs(term) < 1)
        if large > dtype.max / 2 or small < 2 * dtype.tiny:
            raise Unpredictable
        if len(usual) < len(terms):
            signs = (math.copysign(1, reals.as_float(term)) for term in usual)
            return math.prod(signs) * math.prod(
                term for term in terms if not (term and reals.is_finite(term))
            )
        total = mpmath.fprod(usual)
        return self.settled(node, total, len(terms) * dtype.eps * abs(total))
