"""Finding ops by name and by number."""

from collections.abc import Iterable
from typing import NoReturn

from ._core import ROWS, Op

BY_NAME = {row.name: row for row in ROWS if row.owns_name}
_BY_NUMBER = {(row.family, row.op_num): row for row in ROWS if row.owns_number}


def _suggestion(name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches  # slow to import, and only errors need it

    nearest = get_close_matches(name.lower(), sorted(known), n=1)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def op(name: str, num: int | None = None, /) -> Op:
    """The op with a name, op("equals"), or with a family and number, op("reduce3", 4)."""
    if not isinstance(name, str):
        raise TypeError(f"an op's name or family is a str, not {type(name).__name__}")
    if num is None:
        if name in BY_NAME:
            return BY_NAME[name]
        raise ValueError(f"no op is named '{name}'{_suggestion(name, BY_NAME)}")
    if (name, num) in _BY_NUMBER:
        return _BY_NUMBER[name, num]
    families = {family for family, _ in _BY_NUMBER}
    hint = "" if name in families else _suggestion(name, families)
    raise ValueError(f"no op has number {num!r} in family '{name}'{hint}")


def ops() -> list[Op]:
    """Every row of the registry. An alias is a row whose `canonical` is another."""
    return list(ROWS)


def refuse_attribute(name: str) -> NoReturn:
    hint = "" if name.startswith("_") else _suggestion(name, BY_NAME)
    raise AttributeError(f"module 'opmill' has no attribute '{name}'{hint}")
