"""Packs, kept by a digest of all that they rest on. A hit imports none of the generator.

An entry is a library and a record, which is written last and holds the library's digest. So an
interrupted build, or a damaged file, only causes another build.
"""

import fcntl
import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from .. import home
from . import toolchain
from .failure import BuildError

# A library's path, and the warnings about its specs.
Entry = tuple[Path, list[str]]


def folder() -> Path:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    return Path(os.environ.get("OPMILL_CACHE") or caches / "opmill").expanduser().absolute()


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def _own_files() -> Iterator[bytes]:
    for root in (home.GENERATOR, home.BUILTIN_SPECS, home.HEADERS / "opmill"):
        for parent, folders, names in os.walk(root):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            yield from (Path(parent, name).read_bytes() for name in sorted(names))


@cache
def _tools(*command: str) -> str:
    """opmill's version, generator, headers and built-in specs, and the compiler."""
    compiler = [*command, toolchain.run_compiler("--version"), *toolchain.native_targets()]
    return _digest([*map(os.fsencode, compiler), *_own_files()])


def _found(library: Path) -> Entry | None:
    try:
        record = json.loads(library.with_suffix(".json").read_bytes())
        is_whole = record["digest"] == _digest([library.read_bytes()])
        return (library, record["warnings"]) if is_whole else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _build(
    library: Path, texts: Mapping[str, bytes], targets: Sequence[str], runtime: Path
) -> Entry:
    from tempfile import TemporaryDirectory

    from ..catalog import load_catalog
    from ..spec.library import Library
    from .compile import PackBuild

    catalog = load_catalog(
        map(Path, texts), library=Library([home.BUILTIN_SPECS]), read=lambda path: texts[str(path)]
    )
    warnings = [each.message for each in catalog.warnings]
    for abandoned in library.parent.glob(f"{library.stem}.work*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with TemporaryDirectory(prefix=f"{library.stem}.work", dir=library.parent) as work:
        made = PackBuild(catalog.ops, "loaded", targets, runtime, Path(work)).link()
        record = Path(work, "record")
        fields = {"digest": _digest([made.read_bytes()]), "warnings": warnings}
        record.write_text(json.dumps(fields), encoding="utf-8")
        made.replace(library)
        record.replace(library.with_suffix(".json"))
    return library, warnings


def built(texts: Mapping[str, bytes], targets: Sequence[str], runtime: Path) -> Entry:
    """`texts` holds each spec file by its path, and `runtime` is libopmill."""
    chosen = toolchain.chosen_targets(targets, toolchain.native_targets())
    setting = " ".join([_tools(*toolchain.compiler()), runtime.name, *chosen])
    library = folder() / f"{_digest([setting.encode(), *texts.values()])[:32]}.so"
    if entry := _found(library):
        return entry
    try:
        library.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # One process builds while the others wait. The system frees a dead one's lock.
        with library.with_suffix(".lock").open("wb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return _found(library) or _build(library, texts, chosen, runtime)
    except OSError as error:
        raise BuildError(
            f"cannot write to the cache, {library.parent}: {error.strerror}; "
            "set OPMILL_CACHE to another folder"
        ) from None
