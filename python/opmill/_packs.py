"""Users' own ops."""

import os
import warnings
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from . import _core
from ._core import Op
from ._paths import get_library
from ._registry import KNOWN, Recipe, Registry


class Pack:
    """What `load` returns. Each op is an attribute."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        vars(self).update(registry.by_name)

    def op(self, name: str, num: int | None = None, /) -> Op:
        """The op with a name, or with a family and number."""
        return self._registry.op(name, num)

    def ops(self) -> list[Op]:
        """Every row, aliases included."""
        return list(self._registry.rows)

    def __getattr__(self, name: str) -> Op:
        self._registry.refuse_attribute("the pack", name)

    def __reduce__(self) -> Recipe:
        return Pack, (self._registry,)

    def __repr__(self) -> str:
        return f"<opmill pack of {', '.join(self._registry.by_name)}>"


def _opened(library: Path, recipe: Recipe) -> Registry:
    key = str(library)
    if key not in KNOWN:
        Registry(key, recipe, partial(_core.open_pack, os.fsencode(library)))
    return KNOWN[key]


def _from_library(library: Path) -> Registry:
    return _opened(library, (_from_library, (library,)))


def _from_texts(texts: Mapping[str, bytes], targets: Sequence[str] | None) -> Registry:
    """A pickle holds the specs themselves, so that a worker needs none of the user's files."""
    cache = import_module("opmill.codegen.pack.cache")
    library, notes = cache.built(texts, targets or [_core.target()], Path(get_library()))
    for note in () if str(library) in KNOWN else notes:
        warnings.warn(note, stacklevel=3)
    return _opened(library, (_from_texts, (texts, targets)))


def load(*paths: str | os.PathLike[str], targets: Sequence[str] | None = None) -> Pack:
    """The ops of these spec files and folders, compiled or found in the cache; or else those of
    one library from `opmill build`.

    It compiles for target(), unless `targets` names others. A bad spec raises ValueError, with
    every fault's place; a missing or failing compiler raises RuntimeError.
    """
    given = [Path(path).expanduser() for path in paths]
    if not given:
        raise TypeError("load needs a spec file or folder")
    if len(given) == 1 and given[0].suffix in (".so", ".dylib"):
        return Pack(_from_library(given[0].resolve(strict=True)))
    files = import_module("opmill.codegen.spec.files")
    texts = {str(file): files.read_bytes(file) for file in files.require_files(given)}
    return Pack(_from_texts(texts, [targets] if isinstance(targets, str) else targets))
