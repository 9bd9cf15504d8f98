"""Finding spec files, and reading their bytes. A cached `load` needs no more of the reader."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

MAX_FILE_BYTES = 1 << 20
MAX_OPS = 10_000
TOO_MANY_OPS = f"at most {MAX_OPS} ops can be built together; split them into several packs"
SUFFIXES = (".yaml", ".yml")

Reader = Callable[[Path], bytes]


def files_under(folder: Path) -> Iterator[Path]:
    """Hidden files and folders, and virtual environments, hold other tools' YAML."""
    seen: set[Path] = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        here = Path(parent)
        real = here.resolve()
        if real in seen or (seen and "pyvenv.cfg" in names):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in names:
            if name.lower().endswith(SUFFIXES) and name[0] != "." and (here / name).is_file():
                yield here / name


def find_files(paths: Iterable[Path]) -> list[Path]:
    """The spec files among `paths` and under them, each once, always in the same order."""
    found: dict[Path, Path] = {}
    for path in paths:
        for file in sorted(files_under(path)) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def require_files(paths: Iterable[Path]) -> list[Path]:
    """As find_files, but raises FileNotFoundError for a path that gives none."""
    listed = list(paths)
    for path in listed:
        if not path.exists():
            raise FileNotFoundError(f"'{path}' does not exist")
        if path.is_dir() and not any(files_under(path)):
            raise FileNotFoundError(f"'{path}' holds no .yaml or .yml file")
    return find_files(listed)


def read_bytes(path: Path) -> bytes:
    """Stops one byte past the limit, which is enough to refuse the file."""
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
