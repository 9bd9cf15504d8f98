"""Random specs, each of one dtype, whose formulas are nearly always well typed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from codegen import dtypes
from codegen.dtypes import BOOL, F32, F64, I64, DType
from codegen.formula.primitives import PRIMITIVES
from codegen.spec.library import builtin_library
from codegen.spec.loader import INPUT_NAMES

_DTYPES = (*dtypes.ALL, F32, F32, F32, F64, F64)
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_FLOAT_LITERALS = "0 1 2 -1 0.5 0.1 3 -2.5 -0.0 1e-3 100 pi inf nan dtype_max dtype_tiny dtype_eps"
_INTEGER_LITERALS = "0 1 2 3 7 8 31 100 dtype_bits"
_OPERATORS = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "floor_divide": "//",
    "remainder": "%",
    "pow": "**",
    "shift_left": "<<",
    "shift_right": ">>",
    "bitwise_and": "&",
    "bitwise_or": "|",
    "bitwise_xor": "^",
}


@dataclass(frozen=True)
class _Room:
    """What an expression may still hold."""

    depth: int
    reducers: int  # how deep they may nest
    elements: bool  # whether it may differ from element to element

    @property
    def inner(self) -> "_Room":
        return replace(self, depth=self.depth - 1)


@dataclass
class _Writer:
    random: Random
    computed: DType
    inputs: dict[str, DType]
    extras: dict[str, DType]
    draws: bool
    positions: bool
    assigned: dict[str, tuple[DType, _Room, str]] = field(default_factory=dict)

    def one_of(self, *choices: tuple[float, Callable[[], str]]) -> str:
        return self.random.choices(choices, [weight for weight, _ in choices])[0][1]()

    def any_dtype(self) -> DType:
        return self.computed if self.random.random() < 0.7 else self.random.choice(_DTYPES).computed

    def as_dtype(self, text: str, found: DType, wanted: DType) -> str:
        if found is wanted:
            return text
        if found.bits == wanted.bits and BOOL not in (found, wanted) and self.random.random() < 0.2:
            return f"bitcast({text}, {wanted.name})"
        return f"convert({text}, {wanted.name})"

    def named(self, names: dict[str, DType], dtype: DType) -> str:
        name = self.random.choice(list(names))
        return self.as_dtype(name, names[name], dtype)

    def literal(self, dtype: DType) -> str:
        if dtype is BOOL:
            return self.random.choice(("True", "False"))
        if dtype.is_float:
            return f"({self.random.choice(_FLOAT_LITERALS.split())})"
        ends = (dtype.min, dtype.max, -1, -3) if dtype.is_signed else (dtype.max,)
        # In hexadecimal, as ^ before a decimal digit is refused.
        word = self.random.choice([*_INTEGER_LITERALS.split(), *map(str, ends)])
        return f"({int(word):#x})" if word[-1].isdigit() else word

    def leaf(self, dtype: DType, room: _Room) -> str:
        earlier = {
            name: found
            for name, (found, used, _) in self.assigned.items()
            if used.reducers <= room.reducers and used.elements <= room.elements
        }
        real = self.computed.real
        return self.one_of(
            (6 * room.elements * bool(self.inputs), lambda: self.named(self.inputs, dtype)),
            (4 * bool(earlier), lambda: self.named(earlier, dtype)),
            (2 * bool(self.extras), lambda: self.named(self.extras, dtype)),
            (2 * room.elements * self.positions, lambda: self.as_dtype("i", I64, dtype)),
            (0.1 + self.positions, lambda: self.as_dtype("n", I64, dtype)),
            (2 * room.elements * self.draws, lambda: self.as_dtype("uniform()", real, dtype)),
            (room.elements * self.draws, lambda: self.as_dtype("normal()", real, dtype)),
            (room.reducers * (2 if room.elements else 12), lambda: self.reducer(dtype, room)),
        )

    def operands(self, dtype: DType, room: _Room, count: int) -> list[str]:
        """At least one is not a literal, so that they have a dtype."""
        others = (
            self.literal(dtype) if self.random.random() < 0.3 else self.value(dtype, room.inner)
            for _ in range(count - 1)
        )
        found = [self.value(dtype, room.inner), *others]
        return found[::-1] if self.random.random() < 0.3 else found

    def reducer(self, dtype: DType, room: _Room) -> str:
        inside = _Room(self.random.randint(0, 2), room.reducers - 1, elements=True)
        names = "sum sum sum prod mean max min argmax argmin count any all first last"
        name = self.random.choice(names.split())
        if name in ("count", "any", "all", "first", "last"):
            found = BOOL if name in ("any", "all") else I64
            return self.as_dtype(
                f"{name}({self.value(BOOL, replace(inside, depth=1))})", found, dtype
            )
        term = self.any_dtype()
        results = {"sum": term.wide, "prod": term.wide, "mean": term.real, "max": term, "min": term}
        return self.as_dtype(f"{name}({self.value(term, inside)})", results.get(name, I64), dtype)

    def primitive(self, dtype: DType, room: _Room) -> str:
        fitting = {
            name: each
            for name, each in PRIMITIVES.items()
            if dtype.kind in each.takes and not each.is_test and name != "scaled_exp"
        }
        weights = [
            1 if each.header else 12 if name in _OPERATORS else 4 for name, each in fitting.items()
        ]
        [name] = self.random.choices(list(fitting), weights)
        operands = self.operands(dtype, room, fitting[name].arity)
        if name in _OPERATORS:
            return f"({f' {_OPERATORS[name]} '.join(operands)})"
        return f"{name}({', '.join(operands)})"

    def call(self, dtype: DType, room: _Room) -> str:
        ops = builtin_library()
        for name in self.random.sample(sorted(ops), 8):
            spec, row = ops[name]
            fits = dtype in spec.dtypes and all(param.type == "T" for param in spec.inputs)
            if fits and spec.inputs and all(param.default is not None for param in row.extras):
                text = f"{name}({', '.join(self.operands(dtype, room, len(spec.inputs)))})"
                return f"convert({text}, {dtype.name})"
        return self.primitive(dtype, room)

    def branch(self, dtype: DType, room: _Room) -> str:
        chosen, other = self.operands(dtype, room, 2)
        test = self.value(
            BOOL, replace(room, depth=max(1, room.depth - 1)) if room.depth > 1 else room.inner
        )
        rare = room.reducers and self.random.random() < 0.3
        return f"({chosen} if {f'rarely({test})' if rare else test} else {other})"

    def conversion(self, dtype: DType, room: _Room) -> str:
        source = self.random.choice(_DTYPES)
        text = self.as_dtype(self.value(source.computed, room.inner), source.computed, source)
        return self.as_dtype(text, source, dtype)

    def comparison(self, room: _Room) -> str:
        operands = self.operands(self.any_dtype(), room, 2 + (self.random.random() < 0.1))
        return f"({f' {self.random.choice(_COMPARISONS)} '.join(operands)})"

    def chance(self) -> str:
        limit = self.named(self.inputs | self.extras, self.computed.real)
        return f"(uniform() < {limit})"

    def logic(self, room: _Room) -> str:
        first, second = self.operands(BOOL, room, 2)
        return f"({first} {self.random.choice(('and', 'or', 'and not', 'or not'))} {second})"

    def value(self, dtype: DType, room: _Room) -> str:
        is_test = dtype is BOOL
        if room.depth <= 0:
            return self.leaf(dtype, room)
        may_gamble = is_test and self.draws and room.elements and bool(self.inputs | self.extras)
        return self.one_of(
            (1, lambda: self.leaf(dtype, room)),
            (1 if is_test else 9, lambda: self.primitive(dtype, room)),
            (0.5 if is_test else 2, lambda: self.branch(dtype, room)),
            (1, lambda: self.conversion(dtype, room)),
            (0.7, lambda: self.call(dtype, room)),
            (8 * is_test, lambda: self.comparison(room)),
            (2 * is_test, lambda: self.logic(room)),
            (8 * may_gamble, self.chance),
            (0.4 * (not is_test), lambda: f"({self.value(dtype, room.inner)} ** 2)"),
            (0.4 * (not is_test), lambda: f"({self.leaf(dtype, room)} * {self.comparison(room)})"),
        )

    def lines(self, output: DType, room: _Room) -> list[str]:
        for name in "ab"[: self.random.choice((0, 0, 0, 1, 1, 2))]:
            dtype = self.any_dtype()
            used = _Room(1, self.random.randint(0, room.reducers), elements=True)
            self.assigned[name] = (dtype, used, self.value(dtype, used))
        result = self.value(output.computed, room)
        if self.draws and not room.reducers and self.random.random() < 0.1:
            result = f"retry({result}, uniform() < 0.75)"
        return [*(f"{name} = {text}" for name, (*_, text) in self.assigned.items()), result]


def random_spec(random: Random, name: str, op_num: int) -> str:
    dtype = random.choice(_DTYPES)

    def usually_own(chance: float) -> DType:
        return dtype if random.random() < chance else random.choice(_DTYPES)

    arity = random.choice((0, *[1] * 12, *[2] * 10, 3, 3, 4))
    inputs = {each: usually_own(0.85 if k else 1) for k, each in enumerate(INPUT_NAMES[:arity])}
    extras = {each: usually_own(0.7).computed for each in "pq"[: random.choice((0, 0, 0, 1, 1, 2))]}
    output = usually_own(0.75)
    reducers = random.choice((0, 0, 0, 0, 1, 1, 2)) if inputs else 0
    room = _Room(
        random.randint(1, 2 if reducers else 3), reducers, not reducers or random.random() < 0.4
    )
    writer = _Writer(
        random,
        dtype.computed,
        {each: found.computed for each, found in inputs.items()},
        extras,
        draws=random.random() < 0.15 or not inputs,
        positions=random.random() < 0.15,
    )

    def spelt(found: DType, own: DType) -> str:
        return "T" if found is own else found.name

    listed_inputs = (f"{each}: {spelt(found, dtype)}" for each, found in inputs.items())
    listed_extras = (
        f"{{name: {each}, type: {spelt(found, dtype.computed)}}}" for each, found in extras.items()
    )
    keys = {
        "name": name,
        "family": "fuzz",
        "opNum": op_num,
        "arity": arity,
        "inputs": f"{{{', '.join(listed_inputs)}}}",
        "dtypes": f"[{dtype.name}]",
        "output": output.name,
        "extraArgs": f"[{', '.join(listed_extras)}]",
        "gradient": "auto" if dtype.is_float and output.is_float else "none",
        "formula": "\n  ".join(["|", *writer.lines(output, room)]),
    }
    return "".join(f"{key}: {value}\n" for key, value in keys.items())
