"""Java files as classes with members, through tree-sitter."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Generic, TypeVar

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from ..errors import Place, SpecError
from ..spec.yaml_tree import read_source

V = TypeVar("V", covariant=True)

# ND4J has generated bindings of a few megabytes.
_MAX_FILE_BYTES = 1 << 25
_TYPES = ("class_declaration", "interface_declaration")


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def part(node: Node, name: str) -> Node:
    """A field that the grammar requires."""
    found = node.child_by_field_name(name)
    assert found, f"{node.type} has no {name}"
    return found


def parts(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [each for each in node.named_children if not each.is_extra] if node else []


def inside(node: Node, *types: str) -> Iterator[Node]:
    """In source order. The body of a lambda or an inner class is not this code's own."""
    pending = [node]
    while pending:
        current = pending.pop()
        if current.type in types:
            yield current
        if current.type not in ("lambda_expression", "class_body"):
            pending += reversed(current.named_children)


def bare(node: Node) -> Node:
    """Without its parentheses."""
    while node.type == "parenthesized_expression":
        node = parts(node)[0]
    return node


def type_name(node: Node) -> str:
    """Without type arguments or spaces."""
    return "".join(text(node).partition("<")[0].split())


def is_on_this(call: Node) -> bool:
    return text(call.child_by_field_name("object")) in ("", "this", "super")


def has_modifier(declaration: Node, word: str) -> bool:
    first = declaration.children[0]
    return first.type == "modifiers" and any(each.type == word for each in first.children)


def parameters(callable_: Node) -> list[tuple[str, str]]:
    """Each one's type and name."""
    found = []
    for each in parts(part(callable_, "parameters")):
        if each.type == "formal_parameter":
            brackets = text(each.child_by_field_name("dimensions"))
            kind = type_name(part(each, "type")).rpartition(".")[2]
            found.append((kind + brackets, text(part(each, "name"))))
        elif each.type == "spread_parameter":
            element, declarator = parts(each)[-2:]
            found.append((f"{type_name(element)}[]", text(part(declarator, "name"))))
    return found


@dataclass(frozen=True, eq=False)
class SourceFile:
    path: str
    lines: list[bytes]
    root: Node

    def place(self, node: Node) -> Place:
        row, column = node.start_point
        line = self.lines[min(row, len(self.lines) - 1)]
        return Place(self.path, row + 1, len(line[:column].decode()) + 1, line.decode())

    def _dotted(self, kind: str) -> list[str]:
        nodes = (each for each in self.root.named_children if each.type == kind)
        words = ([text(it) for it in parts(node) if "annotation" not in it.type] for node in nodes)
        return [".".join(each) for each in words]

    @cached_property
    def package(self) -> str:
        return next(iter(self._dotted("package_declaration")), "")

    @cached_property
    def imports(self) -> list[str]:
        """Dotted names; a wildcard ends in '.*'."""
        return self._dotted("import_declaration")


@dataclass(frozen=True, eq=False)
class JavaClass:
    """A class or an interface."""

    file: SourceFile
    node: Node
    outer: "JavaClass | None"

    @cached_property
    def name(self) -> str:
        return text(part(self.node, "name"))

    @property
    def qualified(self) -> str:
        scope = self.outer.qualified if self.outer else self.file.package
        return f"{scope}.{self.name}" if scope else self.name

    @property
    def place(self) -> Place:
        return self.file.place(part(self.node, "name"))

    @property
    def is_concrete(self) -> bool:
        return self.node.type == "class_declaration" and not has_modifier(self.node, "abstract")

    @cached_property
    def extends(self) -> str | None:
        clause = self.node.child_by_field_name("superclass")
        return type_name(parts(clause)[0]) if clause else None

    @cached_property
    def members(self) -> list[Node]:
        return parts(part(self.node, "body"))

    @cached_property
    def constructors(self) -> list[Node]:
        return [each for each in self.members if each.type == "constructor_declaration"]

    @cached_property
    def methods(self) -> Mapping[str, list[Node]]:
        """Those with a body, by name."""
        found: dict[str, list[Node]] = {}
        for each in self.members:
            if each.type == "method_declaration" and each.child_by_field_name("body"):
                found.setdefault(text(part(each, "name")), []).append(each)
        return found

    @cached_property
    def fields(self) -> Mapping[str, Node]:
        """Each field's declarator."""
        return {
            text(part(declarator, "name")): declarator
            for each in self.members
            if each.type in ("field_declaration", "constant_declaration")
            for declarator in each.children_by_field_name("declarator")
        }


@dataclass(frozen=True)
class Fact(Generic[V]):
    """What a class says about one thing. With no value, it says nothing or else is unread."""

    place: Place
    owner: JavaClass | None = None  # the class that says it
    value: V | None = None
    unread: str | None = None  # why


def find_java(paths: Iterable[Path]) -> list[Path]:
    """The Java files among `paths` and under them, each once, always in the same order."""
    found: dict[Path, Path] = {}
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.suffix.lower() == ".java" and not (file.name.startswith(".") or file.is_dir()):
                found.setdefault(file.resolve(), file)
    return list(found.values())


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_java.language()))


def _syntax_error(file: SourceFile) -> SpecError:
    node = file.root
    while broken := next((each for each in node.children if each.has_error), None):
        node = broken
    what = f"'{node.type}' is missing" if node.is_missing else f"cannot parse {text(node)[:40]!r}"
    return SpecError(file.place(node), f"this is not valid Java: {what}; the file is left out")


def _classes(file: SourceFile, nodes: list[Node], outer: JavaClass | None) -> list[JavaClass]:
    return [JavaClass(file, each, outer) for each in nodes if each.type in _TYPES]


def read_classes(path: Path) -> list[JavaClass]:
    """With the nested ones. Raises SpecError."""
    source = read_source(path, Path.read_bytes, _MAX_FILE_BYTES).encode()
    file = SourceFile(str(path), source.split(b"\n"), _parser().parse(source).root_node)
    if file.root.has_error:
        raise _syntax_error(file)
    found = _classes(file, file.root.named_children, None)
    for each in found:  # which grows as it goes
        found += _classes(file, each.members, each)
    return found
