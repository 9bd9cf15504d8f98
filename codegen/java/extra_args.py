"""What a class puts into extraArgs, and which constructor parameters never get there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tree_sitter import Node

from ..errors import Place
from .syntax import Fact, JavaClass, bare, inside, is_on_this, parameters, part, parts, text
from .tree import Tree, find_method
from .values import Scope, Unread, quoted

_NUMBERS = ("double", "float", "int", "long", "Double", "Float", "Integer", "Long", "Number")
_TARGETS = ("extraArgs", "this.extraArgs", "super.extraArgs")


@dataclass(frozen=True)
class Element:
    names: frozenset[str]  # the variables that it is made from
    constant: int | float | None


@dataclass(frozen=True)
class Array:
    place: Place
    elements: tuple[Element, ...]


@dataclass(frozen=True)
class Dropped:
    """A numeric parameter that its constructor neither puts into extraArgs nor hands on."""

    place: Place
    name: str
    aliases: frozenset[str]  # itself, and the variables that it is stored in


@dataclass(frozen=True)
class ExtraArgs:
    arrays: Sequence[Array]
    unread: Sequence[Fact[None]]
    dropped: Sequence[Dropped]
    fields: frozenset[str]
    is_all_read: bool


def _variables(expression: Node) -> frozenset[str]:
    return frozenset(
        text(each)
        for each in inside(expression, "identifier")
        if not (each.parent and each == each.parent.child_by_field_name("name"))
    )


def _assignments(code: Node) -> Iterator[tuple[str, Node]]:
    for each in inside(code, "assignment_expression", "variable_declarator"):
        if each.type == "assignment_expression":
            yield text(part(each, "left")), part(each, "right")
        elif value := each.child_by_field_name("value"):
            yield text(part(each, "name")), value


def _writes(code: Node) -> Iterator[Node]:
    """The expressions that become extraArgs, or one of its slots."""
    if b"xtraArgs" not in (code.text or b""):
        return
    yield from (value for name, value in _assignments(code) if name.partition("[")[0] in _TARGETS)
    if code.type == "method_declaration" and text(part(code, "name")) == "extraArgs":
        yield from (it for each in inside(code, "return_statement") for it in parts(each))
    for call in inside(code, "method_invocation"):
        if text(part(call, "name")) == "setExtraArgs" and is_on_this(call):
            yield from parts(part(call, "arguments"))


def _reaching(code: Node, own: Sequence[JavaClass], seen: set[Node]) -> set[str]:
    """The variables that may reach extraArgs from `code`, or from the methods that it calls."""
    seen.add(code)
    names = {name for value in _writes(code) for name in _variables(value)}
    for call in inside(code, "explicit_constructor_invocation", "method_invocation"):
        is_method = call.type == "method_invocation"
        if is_method and not is_on_this(call):
            continue
        # Whoever is handed a value answers for it.
        names |= _variables(part(call, "arguments"))
        for owner in own if is_method else ():
            for method in owner.methods.get(text(part(call, "name")), ()):
                names |= set() if method in seen else _reaching(method, own, seen)
    return names


def _dropped(own: Sequence[JavaClass], owner: JavaClass, constructor: Node) -> Iterator[Dropped]:
    numbers = [name for kind, name in parameters(constructor) if kind in _NUMBERS]
    is_disabled = any(it.type == "throw_statement" for it in parts(part(constructor, "body")))
    if not numbers or is_disabled:
        return
    reaching = _reaching(constructor, own, set())
    if getter := find_method(own, "extraArgs"):
        reaching |= _reaching(getter[1], own, set())
    stores = [(it.removeprefix("this."), _variables(v)) for it, v in _assignments(constructor)]
    for name in numbers:
        aliases = {name}
        for target, sources in stores:
            aliases |= {target} if sources & aliases else set()
        if not aliases & reaching:
            yield Dropped(owner.file.place(part(constructor, "name")), name, frozenset(aliases))


def _element(scope: Scope, expression: Node) -> Element:
    with suppress(Unread):
        if isinstance(value := scope.value(expression), int | float):
            return Element(frozenset(), value)
    return Element(_variables(expression), None)


def extra_args_of(tree: Tree, own: Sequence[JavaClass], *, is_whole: bool) -> ExtraArgs:
    """`is_whole` says that no superclass is missing, which might set them too."""
    arrays: list[Array] = []
    unread: list[Fact[None]] = []
    for owner in own:
        for member in (each for each in owner.members if each.type != "class_declaration"):
            takes = parameters(member) if member.child_by_field_name("parameters") else ()
            scope = Scope(tree, own[0], owner, frozenset(name for _, name in takes))
            for value in map(bare, _writes(member)):
                is_new = value.type == "array_creation_expression"
                listed = value.child_by_field_name("value") if is_new else value
                place = owner.file.place(value)
                if listed and listed.type == "array_initializer":
                    arrays.append(Array(place, tuple(_element(scope, it) for it in parts(listed))))
                elif value.type != "null_literal":
                    unread.append(
                        Fact(place, owner, unread=f"{quoted(value)} is not a listed array")
                    )
    dropped = [it for each in own for c in each.constructors for it in _dropped(own, each, c)]
    fields = frozenset(name for each in own for name in each.fields)
    hands_on = any("Object[]{" in "".join(text(it).split()) for it in _super_calls(own))
    return ExtraArgs(arrays, unread, dropped, fields, is_whole and not (unread or hands_on))


def _super_calls(own: Sequence[JavaClass]) -> Iterator[Node]:
    for constructor in (it for each in own for it in each.constructors):
        yield from inside(constructor, "explicit_constructor_invocation")
