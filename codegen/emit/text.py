"""Templates, the escapes that keep a spec's text as text, and writing files."""

import math
import os
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from ..numbers import Number
from ..spec.model import Spec


def c_string(text: str | None) -> str:
    """A C literal. '?' is escaped too, as C11 still has trigraphs."""
    if text is None:
        return "NULL"
    named = {ord("\n"): "\\n", ord('"'): '\\"', ord("\\"): "\\\\", ord("?"): "\\?"}
    encoded = text.encode(errors="replace").replace(b"\0", b" ")
    escaped = (
        named.get(byte) or (chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}") for byte in encoded
    )
    return f'"{"".join(escaped)}"'


def c_comment(text: str, indent: str = "") -> str:
    """Lines to stand inside a block comment, each led by ' *'."""
    lines = []
    for line in text.splitlines():
        shown = "".join(char if char.isprintable() else " " for char in line)
        shown = shown.replace("*/", "* /").replace("/*", "/ *").replace("??/", "?? /")
        lines.append(f" * {indent}{shown}".rstrip(" \\"))
    return "\n".join(lines)


def c_double(value: Number) -> str:
    if math.isfinite(value):
        return repr(float(value))
    return "NAN" if value != value else "INFINITY" if value > 0 else "-INFINITY"


def c_number(value: Number) -> str:
    """An opm_number's initialiser."""
    if isinstance(value, float):
        return f"{{OPM_F64, {{.f = {c_double(value)}}}}}"
    return f"{{{'OPM_I64' if value < 0 else 'OPM_U64'}, {{.u = {int(value) % 2**64:#x}U}}}}"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent.parent / "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters.update(
        c_string=c_string,
        c_comment=c_comment,
        c_double=c_double,
        c_number=c_number,
        c_bool=lambda value: "true" if value else "false",
    )
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.j2").render(values)


def shard_of(spec: Spec, shards: int) -> int:
    """Which of a fixed set of files holds an op. It hangs on the name alone, so that adding or
    editing one spec recompiles one file."""
    return zlib.crc32((spec.calls or spec).name.encode()) % shards


def spec_label(spec: Spec) -> str:
    """The spec's folder and file, which do not depend on where the tree lies."""
    return "/".join(Path(spec.place.path).resolve().parts[-2:])


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """Leaves an unchanged file alone, so that it is not recompiled, and never half writes one."""
    for name, text in files.items():
        path = folder / name
        data = text.encode()
        if path.is_file() and path.read_bytes() == data:
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.{os.getpid()}")
        partial.write_bytes(data)
        partial.replace(path)
