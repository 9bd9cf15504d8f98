"""The typed expression graph. Nodes are interned, so equal subexpressions are one node."""

from collections.abc import Callable, Container, Hashable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Any
from weakref import WeakValueDictionary

from ..dtypes import DType
from ..numbers import Exact, Number

REDUCERS = frozenset(
    ["sum", "prod", "max", "min", "count", "any", "all", "argmax", "argmin", "first", "last"]
)
# Leaves that differ from element to element; a node's `value` says which input or draw.
ELEMENT_LEAVES = frozenset(["input", "index", "draw", "chance"])


class Level(IntEnum):
    """How often a value changes."""

    CALL = 0
    ROW = 1
    ELEMENT = 2


@dataclass(frozen=True)
class Draw:
    """The `value` of a draw node."""

    number: int  # its place in the formula
    kind: str  # uniform, normal or choice
    tables: tuple[int, ...] = ()  # for a choice, which inputs are the values and the weights


@dataclass(frozen=True, eq=False)
class Rule:
    """The `value` of a `ruled` node, which says that its argument has an explicit gradient."""

    operands: tuple["Node", ...]
    # From the marked node and dz, each operand's gradient.
    gradients: Callable[["Node", "Node"], list["Node"]]


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    op: str
    dtype: DType
    args: tuple["Node", ...]
    value: Any
    level: Level
    depth: int


_interned: WeakValueDictionary[Hashable, Node] = WeakValueDictionary()


def node(op: str, dtype: DType, *args: Node, value: Hashable = None) -> Node:
    # A float's repr tells -0 from 0, and makes NaN equal itself.
    key = (op, dtype, args, repr(value) if isinstance(value, float) else value)
    found = _interned.get(key)
    if found is None:
        if op in ELEMENT_LEAVES:
            level = Level.ELEMENT
        elif op in REDUCERS or op in ("fold", "row_input"):
            level = Level.ROW
        else:
            level = max((arg.level for arg in args), default=Level.CALL)
        depth = 1 + max((arg.depth for arg in args), default=0)
        found = _interned[key] = Node(op, dtype, args, value, level, depth)
    return found


def exact(value: Number | Fraction) -> Exact:
    special = isinstance(value, float) and repr(value) in ("inf", "-inf", "nan", "-0.0")
    return float(value) if special else Fraction(value)


def constant(dtype: DType, value: Number | Fraction) -> Node:
    """A constant keeps its exact value; whoever uses it rounds it."""
    return node("const", dtype, value=exact(value))


def topological(roots: Iterable[Node], leaves: Container[Node] = ()) -> list[Node]:
    """The nodes under `roots`, each after its arguments, without looking under `leaves`."""
    order: dict[Node, None] = {}
    pending = [(root, False) for root in reversed(list(roots))]
    while pending:
        current, expanded = pending.pop()
        if expanded or current in leaves:
            order[current] = None
        elif current not in order:
            pending.append((current, True))
            pending += [(arg, False) for arg in reversed(current.args)]
    return list(order)


def substituted(
    roots: Iterable[Node], replacement: Callable[[Node, tuple[Node, ...]], Node | None]
) -> dict[Node, Node]:
    """Each node's new form. `replacement` sees a node and its new arguments; None keeps it."""
    new: dict[Node, Node] = {}
    for each in topological(roots):
        args = tuple(new[arg] for arg in each.args)
        new[each] = replacement(each, args) or node(each.op, each.dtype, *args, value=each.value)
    return new


def frontier(roots: Iterable[Node], is_leaf: Callable[[Node], bool]) -> list[Node]:
    """The first nodes on the way down from `roots` for which `is_leaf` holds."""
    found: dict[Node, bool] = {}
    pending = list(roots)[::-1]
    while pending:
        current = pending.pop()
        if current not in found:
            found[current] = is_leaf(current)
            pending += () if found[current] else current.args[::-1]
    return [each for each, leaf in found.items() if leaf]
