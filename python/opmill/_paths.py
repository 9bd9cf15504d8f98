"""Where C code finds the library."""

from pathlib import Path

from . import _core


def get_include() -> str:
    """The folder to give the compiler's -I, for <opmill/opmill.h>."""
    return str(Path(_core.__file__).parent / "include")


def get_library() -> str:
    """The path of the shared library that this package runs on."""
    return str(Path(_core.library_path()).resolve())
