"""The classes that are read together, and which one a name means."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from tree_sitter import Node

from .syntax import JavaClass, parameters


def _nearness(one: JavaClass, other: JavaClass) -> int:
    return len(os.path.commonpath([Path(each.file.path).absolute() for each in (one, other)]))


class Tree:
    def __init__(self, classes: Iterable[JavaClass]) -> None:
        self._by_name: dict[str, list[JavaClass]] = {}
        self._ancestries: dict[JavaClass, list[JavaClass]] = {}
        for each in classes:
            self._by_name.setdefault(each.qualified, []).append(each)

    def _meanings(self, name: str, user: JavaClass) -> Iterator[str]:
        """The qualified names to try, in Java's order."""
        scope: JavaClass | None = user
        while scope:
            yield f"{scope.qualified}.{name}"
            scope = scope.outer
        first, dot, rest = name.partition(".")
        file = user.file
        if imported := [each for each in file.imports if each.rpartition(".")[2] == first]:
            yield imported[0] + dot + rest
            return
        yield f"{file.package}.{name}".lstrip(".")
        yield from (each[:-1] + name for each in file.imports if each.endswith("*"))
        yield name

    def resolve(self, name: str, user: JavaClass) -> JavaClass | None:
        """Where a tree holds two versions of a class, the nearer."""
        for meaning in self._meanings(name, user):
            if found := self._by_name.get(meaning):
                return max(found, key=lambda it: _nearness(it, user)) if found[1:] else found[0]
        return None

    def ancestry(self, start: JavaClass) -> list[JavaClass]:
        """The class, and then its superclasses as far as the tree has them."""
        if start not in self._ancestries:
            chain = self._ancestries[start] = [start]
            while (name := chain[-1].extends) and (parent := self.resolve(name, chain[-1])):
                if parent in chain:
                    break
                chain.append(parent)
        return self._ancestries[start]


def find_method(
    classes: Iterable[JavaClass], *names: str, arity: int = 0
) -> tuple[JavaClass, Node] | None:
    """The first class's that has one of the names."""
    for owner in classes:
        for method in (each for name in names for each in owner.methods.get(name, ())):
            if len(parameters(method)) == arity:
                return owner, method
    return None
