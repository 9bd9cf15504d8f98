"""new."""

import shlex
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ..catalog import OpKind
from ..emit.text import render
from ..errors import ErrorLog
from ..spec import names
from ..spec.files import SUFFIXES, find_files
from ..spec.library import builtin_library
from ..spec.yaml_tree import Item, read_documents
from .common import Commands, Options, WrongCall, add_command
from .terminal import complain

_FIRST_NUMBER = 100


def _identities(item: Item) -> Iterator[Item]:
    """Ops and aliases. They are found loosely, so that a faulty draft keeps its number."""
    if isinstance(item.data, dict):
        yield item
        if "aliases" in item.children:
            yield from _identities(item.children["aliases"])
    elif isinstance(item.data, list):
        for child in item.children.values():
            yield from _identities(child)


def _neighbours(folder: Path) -> list[Item]:
    found: list[Item] = []
    for file in find_files([folder]) if folder.is_dir() else ():
        with ErrorLog().catching():
            found += (each for document in read_documents(file) for each in _identities(document))
    return [each for each in found if {"opNum", "name"} & set(each.data)]


def new(options: Options) -> None:
    """write a working spec, with a free number, to edit into your op"""
    given = Path(options.name)
    is_file = given.suffix.lower() in SUFFIXES
    path = options.folder / (given if is_file else f"{options.name}.yaml")
    name = path.stem
    try:
        names.check_op_name(name)
        names.check_identifier(options.family)
    except ValueError as error:
        raise WrongCall(error) from None
    neighbours = _neighbours(path.parent)
    for each in neighbours:
        if each.data.get("name") == name:
            raise WrongCall(f"the name '{name}' is already taken, at {each.at('name').place}")
    taken = {
        str(it.data.get("opNum")) for it in neighbours if it.data.get("family") == options.family
    }
    builtins = builtin_library()
    number = next(
        k
        for k in count(_FIRST_NUMBER)
        if str(k) not in taken and not builtins.numbered(options.family, k)
    )
    # YAML would read these names as values.
    quoted = [
        f'"{it}"' if it.lower() in ("true", "false", "null") else it
        for it in (name, options.family)
    ]
    text = render("new.yaml", name=quoted[0], family=quoted[1], number=number, kind=options.kind)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise WrongCall(f"'{path}' already exists") from None
    if name in builtins.files_by_name:
        complain(f"{path}:1:7: warning: '{name}' shadows a built-in op")
    print(f"wrote {path}; edit it, then run: opmill test {shlex.quote(str(path))}")


def add_to(commands: Commands) -> None:
    command = add_command(commands, "new", new)
    command.add_argument("name", help="the op's name, or a file to write: ops/NAME.yaml")
    command.add_argument("folder", nargs="?", type=Path, default=Path(), help="default: here")
    command.add_argument("--family", default="own", help="default: %(default)s")
    kinds = [*(kind.value for kind in OpKind), "random"]
    command.add_argument("--kind", choices=kinds, default=kinds[0], help="default: %(default)s")
