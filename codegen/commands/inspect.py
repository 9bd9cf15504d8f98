"""check, list and show."""

import json

from .. import dtypes
from ..emit import kernels, record
from ..emit.formula_text import gradient_text
from ..emit.signatures import named_rows
from ..errors import suggest
from ..lower.program import lower_ops
from .common import Commands, Options, WrongCall, add_command, add_specs, load


def check(options: Options) -> None:
    """report every fault in the specs"""
    catalog = load(options.specs)
    lower_ops(catalog.ops)
    print(f"{len(catalog.ops)} ops in {len(catalog.files)} files: no faults")


def list_ops(options: Options) -> None:
    """list the ops, by family and number"""
    ops = load(options.specs).ops
    if options.json:
        print(record.record_file(ops), end="")
        return
    rows = [(row.identity, op) for op in ops for row in op.spec.rows]
    for identity, op in sorted(rows, key=lambda pair: (pair[0].family, pair[0].op_num)):
        number = identity.op_num if identity.number_place else ""
        print(f"{identity.family:18} {number:>4}  {identity.name:32} {op.kind.value}")


def show(options: Options) -> None:
    """print one op's metadata and formula, or its generated C"""
    catalog = load(options.specs, [options.op])
    named = {row.identity.name: op for op in catalog.ops for row in named_rows(op)}
    if options.op not in named:
        raise WrongCall(f"no op is named '{options.op}'{suggest(options.op, catalog.callees)}")
    op = named[options.op]
    if options.c:
        dtype = dtypes.BY_NAME.get(dtypes.SPELLINGS.get(options.c, options.c))
        programs = [each for each in lower_ops([op])[op] if each.variant.dtype is dtype]
        if not programs:
            raise WrongCall(f"{options.op} takes {', '.join(each.name for each in op.spec.dtypes)}")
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


def add_to(commands: Commands) -> None:
    add_specs(add_command(commands, "check", check))
    listing = add_command(commands, "list", list_ops)
    showing = add_command(commands, "show", show)
    showing.add_argument("op")
    showing.add_argument("--c", metavar="DTYPE", help="print its kernels for this dtype")
    for command in (listing, showing):
        add_specs(command)
        command.add_argument("--json", action="store_true")
