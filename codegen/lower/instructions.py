"""A step as straight-line C on the vector layer.

A kernel's lanes are as wide as its widest value, and all its masks have that width. Values that
are the same for the whole call are computed once, before the loop.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..dtypes import BF16, BOOL, F32, U8, DType
from ..formula.graph import Level, Node, frontier, topological
from ..formula.primitives import PRIMITIVES, cost_of
from ..numbers import as_dtype, to_bits

_MASK_LOGIC = frozenset(["and", "or", "xor", "not", "and_not"])
_SIGNED = frozenset([name for name, each in PRIMITIVES.items() if each.signed] + ["shift_right_by"])
_COUNT_ARG = "OPM_COUNT_ARG"


def carrier(dtype: DType) -> str:
    """The register type that holds a dtype, without its leading v."""
    return dtype.name if dtype.is_float and not dtype.is_half else f"u{dtype.bits}"


def c_float(dtype: DType, value: float) -> str:
    if not math.isfinite(value):
        return '__builtin_nanf("")' if value != value else f"{'-' * (value < 0)}__builtin_inff()"
    digits = repr(value)
    if dtype is F32:
        shortest = (f"{value:.{count}g}" for count in range(1, 10))
        digits = repr(float(next(text for text in shortest if as_dtype(F32, float(text)) == value)))
    return digits + "F" * (dtype is F32)


@dataclass(frozen=True)
class Instruction:
    """`text` has a {} for each argument, which is the index of an earlier instruction."""

    text: str
    c_type: str
    args: tuple[int, ...] = ()
    name: str | None = field(default=None, compare=False)
    cost: int = 0


def _cost(value: Node) -> int:
    if value.op == "convert" and (value.dtype.is_half or value.args[0].dtype.is_half):
        return 6 if value.dtype is BF16 else 2
    return cost_of(value.op) if value.args else 0


class Block:
    """Instructions whose masks are `bits` wide. The first are its parameters."""

    def __init__(self, bits: int, names: dict[Node, str]) -> None:
        self.bits = bits
        self.names = names
        self.instructions: list[Instruction] = []
        self.index: dict[Node, int] = {}

    def type_of(self, dtype: DType) -> str:
        return f"m{self.bits}" if dtype is BOOL else f"v{carrier(dtype)}"

    def append(self, instruction: Instruction) -> int:
        self.instructions.append(instruction)
        return len(self.instructions) - 1

    def resized(self, mask: str, old: int, new: int) -> str:
        return mask if old == new else f"m_resize_{old}_{new}({mask})"

    def truth_of(self, text: str) -> str:
        return self.resized(f"v_not_equal_u8({text}, v_splat_u8(0))", 8, self.bits)

    def compute(self, roots: Sequence[Node]) -> list[int]:
        for each in topological(roots, self.index):
            if each not in self.index:
                args = tuple(self.index[arg] for arg in each.args)
                text = self.text_of(each)
                cost = _cost(each)
                new = Instruction(text, self.type_of(each.dtype), args, self.names.get(each), cost)
                self.index[each] = args[0] if text == "{}" else self.append(new)
        return [self.index[root] for root in roots]

    def constant(self, value: Node) -> str:
        dtype = value.dtype
        number = as_dtype(dtype, value.value)
        if dtype is BOOL:
            return f"m_first_{self.bits}({f'V_LANES({self.bits})' if number else 0})"
        if dtype.is_float and not dtype.is_half:
            return f"v_splat_{dtype.name}({c_float(dtype, number)})"
        bits = to_bits(dtype, number)
        return f"v_splat_u{dtype.bits}({bits if bits < 256 else hex(bits)})"

    def text_of(self, value: Node) -> str:
        op, dtype = value.op, value.dtype
        holes = ", ".join(["{}"] * len(value.args))
        if op == "const":
            return self.constant(value)
        if op in ("extra", "length"):
            kind = carrier(U8 if dtype is BOOL else dtype)
            text = (
                f"v_splat_{kind}(job->args[{value.value if op == 'extra' else _COUNT_ARG}].{kind})"
            )
            return self.truth_of(text) if dtype is BOOL else text
        if op in _MASK_LOGIC:
            return f"m_{op}_{self.bits}({holes})"
        operand = value.args[-1].dtype
        if op in ("rarely", "bitcast"):
            return "{}" if carrier(operand) == carrier(dtype) else f"({self.type_of(dtype)})({{}})"
        if op in ("convert", "convert_odd"):
            return f"v_{op}_{operand.name}_{dtype.name}({{}})"
        if op == "select":
            mask = self.resized("{}", self.bits, dtype.bits)
            return f"v_select_{carrier(dtype)}({mask}, {{}}, {{}})"
        count = "" if value.value is None else f", {value.value}"
        text = f"v_{op}_{operand.name if op in _SIGNED else carrier(operand)}({holes}{count})"
        return self.resized(text, operand.bits, self.bits) if dtype is BOOL else text


@dataclass(frozen=True)
class Body:
    """Equal bodies compile to the same kernel, whatever op they come from."""

    bits: int
    prologue: tuple[Instruction, ...]
    shared: tuple[int, ...]  # the prologue's results: the lanes' parameters after the inputs
    lanes: tuple[Instruction, ...]
    results: tuple[int, ...]
    input_sizes: tuple[int, ...]
    headers: frozenset[str]

    @property
    def cost(self) -> int:
        return sum(each.cost for each in self.lanes)

    @property
    def is_costly(self) -> bool:
        """Such a body is not unrolled: the CPU overlaps its turns by itself."""
        return self.cost >= 20


def _widest(nodes: Sequence[Node]) -> int:
    return max((each.dtype.bits for each in nodes), default=8)


def _prologue(shared: Sequence[Node], bits: int, names: dict[Node, str]) -> tuple[Block, list[int]]:
    block = Block(max(bits, _widest(topological(shared))), names)
    results = block.compute(shared)
    # Values made beside wider ones fill only part of a register.
    for place, value in enumerate(shared if block.bits > bits else ()):
        kind = carrier(value.dtype)
        text, c_type = f"v_splat_{kind}(({{}})[0])", f"v{kind}"
        if value.dtype is BOOL:
            count = f"m_any_{block.bits}({{}}) ? V_LANES({bits}) : 0"
            text, c_type = f"m_first_{bits}({count})", f"m{bits}"
        results[place] = block.append(Instruction(text, c_type, (results[place],)))
    return block, results


def build_body(inputs: Sequence[Node], results: Sequence[Node], names: dict[Node, str]) -> Body:
    """The code that computes `results` from `inputs`, one register at a time."""
    given = set(inputs)
    edge = frontier(results, lambda each: each in given or each.level is Level.CALL)
    shared = [each for each in edge if each not in given and each.op != "const"]
    inner = topological(results, {*given, *shared})
    lanes = Block(_widest(inner), names)
    prologue, shared_at = _prologue(shared, lanes.bits, names)

    for value in inputs:
        c_type = f"v{carrier(value.dtype)}"
        lanes.index[value] = lanes.append(Instruction("", c_type, name=names.get(value)))
    for value in shared:
        lanes.index[value] = lanes.append(
            Instruction("", lanes.type_of(value.dtype), name=names.get(value))
        )
    for value in inputs:
        if value.dtype is BOOL:
            truth = Instruction(lanes.truth_of("{}"), lanes.type_of(BOOL), (lanes.index[value],))
            lanes.index[value] = lanes.append(truth)
    result_at = lanes.compute(results)

    used = [
        PRIMITIVES[each.op].header_for(each.dtype)
        for each in topological(results, given)
        if each.op in PRIMITIVES
    ]
    return Body(
        lanes.bits,
        tuple(prologue.instructions),
        tuple(shared_at),
        tuple(lanes.instructions),
        tuple(result_at),
        tuple(value.dtype.size for value in inputs),
        frozenset(filter(None, used)),
    )
