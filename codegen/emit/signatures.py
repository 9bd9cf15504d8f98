"""The C functions of each op: flat, per dtype, and on tensors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..catalog import Op, OpKind, Variant
from ..dtypes import BOOL, I64, U64, DType
from ..numbers import Number
from ..spec.model import Alias, Param

_EXACT = {
    I64: ("int64_t", "opm_int", "i"),
    U64: ("uint64_t", "opm_uint", "u"),
    BOOL: ("bool", "opm_uint", "u"),
}


@dataclass(frozen=True)
class Extra:
    """An extra arg's C type, what makes an opm_number of it, and which member holds it."""

    name: str
    c_type: str
    wrapper: str
    member: str


def _extra(param: Param, dtype: DType | None) -> Extra:
    """A double, unless that would lose bits, so that 0.5 for an i32 is refused, not truncated."""
    exact = _EXACT.get(dtype) if dtype and (dtype is not BOOL or param.type == "bool") else None
    return Extra(param.name, *(exact or ("double", "opm_float", "f")))


def as_passed(param: Param, dtype: DType, value: Number) -> Number:
    """An extra arg's value in the form that its flat function takes."""
    return float(value) if _extra(param, dtype).member == "f" else int(value)


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[str, ...]
    inputs: tuple[str, ...]
    extras: tuple[Extra, ...]
    takes_axes: bool
    takes_rng: bool
    gradients: tuple[str, ...] = ()

    @property
    def prototype(self) -> str:
        return f"opm_status {self.name}({', '.join(self.parameters)})"


def _function(name: str, op: Op, arrays: list[str], extras: list[Extra], *, axes: bool) -> Function:
    parameters = [*arrays, *(f"{extra.c_type} {extra.name}" for extra in extras)]
    parameters += ["const opm_axes *axes"] * axes + ["opm_rng *rng"] * op.random
    inputs = tuple(param.name for param in op.spec.inputs)
    return Function(name, tuple(parameters), inputs, tuple(extras), axes, op.random)


def flat_function(op: Op, row: Alias, variant: Variant, prefix: str = "opm") -> Function:
    inputs = zip(op.spec.inputs, variant.input_dtypes, strict=True)
    arrays = [f"const {dtype.c_type} *{param.name}" for param, dtype in inputs]
    extras = list(map(_extra, row.extras, variant.extra_dtypes))
    name = f"{prefix}_{row.identity.name}_{variant.suffix}"
    return _function(
        name, op, ["size_t n", *arrays, f"{variant.output.c_type} *z"], extras, axes=False
    )


def tensor_function(op: Op, row: Alias, prefix: str = "opm") -> Function:
    arrays = [f"const opm_tensor *{name}" for name in (*(p.name for p in op.spec.inputs), "z")]
    fixed = op.variants[0].extra_dtypes
    extras = [
        _extra(p, None if p.type == "T" else dtype)
        for p, dtype in zip(row.extras, fixed, strict=True)
    ]
    return _function(
        f"{prefix}_{row.identity.name}", op, arrays, extras, axes=op.kind is not OpKind.ELEMENTWISE
    )


def _gradient(forward: Function, dz: str, z: str, outputs: Sequence[str]) -> Function:
    """The forward function's parameters, with dz first, and z and the gradients for its output."""
    names = tuple(f"{name}_grad" for name in forward.inputs)
    start = forward.parameters[0] == "size_t n"
    end = start + len(names)
    parameters = (
        *forward.parameters[:start],
        dz,
        *forward.parameters[start:end],
        z,
        *(f"{c_type} *{name}" for c_type, name in zip(outputs, names, strict=True)),
        *(
            f"const {each}" if each.startswith("opm_rng") else each
            for each in forward.parameters[end + 1 :]
        ),
    )
    return replace(forward, parameters=parameters, gradients=names)


def has_flat_gradient(variant: Variant) -> bool:
    is_zero = (
        variant.spec.gradient == "zero" and variant.dtype.is_float and bool(variant.spec.inputs)
    )
    return not variant.spec.has_tables and (is_zero or variant.backward is not None)


def flat_gradient(op: Op, row: Alias, variant: Variant, prefix: str = "opm") -> Function:
    result = f"const {variant.output.c_type} *"
    outputs = [dtype.c_type for dtype in variant.input_dtypes]
    function = _gradient(flat_function(op, row, variant), f"{result}dz", f"{result}z", outputs)
    return replace(function, name=f"{prefix}_{row.identity.name}_grad_{variant.suffix}")


def tensor_gradient(op: Op, row: Alias, prefix: str = "opm") -> Function:
    tensor = "const opm_tensor"
    function = _gradient(
        tensor_function(op, row), f"{tensor} *dz", f"{tensor} *z", [tensor] * len(op.spec.inputs)
    )
    return replace(function, name=f"{prefix}_{row.identity.name}_grad")


def named_rows(op: Op) -> list[Alias]:
    return [row for row in op.spec.rows if row.identity.name_place]
