"""check, list, show and schema."""

import json
from pathlib import Path

from ..catalog import Op
from ..emit import record
from ..emit.formula_text import gradient_text
from ..emit.reference_page import reference_page
from ..emit.signatures import named_rows
from ..errors import ErrorLog, SpecError
from ..lower.program import lower_ops
from ..spec.json_schema import json_schema
from ..spec.library import builtin_library
from .common import (
    Commands,
    Options,
    WrongCall,
    add_command,
    add_json,
    add_specs,
    counted,
    dtypes_named,
    load,
)


def _as_data(fault: SpecError) -> dict[str, object]:
    at = fault.place
    return {"file": at.path, "line": at.line, "column": at.column, "message": fault.message}


def check(options: Options) -> int:
    """report every fault in the specs"""
    log = ErrorLog()
    catalog = load(options.specs, log=log)
    with log.catching():
        lower_ops(catalog.ops)
    if not options.json:
        log.raise_any()
        print(f"{counted(catalog.ops, 'op')} in {counted(catalog.files, 'file')}: no faults")
        return 0
    found = {"errors": log.errors, "warnings": catalog.warnings}
    print(json.dumps({key: list(map(_as_data, each)) for key, each in found.items()}, indent=2))
    return int(bool(log.errors))


def list_ops(options: Options) -> None:
    """list the ops, by family and number"""
    ops = load(options.specs).ops
    if options.json:
        print(record.record_file(ops), end="")
        return
    if options.markdown:
        print(reference_page(ops), end="")
        return
    rows = [(row.identity, op) for op in ops for row in op.spec.rows]
    for identity, op in sorted(rows, key=lambda pair: (pair[0].family, pair[0].op_num)):
        number = identity.op_num if identity.number_place else ""
        print(f"{identity.family:18} {number:>4}  {identity.name:32} {op.kind.value}")


def _is_path(word: str) -> bool:
    is_builtin = word in builtin_library().files_by_name
    return not word.isidentifier() or (Path(word).is_dir() and not is_builtin)


def show(options: Options) -> None:
    """print an op's metadata, formula and gradient, or its generated C"""
    if not options.specs and _is_path(options.op):
        for op in load([Path(options.op)]).ops:
            _show(op, options)
        return
    for op in load(options.specs, [options.op]).ops:
        if any(row.identity.name == options.op for row in named_rows(op)):
            _show(op, options)


def _show(op: Op, options: Options) -> None:
    if options.c:
        from ..emit import kernels  # Jinja2 is slow to import, and `check` must be quick

        wanted = dtypes_named([options.c])
        programs = [each for each in lower_ops([op])[op] if each.variant.dtype in wanted]
        if not programs:
            raise WrongCall(
                f"{op.spec.name} takes {', '.join(each.name for each in op.spec.dtypes)}"
            )
        used = dict.fromkeys(kernel for each in programs for kernel in each.kernels)
        print("\n".join(map(kernels.kernel_text, used)), end="")
    elif options.json:
        print(json.dumps(record.describe(op), indent=2))
    else:
        fields = record.describe(op) | {
            "formula": op.spec.formula_text,
            "gradient": gradient_text(op) or op.spec.gradient,
        }
        print(op.spec.doc)
        for key, value in fields.items():
            text = value if isinstance(value, str) else json.dumps(value)
            print(f"{key + ':':12}" + text.replace("\n", "\n" + " " * 12))


def schema(_: Options) -> None:
    """print the JSON Schema of a spec file, for editors"""
    print(json.dumps(json_schema(), indent=2))


def add_to(commands: Commands) -> None:
    checking = add_command(commands, "check", check)
    listing = add_command(commands, "list", list_ops)
    listing.add_argument("--markdown", action="store_true", help="as a reference page")
    showing = add_command(commands, "show", show)
    showing.add_argument("op", help="an op's name; or a spec file or folder, for all its ops")
    showing.add_argument("--c", metavar="DTYPE", help="print its kernels for this dtype")
    for command in (checking, listing, showing):
        add_specs(command)
        add_json(command)
    add_command(commands, "schema", schema)
