"""generate and build: the commands that write into the user's folder."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..catalog import Op
from ..emit.registry import header_file
from ..errors import ErrorLog
from ..pack import toolchain, tree
from ..pack.compile import PackBuild, linking
from ..pack.publish import publish
from ..selection import in_dtypes
from ..spec import conflicts
from ..spec.library import builtin_library
from ..spec.loader import load_specs
from ..spec.names import IDENTIFIER
from .common import (
    Commands,
    Options,
    WrongCall,
    add_command,
    add_ops,
    add_specs,
    counted,
    installed_package,
    load,
    spec_files,
    words,
)
from .terminal import end_progress, progress

# A pack of one of these names would hide a system header or library, or opmill's own.
_TAKEN_NAMES = """
    assert c complex ctype dl errno features fenv float inttypes limits locale m math memory opm
    opmill pthread rt sched search signal stddef stdint stdio stdlib string strings threads time
    unistd
"""


def _targets(options: Options, known: Sequence[str]) -> list[str]:
    try:
        return toolchain.chosen_targets(options.targets, known)
    except ValueError as error:
        raise WrongCall(error) from None


def _in_dtypes(ops: Sequence[Op], options: Options) -> list[Op]:
    try:
        return in_dtypes(ops, options.dtypes, options.ops)
    except ValueError as error:
        raise WrongCall(error) from None


def _with_named_builtins(options: Options) -> list[Path]:
    files = spec_files(options.specs)
    own = {row.identity.name for spec in load_specs(files, ErrorLog()) for row in spec.rows}
    builtins = builtin_library().files_by_name
    return files + [builtins[name] for name in options.ops if name in builtins and name not in own]


def generate(options: Options) -> None:
    """write a self-contained C tree, which builds with Meson or one cc line"""
    targets = _targets(options, tree.all_targets())
    progress("generating")
    ops = _in_dtypes(load(_with_named_builtins(options), options.ops).ops, options)
    log = ErrorLog()
    log.add(*(error for _, error in conflicts.api_names_taken([op.spec for op in ops])))
    log.raise_any()
    publish(options.output, tree.tree_files(ops, targets), "tree")
    end_progress()
    folder = shlex.quote(str(options.output))
    print(f"wrote {counted(ops, 'op')} to {options.output}; build a program with")
    print(f"  cc {shlex.join(tree.cc_flags())} -I{folder}/include {folder}/units/*.c main.c -lm")


def _pack_name(options: Options) -> str:
    first = options.specs[0].resolve()
    name: str = options.name or re.sub(r"\W", "_", first.name if first.is_dir() else first.stem)
    if not re.fullmatch(IDENTIFIER, name) or name in _TAKEN_NAMES.split():
        raise WrongCall(
            f"a pack cannot be named '{name}'; give --name a C identifier that is not "
            "a system header's or library's"
        )
    return name


def build(options: Options) -> None:
    """compile specs into a pack: a library and header that C code links or loads"""
    name, targets = _pack_name(options), _targets(options, toolchain.native_targets())
    ops = _in_dtypes(load(options.specs, options.ops).ops, options)
    package = installed_package()
    runtime = Path(package.get_library())
    with TemporaryDirectory(prefix="opmill-") as folder:
        library = PackBuild(ops, name, targets, runtime, Path(folder), progress).link()
        files = {library.name: library.read_bytes(), f"{name}.h": header_file(ops, name).encode()}
    publish(options.output, files, f"pack-{name}")
    end_progress()
    written = " and ".join(str(options.output / each) for each in files)
    includes = [f"-I{options.output}", f"-I{package.get_include()}"]
    libraries = linking(options.output.resolve() / library.name, runtime)
    print(f"wrote {counted(ops, 'op')} to {written}; build a program with")
    print(f"  cc main.c {shlex.join([*includes, *map(str, libraries)])}")


def add_to(commands: Commands) -> None:
    generating = add_command(commands, "generate", generate)
    add_specs(generating)
    building = add_command(commands, "build", build)
    building.add_argument("specs", nargs="+", type=Path, help="files or folders")
    building.add_argument(
        "--name", help="the prefix of its functions (default: the first file's or folder's name)"
    )
    for command in (generating, building):
        command.add_argument(
            "-o", "--output", required=True, type=Path, metavar="DIR", help="the folder to write to"
        )
        add_ops(command)
        for option, example in (("dtypes", "f32,int"), ("targets", "avx2,simd128")):
            command.add_argument(
                f"--{option}",
                type=words,
                default=[],
                metavar="A,B",
                help=f"only these, as in {example}",
            )
