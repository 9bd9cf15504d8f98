"""Formula text as a syntax tree. Python's parser reads it; nothing ever runs it."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import cached_property

from ..errors import Place, SpecError

MAX_CHARS = 20_000
MAX_DEPTH = 100

# The likely fix for a formula that does not parse: that of the first pattern found in it.
_HINTS = {
    r"&&|\|\||!(?!=)": "write 'and', 'or' and 'not'",
    r"\?.*:": "for 'test ? a : b' write 'a if test else b'",
    r"[^\0-\x7f\w]": "retype it with plain ASCII signs",
    r"\b[\d.]+f\b": "a number takes no suffix",
    r"\b\d+(?![ex]-?\d)[A-Za-z(]": "write '*' to multiply",
    r"\A.* = .*\Z": "write several lines as a block, after '|'",
    r"[-+*/]\n|\n +": "put an expression that spans lines in parentheses",
}


@dataclass(frozen=True, eq=False)
class Formula:
    text: str
    line_places: tuple[Place, ...]
    assignments: tuple[tuple[ast.Name, ast.expr], ...]
    result: ast.expr

    @property
    def place(self) -> Place:
        return self.place_of(self.result)

    @cached_property
    def _lines(self) -> list[bytes]:
        """Python counts a line's bytes."""
        return self.text.encode().split(b"\n")

    def place_of(self, node: ast.expr) -> Place:
        before = self._lines[node.lineno - 1][: node.col_offset]
        return self.line_places[node.lineno - 1].moved(len(before.decode()))

    def text_from(self, node: ast.expr) -> str:
        """To the end of its first line."""
        return self._lines[node.lineno - 1][node.col_offset :].decode()

    @property
    def names(self) -> set[str]:
        """The names that the last line mentions."""
        return {node.id for node in ast.walk(self.result) if isinstance(node, ast.Name)}

    @property
    def called(self) -> str | None:
        """The function's name, if the result is a call."""
        is_call = isinstance(self.result, ast.Call)
        return getattr(getattr(self.result, "func", None), "id", None) if is_call else None


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level:
        depth, level = depth + 1, [child for node in level for child in ast.iter_child_nodes(node)]
    return depth


def _statements(text: str, places: tuple[Place, ...]) -> list[ast.stmt]:
    too_deep = SpecError(places[0], f"the formula nests more than {MAX_DEPTH} deep; name its parts")
    if len(text) > MAX_CHARS:
        raise SpecError(places[0], f"the formula is longer than {MAX_CHARS} characters")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text)
    except SyntaxError as error:
        line = places[min(error.lineno or 1, len(places)) - 1]
        hint = next((f"; {fix}" for sign, fix in _HINTS.items() if re.search(sign, text)), "")
        message = f"the formula does not parse: {error.msg}{hint}"
        raise SpecError(line.moved(max(0, (error.offset or 1) - 1)), message) from None
    except ValueError as error:
        raise SpecError(places[0], f"the formula does not parse: {error}") from None
    except (RecursionError, MemoryError):
        raise too_deep from None
    if _depth(tree) > MAX_DEPTH:
        raise too_deep
    return tree.body


def _refuse_powers(formula: Formula, statement: ast.stmt) -> None:
    """On integers x^2 would type as exclusive or, and give wrong results in silence."""
    for each in ast.walk(statement):
        if isinstance(each, ast.BinOp) and isinstance(each.op, ast.BitXor):
            right = formula.text_from(each.right)
            if re.match(r"[2-9]\b", right):
                raise SpecError(
                    formula.place_of(each),
                    f"for a power write '**'; for exclusive or, write '^ 0x{right[0]}'",
                )


def parse_formula(text: str, line_places: tuple[Place, ...]) -> Formula:
    text = text.replace("\r", " ").rstrip()
    statements = _statements(text, line_places)
    if not statements:
        raise SpecError(line_places[0], "the formula is empty")

    def refuse(statement: ast.stmt, message: str) -> SpecError:
        return SpecError(line_places[statement.lineno - 1].moved(statement.col_offset), message)

    *leading, last = statements
    assignments = []
    for statement in leading:
        match statement:
            case ast.Assign(targets=[ast.Name() as target], value=value):
                assignments.append((target, value))
            case _:
                raise refuse(statement, "each line but the last must be 'name = expression'")
    if not isinstance(last, ast.Expr):
        raise refuse(
            last,
            "a formula must end with an expression, which is its result, with no 'z =' or 'return'",
        )
    formula = Formula(text, line_places, tuple(assignments), last.value)
    for statement in statements:
        _refuse_powers(formula, statement)
    return formula
