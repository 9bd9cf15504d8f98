"""Finding ops by name and by number, among the built-in ones or a pack's."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from ._core import ROWS, Op

# A function and its arguments, as __reduce__ returns them.
Recipe = tuple[Callable[..., Any], tuple[Any, ...]]


def _suggestion(name: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches  # slow to import, and only errors need it

    nearest = get_close_matches(name.lower(), sorted(known), n=1)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


class Registry:
    """`key` finds it again in this process, and `recipe` makes it in another."""

    def __init__(
        self, key: str, recipe: Recipe, make_rows: Callable[["Registry"], tuple[Op, ...]]
    ) -> None:
        self.key = key
        self.recipe = recipe
        self.rows = make_rows(self)
        self.by_name = {row.name: row for row in self.rows if row.owns_name}
        self._by_number = {(row.family, row.op_num): row for row in self.rows if row.owns_number}
        KNOWN.setdefault(key, self)
        for watcher in WATCHERS:
            watcher(self)

    def __reduce__(self) -> Recipe:
        return self.recipe

    def op(self, name: str, num: int | None = None, /) -> Op:
        if not isinstance(name, str):
            raise TypeError(f"an op's name or family is a str, not {type(name).__name__}")
        if num is None:
            if name in self.by_name:
                return self.by_name[name]
            raise ValueError(f"no op is named '{name}'{_suggestion(name, self.by_name)}")
        if (name, num) in self._by_number:
            return self._by_number[name, num]
        families = {family for family, _ in self._by_number}
        hint = "" if name in families else _suggestion(name, families)
        raise ValueError(f"no op has number {num!r} in family '{name}'{hint}")

    def refuse_attribute(self, owner: str, name: str) -> NoReturn:
        hint = "" if name.startswith("_") else _suggestion(name, self.by_name)
        raise AttributeError(f"{owner} has no attribute '{name}'{hint}")


def _builtins() -> Registry:
    return BUILTINS


KNOWN: dict[str, Registry] = {}
# Each is called with every later registry.
WATCHERS: list[Callable[[Registry], None]] = []
BUILTINS: Registry = Registry("", (_builtins, ()), lambda _: ROWS)


def op(name: str, num: int | None = None, /) -> Op:
    """The op with a name, op("equals"), or with a family and number, op("reduce3", 4)."""
    return BUILTINS.op(name, num)


def ops() -> list[Op]:
    """Every row of the registry. An alias is a row whose `canonical` is another."""
    return list(ROWS)


def key_of(row: Op) -> tuple[Any, ...]:
    return (row.name,) if row.owns_name else (row.family, row.op_num)


def pickled(row: Op) -> Recipe:
    return Registry.op, (row._registry, *key_of(row))
