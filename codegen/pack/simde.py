"""The part of SIMDe that the vector layer includes. Run with a folder, it copies that there."""

import os
import re
import sys
from functools import cache
from pathlib import Path

from ..home import HEADERS
from .failure import BuildError
from .toolchain import run_compiler

_MAIN_HEADER = "simde/simde-common.h"


@cache
def include_folder() -> Path:
    """The one that holds simde/: the package's, the compiler's, or that which Meson fetched."""
    if (HEADERS / _MAIN_HEADER).is_file():
        return HEADERS
    flags = [word for name in ("CPPFLAGS", "CFLAGS") for word in os.environ.get(name, "").split()]
    rule = run_compiler(*flags, "-M", "-MG", "-include", _MAIN_HEADER, "-xc", os.devnull)
    prefixes = [Path(sys.prefix), Path("/opt/homebrew"), Path("/usr/local")]
    for folder in [
        *map(Path, re.findall(rf"(\S+)/{_MAIN_HEADER}", rule)),
        HEADERS.parent / "subprojects" / "simde",
        *(prefix / "include" for prefix in prefixes),
    ]:
        if (folder / _MAIN_HEADER).is_file():
            return folder.resolve()
    raise BuildError("SIMDe's headers are missing: install libsimde-dev, or run ./dev build")


def _licence(header: str) -> str:
    """The notice at the head of a header. Each file also keeps its own."""
    notice = header.partition("*/")[0]
    return re.sub(r"^(/\*| \*) ?", "", notice, flags=re.MULTILINE).strip() + "\n"


def needed_files() -> dict[str, bytes]:
    """By their paths under simde/, for every target."""
    root = include_folder() / "simde"
    pending = [
        root / name
        for header in HEADERS.glob("opmill/**/*.h")
        for name in re.findall(r"include <simde/(.+?)>", header.read_text(encoding="utf-8"))
    ]
    found: dict[Path, bytes] = {}
    while pending:
        path = Path(os.path.normpath(pending.pop()))
        if path not in found and path.is_file():
            found[path] = path.read_bytes()
            included = re.findall(rb'^\s*#\s*include\s+"(.+?)"', found[path], re.MULTILINE)
            pending += (path.parent / name.decode() for name in included)
    files = {path.relative_to(root).as_posix(): data for path, data in sorted(found.items())}
    return files | {"COPYING": _licence(files["simde-common.h"].decode()).encode()}


def copy_to(folder: Path) -> None:
    for name, data in needed_files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    copy_to(Path(sys.argv[1]))
