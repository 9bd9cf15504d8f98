"""What ND4J's numbered tables promise about their ops. Any other family promises nothing."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Family:
    kind: str
    arity: int
    output: str | None = None


def _each(names: str, family: Family) -> dict[str, Family]:
    return dict.fromkeys(names.split(), family)


FAMILIES = {
    **_each(
        "transform_same transform_strict transform_float transform_any", Family("elementwise", 1)
    ),
    "transform_bool": Family("elementwise", 1, "bool"),
    **_each(
        "pairwise pairwise_int scalar scalar_int broadcast broadcast_int", Family("elementwise", 2)
    ),
    **_each("pairwise_bool scalar_bool broadcast_bool", Family("elementwise", 2, "bool")),
    **_each("reduce_same reduce_float summary_stats", Family("reduction", 1)),
    "reduce_bool": Family("reduction", 1, "bool"),
    **_each("reduce_long index_reduce", Family("reduction", 1, "i64")),
    "reduce3": Family("reduction", 2),
}
