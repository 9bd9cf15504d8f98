"""A table's row. codegen/audit/foreign_ops.py reads it."""

from typing import Any

# Not square, so that a transpose or a matrix product does not pass for elementwise.
PROBE_SHAPE = [2, 3, 4]


def row(least: int, most: int | None, kind: str | None, *, random: bool) -> dict[str, Any]:
    """`most` is None for any number of inputs, and `kind` if the op could not be probed."""
    return {"least": least, "most": most, "kind": kind, "random": random}
