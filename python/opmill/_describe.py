"""An op's signature and docstring, from its row of the registry."""

from inspect import Parameter, Signature
from textwrap import fill, indent
from typing import NamedTuple

from ._core import Op


class Param(NamedTuple):
    """An input or an extra arg."""

    name: str
    default: float | str | None  # a number, "dtype_min" or "dtype_max"; None if it is required
    bounds: tuple[float, float] | None
    slot: int  # its place in ND4J's positional array
    has_op_dtype: bool  # rather than a dtype of its own
    table: bool  # a list to choose from, which is not broadcast


def label(op: Op) -> str:
    number = f", {op.family} {op.op_num}" if op.owns_number else ""
    return f"<opmill op {op.name}{number}>"


def signature(op: Op) -> Signature:
    params = (*op.inputs, *op.extras)
    last_required = max((k for k, each in enumerate(params) if each.default is None), default=0)
    positional = []
    for k, param in enumerate(params):
        default: object = None if isinstance(param.default, str) else param.default
        # Python has no way to write a default that comes before a required parameter.
        if param.default is None or k < last_required:
            default = Parameter.empty
        positional.append(Parameter(param.name, Parameter.POSITIONAL_OR_KEYWORD, default=default))
    defaults = {"axis": -1 if op.kind == "along_axis" else None, "keepdims": False}
    keywords = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=defaults.get(name)) for name in op.keywords
    ]
    return Signature([*positional, *keywords])


def _param_line(param: Param, what: str) -> str:
    bounds = ", from {:g} to {:g}".format(*param.bounds) if param.bounds else ""
    default = "" if param.default is None else f", default {param.default}"
    return f"{param.name} : {what}{bounds}{default}"


def _keyword_line(op: Op, name: str) -> str:
    axis = {
        "elementwise": "the axes of the first input that the second spans",
        "reduction": "the axes to reduce; None means all",
        "along_axis": "the axes to work along; None means all",
    }
    meanings = {
        "axis": f"int or tuple, {axis[op.kind]}",
        "keepdims": "bool, whether reduced axes stay, with length 1",
        "shape": "int or tuple, the result's shape",
        "dtype": "the result's dtype, as 'f32' or a NumPy or PyTorch dtype",
        "rng": "Rng, default opmill.default_rng()",
        "out": "array to write the result into",
    }
    return f"{name} : {meanings[name]}"


def _gradient_section(op: Op) -> str:
    if op.gradient_formula is None:
        return f"Gradient: {'zero' if op.gradient == 'zero' else 'none'}."
    return "Gradient, from .grad(dz, ...):\n\n" + indent(op.gradient_formula.rstrip(), "    ")


def docstring(op: Op) -> str:
    lines = [
        *(_param_line(param, "table" if param.table else "array or number") for param in op.inputs),
        *(_param_line(param, "number") for param in op.extras),
        *(_keyword_line(op, name) for name in op.keywords),
    ]
    sections = [
        fill(op.doc, 80),
        indent(op.formula.rstrip(), "    "),
        "Parameters\n----------\n" + "\n".join(lines),
        f"Dtypes: {', '.join(op.dtypes)}.",
        _gradient_section(op),
    ]
    return "\n\n".join(sections)
