"""An op's backward graph in one dtype.

Its inputs are the op's, then dz, then the forward result z. It computes in f32 where the op stores
f16 or bf16, and the runtime converts, so those dtypes share the f32 kernels.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ..dtypes import DType
from ..errors import LimitError, Place, SpecError, SpecErrors
from ..formula.build import Build
from ..formula.graph import REDUCERS, Level, Node, node, substituted, topological
from ..formula.literals import TypeFault
from ..formula.parse import Formula, parse_formula
from ..formula.primitives import PRIMITIVES
from ..formula.typing_rules import convert
from ..spec.library import Scopes
from ..spec.model import Spec
from .derivatives import DERIVATIVES
from .differentiate import differentiate

# Reading the forward result must save at least this many instructions to earn its own kernel.
_WORTH_A_KERNEL = 10
_ADVICE = "give the op a formula per input, or 'gradient: none'"


@dataclass(frozen=True)
class Backward:
    inputs: tuple[int, ...]  # which of the op's inputs have a gradient
    gradients: tuple[Node, ...]
    # The same from the forward result, if that saves work.
    from_result: tuple[Node, ...] | None
    names: Mapping[Node, str]


@cache
def _parsed(text: str) -> Formula:
    return parse_formula(text, (Place("derivatives.py"),) * len(text.splitlines()))


def _cost(roots: Sequence[Node]) -> int:
    costs = (
        _WORTH_A_KERNEL if each.op in REDUCERS else PRIMITIVES[each.op].cost
        for each in topological(roots)
        if each.op in REDUCERS or each.op in PRIMITIVES
    )
    return sum(costs)


def _computed_inputs(current: Node, args: tuple[Node, ...]) -> Node | None:
    """Drops the marks of explicit rules, and reads half-precision inputs as f32."""
    if current.op == "ruled":
        return args[0]
    if current.op == "input" and current.dtype.is_half:
        return convert(node("input", current.dtype.computed, value=current.value), current.dtype)
    if current.op == "convert" and args[0].op == "convert" and args[0].args[0].op == "input":
        source = args[0].args[0]
        is_same_value = args[0].dtype.is_half and current.args[0].op == "input"
        return convert(source, current.dtype) if is_same_value else None
    return None


def backward_of(callees: Scopes, spec: Spec, dtype: DType, output: DType) -> Backward | None:
    """None if the op has no backward kernel in this dtype. Raises SpecError."""
    if spec.gradient not in ("auto", "explicit") or not dtype.is_float or not output.is_float:
        return None
    build = Build(callees, marks_rules=True)
    result = build.result_of(spec, dtype, output, build.leaves_of(spec, dtype))
    numbers = [
        k
        for k, param in enumerate(spec.inputs)
        if param.dtype_for(dtype).is_float and not param.is_table
        if spec.gradient == "auto" or param.name in spec.gradient_formulas
    ]
    if not numbers:
        return None

    def rule(current: Node, dz: Node) -> list[Node | None]:
        if current.op not in DERIVATIVES:
            raise TypeFault(f"{current.op} has no gradient rule")
        given = {**dict(zip("xyv", current.args, strict=False)), "z": current, "dz": dz}
        return [
            build.evaluate(_parsed(text), spec, current.dtype, current.dtype, given)
            if text
            else None
            for text in DERIVATIVES[current.op]
        ]

    source = "row_input" if result.level is Level.ROW else "input"
    dz, z = (node(source, output.computed, value=len(spec.inputs) + k) for k in range(2))
    stored = [node("input", spec.inputs[k].dtype_for(dtype), value=k) for k in numbers]
    try:
        found = differentiate(result, convert(dz, result.dtype.real), stored, rule)
    except TypeFault as fault:
        raise SpecError(spec.gradient_place, f"{fault}; {_ADVICE}") from None
    except SpecErrors as faults:
        # A limit is met in whichever rule comes last, which may be one that the user never wrote.
        for each in faults.errors:
            if isinstance(each, LimitError):
                message = f"in the gradient: {each.message}; {_ADVICE}"
                raise LimitError(spec.gradient_place, message) from None
        raise

    new = substituted([*found, result], _computed_inputs)
    gradients = tuple(new[each] for each in found)
    names = {new[old]: name for old, name in build.names.items() if old in new} | {dz: "dz", z: "z"}
    # A result that was rounded to half precision would spoil the gradient.
    usable = result.dtype is output and not output.is_half and new[result].args
    shorter = substituted(gradients, lambda each, _: z if usable and each is new[result] else None)
    from_result = tuple(shorter[each] for each in gradients)
    saves = _cost(gradients) - _cost(from_result) >= _WORTH_A_KERNEL
    return Backward(tuple(numbers), gradients, from_result if saves else None, names)
