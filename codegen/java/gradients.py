"""What a class's doDiff returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from tree_sitter import Node

from .syntax import Fact, JavaClass, bare, inside, is_on_this, part, parts, text, type_name
from .tree import find_method
from .values import Unread, only_exit, quoted

_LIST_MAKERS = ("asList", "singletonList", "of", "newArrayList", "emptyList")
_OUTPUTS = ("outputVariable", "outputVariables", "outputFunctions", "getResult")
# Methods of SameDiff and SDVariable that give one variable, and never an array.
_SINGLE = """
    abs add arg castTo div get larg mul neg onesLike outputVariable pow rarg rdiv rsub
    sub val zerosLike
"""
_MAX_STEPS = 20


class Term(Enum):
    OUTPUT = "output"
    ZERO = "zero"
    COMPUTED = "explicit"


@dataclass(frozen=True)
class Gradient:
    terms: tuple[Term, ...] = ()
    lack: str = "returns an empty list"  # why there are none
    is_null: bool = False

    @property
    def summary(self) -> str:
        if Term.OUTPUT in self.terms:
            return Term.OUTPUT.value
        return "explicit" if Term.COMPUTED in self.terms else "zero" if self.terms else "none"


def _called(node: Node) -> str:
    return text(part(node, "name")) if node.type == "method_invocation" else ""


@dataclass(frozen=True)
class _Body:
    node: Node

    def declarator(self, name: Node) -> Node | None:
        declared = inside(self.node, "variable_declarator") if name.type == "identifier" else ()
        found = [each for each in declared if text(part(each, "name")) == text(name)]
        return found[0] if len(found) == 1 else None

    def source(self, node: Node) -> Node:
        """Looks through casts, and through local variables that are given one value."""
        targets = [text(part(it, "left")) for it in inside(self.node, "assignment_expression")]
        for _ in range(_MAX_STEPS):
            node = bare(node)
            declarator = None if text(node) in targets else self.declarator(node)
            if node.type == "cast_expression":
                node = part(node, "value")
            elif declarator and declarator.child_by_field_name("value"):
                node = part(declarator, "value")
            else:
                break
        return node

    def term(self, expression: Node) -> Term:
        node = self.source(expression)
        if node.type == "array_access":
            node = self.source(part(node, "array"))
        elif _called(node) == "val" and len(arguments := parts(part(node, "arguments"))) == 1:
            node = self.source(arguments[0])
        if node.type == "this" or (_called(node) in _OUTPUTS and is_on_this(node)):
            return Term.OUTPUT
        return Term.ZERO if _called(node) == "zerosLike" else Term.COMPUTED

    def is_single(self, expression: Node) -> bool:
        declarator = self.declarator(bare(expression))
        if declarator and declarator.parent and declarator.parent.child_by_field_name("type"):
            kind = type_name(part(declarator.parent, "type"))
            if kind not in ("val", "var"):
                return "[" not in kind + text(declarator.child_by_field_name("dimensions"))
        node = self.source(expression)
        return node.type in ("array_access", "this") or _called(node) in _SINGLE.split()

    def elements(self, expression: Node) -> list[Node]:
        uses = (it for it in inside(self.node, "identifier") if text(it) == text(expression))
        if len(list(uses)) > 2:
            raise Unread(f"the list {quoted(expression)} is built step by step")
        node = self.source(expression)
        is_made = _called(node) in _LIST_MAKERS
        listed = parts(node.child_by_field_name("arguments"))
        if node.type == "object_creation_expression" and len(listed) == 1:
            listed = [self.source(listed[0])]
            if _called(listed[0]) in _LIST_MAKERS:
                node, is_made = listed[0], True
                listed = parts(part(node, "arguments"))
        if not is_made:
            raise Unread(f"{quoted(node)} makes the list")
        # One argument to a variadic method may be a whole array.
        may_spread = len(listed) == 1 and _called(node) != "singletonList"
        if may_spread and not (self.is_single(listed[0]) or self.term(listed[0]) is Term.OUTPUT):
            raise Unread(f"{quoted(listed[0])} may be any number of gradients")
        return listed


def gradient_of(own: Sequence[JavaClass], absent: Fact[Gradient]) -> Fact[Gradient]:
    found = find_method(own, "doDiff", arity=1)
    if found is None:
        return absent
    owner, method = found
    body = _Body(part(method, "body"))
    place = owner.file.place(part(method, "name"))
    try:
        leaving = only_exit(method)
        place, result = owner.file.place(leaving), parts(leaving)[0]
        if leaving.type == "throw_statement":
            return Fact(place, owner, Gradient(lack="only throws"))
        if body.source(result).type == "null_literal":
            return Fact(place, owner, Gradient(lack="returns null", is_null=True))
        return Fact(place, owner, Gradient(tuple(map(body.term, body.elements(result)))))
    except Unread as why:
        return Fact(place, owner, unread=str(why))
