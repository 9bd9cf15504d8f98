"""Which of ND4J's tables a class's number is looked up in."""

from collections.abc import Sequence

from ..families import FAMILIES
from ..records import RecordedRow
from .syntax import Fact, JavaClass, parameters, parts, text
from .tree import find_method
from .values import Unread, only_exit

# Each table's base classes and its Op.Type. "transform" and "reduce" are the tables of old ND4J,
# before they were split by type; "custom" ops are called by name.
_SOURCES = {
    "transform_same": "BaseTransformSameOp TRANSFORM_SAME",
    "transform_strict": "BaseTransformStrictOp TRANSFORM_STRICT",
    "transform_float": "BaseTransformFloatOp TRANSFORM_FLOAT",
    "transform_bool": "BaseTransformBoolOp TRANSFORM_BOOL",
    "transform_any": "BaseTransformAnyOp TRANSFORM_ANY",
    "transform": "BaseTransformOp TRANSFORM",
    "pairwise": "PAIRWISE",
    "pairwise_bool": "PAIRWISE_BOOL",
    "scalar": "BaseScalarOp SCALAR",
    "scalar_bool": "BaseScalarBoolOp SCALAR_BOOL",
    "broadcast": "BaseBroadcastOp BROADCAST",
    "broadcast_bool": "BaseBroadcastBoolOp BROADCAST_BOOL",
    "reduce_same": "BaseReduceSameOp REDUCE_SAME",
    "reduce_float": "BaseReduceFloatOp REDUCE_FLOAT",
    "reduce_bool": "BaseReduceBoolOp REDUCE_BOOL",
    "reduce_long": "BaseReduceLongOp REDUCE_LONG",
    "reduce": "BaseAccumulation REDUCE",
    "reduce3": "BaseReduce3Op REDUCE3",
    "index_reduce": "BaseIndexAccumulation INDEXREDUCE",
    "summary_stats": "VARIANCE SUMMARYSTATS",
    "random": "BaseRandomOp RANDOM",
    "custom": "DynamicCustomOp BaseDynamicTransformOp CUSTOM",
}
_TABLES = {word: family for family, words in _SOURCES.items() for word in words.split()}


def _last_word(dotted: str | None) -> str:
    return (dotted or "").rpartition(".")[2]


def is_base(declaration: JavaClass) -> bool:
    return declaration.name in _TABLES


def own_classes(ancestry: Sequence[JavaClass]) -> Sequence[JavaClass]:
    """Those below the base class. So a class reads the same with or without ND4J's bases."""
    return ancestry[: next((k for k, it in enumerate(ancestry) if is_base(it)), len(ancestry))]


def has_base(own: Sequence[JavaClass]) -> bool:
    return _last_word(own[-1].extends) in _TABLES


def _declared(own: Sequence[JavaClass]) -> Fact[str]:
    if found := find_method(own, "opType", "getOpType"):
        owner, method = found
        try:
            leaving = only_exit(method)
        except Unread as cause:
            return Fact(owner.file.place(method), owner, unread=str(cause))
        word = _last_word(text(parts(leaving)[0]))
        if word in _TABLES:
            return Fact(owner.file.place(leaving), owner, _TABLES[word])
        return Fact(owner.file.place(leaving), owner, unread="its opType names no numbered table")
    base = _last_word(own[-1].extends)
    if base in _TABLES:
        return Fact(own[0].place, own[0], _TABLES[base])
    why = f"the superclass {base} is not in these sources" if base else "it has no base class"
    return Fact(own[0].place, own[0], unread=why)


def _array_counts(own: Sequence[JavaClass]) -> tuple[set[int], set[int]]:
    """How many inputs the graph constructors take, and how many the eager ones do."""
    graph, eager = set(), set()
    for listed in map(parameters, own[0].constructors):
        arrays = [name for kind, name in listed if kind == "INDArray"]
        if variables := sum(kind in ("SDVariable", "DifferentialFunction") for kind, _ in listed):
            graph.add(min(variables, 2))
        elif arrays:
            eager.add(2 if len(arrays) > 2 or "y" in arrays else 1)
    return graph, eager


def _arity(own: Sequence[JavaClass], named: Sequence[RecordedRow]) -> int | None:
    """Constructors are often copied from the base class, so the op's name settles a doubt."""
    graph, eager = _array_counts(own)
    possible = graph | eager or {1, 2}
    by_name = {len(row.op.inputs) for row in named} & possible
    if len(by_name) == 1:
        return by_name.pop()
    if graph:
        return max(graph)
    return max(eager) if len(eager) == 1 else None if eager else 1


def family_of(own: Sequence[JavaClass], named: Sequence[RecordedRow], op_num: object) -> Fact[str]:
    """`named` holds the registry's rows for the class's name."""
    fact = _declared(own)
    family = fact.value or ""
    if family.startswith("transform"):
        arity = _arity(own, named)
        if arity is None:
            why = "its constructors take one array or two, and the registry does not say which"
            return Fact(fact.place, fact.owner, unread=why)
        if arity == 2:
            family = "pairwise_bool" if family == "transform_bool" else "pairwise"
    if family in ("transform", "reduce"):
        # A number that survived the split is in the table that the op went to.
        kind = "reduction" if family == "reduce" else "elementwise"
        for table, number in (row.number for row in named if row.number):
            is_heir = table in FAMILIES and FAMILIES[table].kind == kind
            if is_heir and number == op_num and (family == "reduce" or FAMILIES[table].arity == 1):
                family = table
                break
    return Fact(fact.place, fact.owner, family) if family else fact
