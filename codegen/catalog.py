"""The specs that are built together, each typed for every one of its dtypes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from pathlib import Path

from .dtypes import BOOL, DType
from .errors import ErrorLog, SpecError, SpecWarning, gathered
from .formula.build import Build
from .formula.graph import Level, Node, node, topological
from .formula.typing_rules import convert
from .gradient.backward import Backward, backward_of
from .numbers import Number, holds
from .spec import conflicts
from .spec.files import Reader, find_files, read_bytes
from .spec.library import Library, Scopes, names_in
from .spec.loader import load_specs
from .spec.model import Alias, Identity, Param, Spec
from .spec.yaml_tree import read_source


class OpKind(Enum):
    ELEMENTWISE = "elementwise"
    REDUCTION = "reduction"
    ALONG_AXIS = "along_axis"


@dataclass(frozen=True, eq=False)
class Variant:
    """An op in one dtype, with one output dtype."""

    spec: Spec
    dtype: DType
    output: DType
    result: Node
    names: Mapping[Node, str]
    requirements: Mapping[str, Node] = field(default_factory=dict)
    backward: Backward | None = None

    def check_of(self, text: str) -> "Variant":
        """A reduction that is true where the call breaks a requirement."""
        broken = node("bitwise_not", BOOL, self.requirements[text])
        result = broken if broken.level is Level.ROW else node("any", BOOL, broken)
        return replace(self, output=BOOL, result=result, requirements={}, backward=None)

    @property
    def suffix(self) -> str:
        chosen = self.spec.output == "chosen"
        return f"{self.dtype.name}_{self.output.name}" if chosen else self.dtype.name

    @property
    def input_dtypes(self) -> list[DType]:
        return [param.dtype_for(self.dtype) for param in self.spec.inputs]

    @property
    def extra_dtypes(self) -> list[DType]:
        return [param.dtype_for(self.spec.computes_in(self.dtype)) for param in self.spec.extras]

    def default_of(self, param: Param, dtype: DType) -> Number | None:
        return param.default_for(self.dtype, dtype)

    def uses(self, *ops: str) -> bool:
        return any(each.op in ops for each in topological([self.result]))

    @property
    def kind(self) -> OpKind:
        if all(each.level is not Level.ROW for each in topological([self.result])):
            return OpKind.ELEMENTWISE
        return OpKind.ALONG_AXIS if self.result.level is Level.ELEMENT else OpKind.REDUCTION


@dataclass(frozen=True, eq=False)
class Op:
    spec: Spec
    kind: OpKind
    random: bool
    variants: tuple[Variant, ...]

    @property
    def has_gradient(self) -> bool:
        is_zero = self.spec.gradient == "zero" and bool(self.spec.inputs)
        return is_zero or any(variant.backward for variant in self.variants)

    def takes_broadcast_axes(self, identity: Identity) -> bool:
        """ND4J's broadcast families say which axes of x are those of y."""
        is_pair = self.kind is OpKind.ELEMENTWISE and len(self.spec.inputs) == 2
        return is_pair and identity.family.startswith("broadcast")


@dataclass(frozen=True)
class Catalog:
    files: tuple[Path, ...]
    ops: tuple[Op, ...]
    callees: Scopes
    warnings: tuple[SpecWarning, ...] = ()

    def reference_of(self, variant: Variant) -> Node:
        """The variant's result as its `reference` states it, and those of the ops that it calls."""
        build = Build(self.callees, by_reference=True)
        return _result(build, variant.spec, variant.dtype, variant.output)


def _result(build: Build, spec: Spec, dtype: DType, output: DType) -> Node:
    return convert(build.result_of(spec, dtype, output, build.leaves_of(spec, dtype)), output)


def _check_defaults(variant: Variant) -> None:
    dtypes = [*variant.input_dtypes, *variant.extra_dtypes]
    for row in variant.spec.rows:
        for param, dtype in zip((*variant.spec.inputs, *row.extras), dtypes, strict=True):
            default = variant.default_of(param, dtype)
            if default is not None and not dtype.is_float and not holds(dtype, default):
                message = f"{dtype.name} cannot hold the default of '{param.name}'"
                raise SpecError(
                    param.place, f"{message}; give it 'type: float', or narrow the dtypes"
                )


def _check_draws(variant: Variant) -> None:
    spec = variant.spec
    choices = {each.value.tables for each in topological([variant.result]) if each.op == "draw"} - {
        ()
    }
    tables = sorted(k for k, param in enumerate(spec.inputs) if param.is_table)
    if [sorted(each) for each in choices] != ([tables] if tables else []):
        raise SpecError(spec.place, "an op's tables must be one pair, which choose reads")
    if variant.kind is not OpKind.ELEMENTWISE and (tables or variant.uses("retry")):
        raise SpecError(spec.place, "only an elementwise op can use retry or choose")
    for test in spec.requires:
        if variant.check_of(test.text).uses("draw", "index", "length", "retry"):
            raise SpecError(test.place, "a requirement cannot use draws, i or n")


def _variant(callees: Scopes, spec: Spec, dtype: DType, output: DType) -> Variant:
    build = Build(callees)
    result = _result(build, spec, dtype, output)
    backward = backward_of(callees, spec, dtype, output)
    variant = Variant(spec, dtype, output, result, build.names, build.requirements, backward)
    _check_draws(variant)
    _check_defaults(variant)
    return variant


def type_op(callees: Scopes, spec: Spec) -> Op:
    """Raises SpecError or SpecErrors."""
    pairs = [(dtype, output) for dtype in spec.dtypes for output in spec.output_dtypes(dtype)]
    steps: list[Callable[[], Variant | Node]] = [
        *(partial(_variant, callees, spec, *pair) for pair in pairs),
        *(
            partial(_result, Build(callees, by_reference=True), spec, dtype, output)
            for dtype, output in pairs
            if spec.reference.get(dtype)
        ),
    ]
    variants = [each for each in gathered(steps) if isinstance(each, Variant)]
    kinds = {variant.kind: variant.dtype for variant in variants}
    if len(kinds) > 1:
        listed = " but ".join(f"{kind.value} for {dtype.name}" for kind, dtype in kinds.items())
        raise SpecError(spec.place, f"the formula's kind must not vary by dtype; it is {listed}")
    return Op(spec, variants[0].kind, any(each.uses("draw") for each in variants), tuple(variants))


def callees_of(specs: Iterable[Spec]) -> dict[str, tuple[Spec, Alias]]:
    rows = ((spec, row) for spec in specs for row in spec.rows)
    return {row.identity.name: (spec, row) for spec, row in rows if row.identity.name_place}


def unloaded_names(log: ErrorLog, read: Reader = read_bytes) -> set[str]:
    """The names of the ops in the files that have faults."""
    names: set[str] = set()
    for path in {error.place.path for error in log.errors}:
        with suppress(SpecError):
            names.update(names_in(read_source(Path(path), read)))
    return names


def shadowings(specs: Iterable[Spec], library: Library) -> Iterator[SpecWarning]:
    outside = (spec for spec in specs if not library.has_file_of(spec))
    for it in (row.identity for spec in outside for row in spec.rows):
        if it.name_place and it.name in library.files_by_name:
            message = f"'{it.name}' shadows a built-in op: your other formulas will call yours"
            yield SpecWarning(it.name_place, message)
        if it.number_place and (builtin := library.numbered(it.family, it.op_num)):
            message = f"opNum {it.op_num} of family '{it.family}' shadows the built-in"
            yield SpecWarning(it.number_place, f"{message} '{builtin.name}'")


def _reductions_of_nothing(ops: Iterable[Op]) -> Iterator[SpecWarning]:
    for op in ops:
        if op.kind is OpKind.REDUCTION and not op.spec.inputs:
            message = "with no input, this reduction has no shape to reduce; give it an input"
            yield SpecWarning(op.spec.place, message)


def load_catalog(
    paths: Iterable[Path],
    only: Iterable[str] = (),
    library: Library | None = None,
    *,
    read: Reader = read_bytes,
    log: ErrorLog | None = None,
) -> Catalog:
    """Raises SpecErrors with every fault, unless it is given a `log` for them. Formulas can also
    call the ops of `library` and, if `only` names some ops, those that it leaves out."""
    faults = log or ErrorLog()
    files = find_files(paths)
    specs = load_specs(files, faults, read)
    unloaded = unloaded_names(faults, read)
    builtins = library or Library([])
    faults.add(*(error for check in conflicts.CHECKS for _, error in check(specs)))
    built_in = [spec for spec in specs if not builtins or builtins.has_file_of(spec)]
    faults.add(*(error for _, error in conflicts.api_names_taken(built_in)))
    own = callees_of(specs)
    callees = Scopes(own, builtins, unloaded)
    wanted = set(only)
    chosen = {own[name][0].calls or own[name][0] for name in wanted & set(own)}
    ops = []
    for spec in sorted(specs, key=lambda each: each.identity.symbol):
        if not wanted or (spec.calls or spec) in chosen:
            with faults.catching():
                ops.append(type_op(callees, spec))
    if not log:
        faults.raise_any()
    warnings = (*shadowings(specs, builtins), *_reductions_of_nothing(ops))
    return Catalog(tuple(files), tuple(ops), callees, warnings)
