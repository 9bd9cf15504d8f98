"""Constant expressions, and methods that return one."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from tree_sitter import Node

from .syntax import JavaClass, bare, has_modifier, inside, is_on_this, part, parts, text
from .tree import Tree, find_method

Value = int | float | str | tuple["Value", ...] | None

_MAX_DEPTH = 40
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "s": " "}
_ESCAPE = re.compile(r"\\(?:u+([0-9a-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|(.))")
_BASES = {"decimal": 10, "hex": 16, "octal": 8, "binary": 2}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


class Unread(Exception):
    """Only running the code would tell. The message completes 'it is unread, as ...'."""


def quoted(node: Node) -> str:
    source = " ".join(text(node).split())
    return f"`{source if len(source) <= 60 else source[:57] + '...'}`"


def _unescaped(match: re.Match[str]) -> str:
    unicode, octal, letter = match.groups()
    if unicode or octal:
        return chr(int(unicode, 16) if unicode else int(octal, 8))
    return _ESCAPES.get(letter, letter) or ""


def _literal(node: Node) -> Value:
    source = text(node)
    if node.type == "null_literal":
        return None
    if node.type == "string_literal" and not source.startswith('"""'):
        return _ESCAPE.sub(_unescaped, source[1:-1])
    digits = source.replace("_", "")
    try:
        if node.type.endswith("_integer_literal"):
            return int(digits.rstrip("lL"), _BASES[node.type.partition("_")[0]])
        if node.type == "decimal_floating_point_literal":
            return float(digits.rstrip("fFdD"))
    except ValueError:
        pass
    raise Unread(f"{quoted(node)} is not a constant")


def only_exit(method: Node) -> Node:
    """The method's one return, or else its throw. A throw beside a return is only a guard."""
    body = part(method, "body")
    exits = list(inside(body, "return_statement")) or list(inside(body, "throw_statement"))[:1]
    if len(exits) != 1 or (exits[0].type == "return_statement" and not parts(exits[0])):
        raise Unread("the method does not have exactly one result")
    return exits[0]


@dataclass(frozen=True)
class Scope:
    """Code in the class `owner`, run for an object of the class `instance`."""

    tree: Tree
    instance: JavaClass
    owner: JavaClass
    locals: frozenset[str] = frozenset()
    depth: int = 0

    def returned_by(self, method: Node) -> Value:
        """None if it throws."""
        leaving = only_exit(method)
        if leaving.type == "throw_statement":
            return None
        declared = inside(part(method, "body"), "variable_declarator")
        names = frozenset(text(part(each, "name")) for each in declared)
        return replace(self, locals=names).value(parts(leaving)[0])

    def value(self, expression: Node) -> Value:
        node = bare(expression)
        if self.depth > _MAX_DEPTH:
            raise Unread(f"{quoted(node)} is defined in a circle, or too deeply")
        inner = replace(self, depth=self.depth + 1)
        if node.type in ("identifier", "field_access"):
            return inner._constant(node)
        if node.type == "method_invocation":
            return inner._call(node)
        if node.type in ("binary_expression", "unary_expression", "cast_expression"):
            return inner._arithmetic(node)
        if node.type == "array_creation_expression" and node.child_by_field_name("value"):
            return inner.value(part(node, "value"))
        if node.type == "array_initializer":
            return tuple(map(inner.value, parts(node)))
        return _literal(node)

    def _arithmetic(self, node: Node) -> Value:
        symbol = text(node.child_by_field_name("operator") or part(node, "type"))
        operands = parts(node)[-1:] if node.type == "cast_expression" else parts(node)
        match symbol, *map(self.value, operands):
            case "-", int() | float() as number:
                return -number
            case "int" | "long", int() as number if abs(number) < 2**31:
                return number
            case "double" | "float", int() | float() as number:
                return float(number)
            case "+", str() as left, str() | int() as right:
                return f"{left}{right}"
            case "+" | "-" | "*", int() | float() as first, int() | float() as second:
                return _ARITHMETIC[symbol](first, second)
        raise Unread(f"{quoted(node)} is not a simple constant")

    def _holders(self, node: Node) -> list[JavaClass]:
        """The classes in which a field may be, in the order in which Java looks."""
        tree, owner = self.tree, self.owner
        holder = text(node.child_by_field_name("object"))
        if holder not in ("", "this"):
            named = tree.resolve(holder, owner)
            return tree.ancestry(named) if named else []
        if text(node) in self.locals:
            return []
        imported = (each.rpartition(".") for each in owner.file.imports)
        statics = (tree.resolve(it, owner) for it, _, name in imported if name in ("*", text(node)))
        return [*tree.ancestry(owner), *filter(None, (owner.outer, *statics))]

    def _constant(self, node: Node) -> Value:
        name = text(node.child_by_field_name("field") or node)
        holder = next((each for each in self._holders(node) if name in each.fields), None)
        if holder is None:
            raise Unread(f"{quoted(node)} is not a constant in these sources")
        declarator = holder.fields[name]
        field, value = declarator.parent, declarator.child_by_field_name("value")
        assert field
        if not (value and (field.type == "constant_declaration" or has_modifier(field, "final"))):
            raise Unread(f"{quoted(node)} is not a final field with a value")
        return replace(self, owner=holder, locals=frozenset()).value(value)

    def _call(self, call: Node) -> Value:
        ancestry = self.tree.ancestry(self.instance)
        if text(call.child_by_field_name("object")) == "super":
            ancestry = self.tree.ancestry(self.owner)[1:]
        is_plain = is_on_this(call) and not parts(part(call, "arguments"))
        found = find_method(ancestry, text(part(call, "name"))) if is_plain else None
        if found is None:
            raise Unread(f"{quoted(call)} is worked out at run time")
        return replace(self, owner=found[0]).returned_by(found[1])
