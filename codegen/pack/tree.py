"""A C tree that holds the chosen ops, the runtime and all their headers.

Each file in units/ sets up the compiler and includes one source. So one command, with the same
flags for every file, builds all the targets.
"""

import math
import shlex
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from .. import home
from ..catalog import Op
from ..emit import registry
from ..emit.signatures import named_rows
from ..emit.text import render
from ..lower.program import lower_ops
from . import simde, toolchain
from .compile import kernel_files

_OPS_PER_FILE = 8
# What -mavx2 implies, and headers test for.
_BELOW_AVX2 = ("sse3", "ssse3", "sse4_1", "sse4_2", "popcnt", "avx")


def all_targets() -> list[str]:
    """Of every architecture. That which they all have comes last."""
    listed = [name for names in toolchain.targets_by_architecture().values() for name in names]
    return list(dict.fromkeys(listed[::-1]))[::-1]


def _copied(root: Path, under: str) -> dict[str, bytes]:
    return {
        f"{under}/{path.relative_to(root).as_posix()}": path.read_bytes()
        for path in sorted(root.rglob("*.[ch]"))
    }


def _generated(ops: Sequence[Op]) -> dict[str, str]:
    programs = lower_ops(ops)
    kernels = kernel_files(programs, math.ceil(len(ops) / _OPS_PER_FILE))
    return {
        "include/opmill/ops.h": registry.header_file(ops),
        "generated/registry.c": registry.registry_file(ops),
        "generated/tables.c": registry.tables_file(programs),
        **{f"generated/vector/{name}": text for name, text in kernels.items()},
    }


def _units(sources: Iterable[str], targets: Sequence[str]) -> dict[str, str]:
    """A source in a folder named vector is compiled once per target."""
    units = {}
    for source in map(PurePosixPath, sources):
        for target in targets if "vector" in source.parts else [None]:
            flags = toolchain.declared()[target] if target else []
            features = [flag.removeprefix("-m") for flag in flags if flag.startswith("-m")]
            name = "_".join([*source.with_suffix("").parts, *filter(None, [target])])
            units[f"units/{name}.c"] = render(
                "tree/unit.c",
                source=source,
                target=target,
                features=features,
                macros=[*(_BELOW_AVX2 if "avx2" in features else ()), *features],
            )
    return units


def cc_flags() -> list[str]:
    return [*toolchain.declared()["language"], *toolchain.declared()["common"]]


def tree_files(ops: Sequence[Op], targets: Sequence[str]) -> dict[str, bytes]:
    copies = _copied(home.HEADERS / "opmill", "include/opmill") | _copied(home.RUNTIME, "src")
    texts = _generated(ops)
    units = _units((name for name in copies | texts if name.endswith(".c")), targets)
    values = {
        "version": home.version(),
        "architectures": {
            architecture: [name for name in names if name in targets]
            for architecture, names in toolchain.targets_by_architecture().items()
        },
        "targets": targets,
        "units": list(units),
        "common": toolchain.declared()["common"],
        "flags": shlex.join(cc_flags()),
        "names": [row.identity.name for op in ops for row in named_rows(op)],
    }
    for name in ("units/config.h", "meson.build", "README.md"):
        texts[name] = render(f"tree/{PurePosixPath(name).name}", **values)
    copies |= {f"include/simde/{name}": data for name, data in simde.needed_files().items()}
    return copies | {name: text.encode() for name, text in (texts | units).items()}
