"""Rewrites the coefficient headers of the named maths functions, or of all."""

import argparse
import importlib
import pkgutil
import subprocess
from pathlib import Path

from . import functions
from .header import Header

OUTPUT = Path(__file__).resolve().parents[2] / "include/opmill/math/coefficients"


def write(name: str) -> None:
    header = Header(name)
    importlib.import_module(f"{functions.__name__}.{name}").define(header)
    path = OUTPUT / f"{name}.h"
    command = ["clang-format", f"--assume-filename={path}"]
    text = subprocess.check_output(command, input=header.text(), text=True)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)
        print(f"wrote {path}")


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(functions.__path__)]
    parser = argparse.ArgumentParser(prog="python -m tools.fit", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"unknown name {unknown[0]!r}; choose from {', '.join(known)}")
    for name in names:
        write(name)


if __name__ == "__main__":
    main()
