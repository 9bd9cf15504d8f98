"""Builds specs from files, checking what one key says against another."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .. import dtypes
from ..dtypes import DType
from ..errors import ErrorLog, Place, SpecError, suggest
from ..formula.parse import Formula, parse_formula
from .files import MAX_OPS, TOO_MANY_OPS, Reader, read_bytes
from .model import Alias, Example, Identity, Param, Spec, Split, Waiver
from .schema import UNSPLIT, AliasKeys, ExampleKeys, ExtraKeys, SpecKeys
from .validate import validate
from .yaml_tree import Item, read_documents

INPUT_NAMES = ("x", "y", "v", "w")


def _ops_in(file: Path, read: Reader) -> list[Item]:
    documents = [item for item in read_documents(file, read) if item.data not in (None, [])]
    if not documents:
        raise SpecError(Place(str(file)), "the file holds no spec")
    listed = (
        each.children.values() if isinstance(each.data, list) else [each] for each in documents
    )
    return [item for items in listed for item in items]


def load_specs(files: Sequence[Path], log: ErrorLog, read: Reader = read_bytes) -> list[Spec]:
    """Every op in the files, each followed by its aliases that rebind operands."""
    specs: list[Spec] = []
    # Each file that is still to come counts as one op, so that too many are refused unread.
    count = len(files)
    for file in files:
        items: list[Item] = []
        with log.catching():
            items = _ops_in(file, read)
            count += len(items) - 1
        if count > MAX_OPS:
            log.add(SpecError(Place(str(file)), TOO_MANY_OPS))
            return []
        for item in items:
            with log.catching():
                specs += _load_op(item)
    return specs


def _expand(classes: Sequence[str]) -> tuple[DType, ...]:
    return tuple(d for d in dtypes.ALL if any(d in dtypes.CLASSES[name] for name in classes))


def _key_places(item: Item, key: str) -> dict[str, Place]:
    children = item.children[key].children if key in item.children else {}
    return {str(name): child.key_place or child.place for name, child in children.items()}


def _formula(item: Item, text: str) -> Formula:
    text = text.lstrip(" \t")
    return parse_formula(text, item.line_places(text))


def _formulas(item: Item, texts: Mapping[str, str]) -> Split[Formula]:
    items = list(item.children.values()) or [item]
    if len(items) != len(texts):
        raise SpecError(item.place, "give one formula, or one for each dtype class")
    return Split(
        {key: _formula(at, text) for at, (key, text) in zip(items, texts.items(), strict=True)}
    )


def _inputs(item: Item, keys: SpecKeys) -> tuple[Param, ...]:
    if keys.inputs is None:
        return tuple(
            Param(name, item.at("arity").place, k)
            for k, name in enumerate(INPUT_NAMES[: keys.arity])
        )
    if len(keys.inputs) != keys.arity:
        message = f"arity is {keys.arity}, but 'inputs' names {len(keys.inputs)}"
        raise SpecError(item.at("arity").place, message)
    listed = item.at("inputs")
    children = list(listed.children.values()) or [listed] * keys.arity
    places = (child.key_place or child.place for child in children)
    return tuple(
        Param(name, place, slot, given.dtype, given.default, is_table=given.table)
        for slot, ((name, given), place) in enumerate(zip(keys.inputs.items(), places, strict=True))
    )


def _extras(item: Item, listed: Sequence[ExtraKeys]) -> tuple[Param, ...]:
    return tuple(
        Param(
            keys.name,
            item.at("extraArgs", k).place,
            k if keys.slot is None else keys.slot,
            keys.type,
            keys.default,
            keys.min,
            keys.max,
        )
        for k, keys in enumerate(listed)
    )


def _check_params(inputs: Sequence[Param], extras: Sequence[Param]) -> None:
    seen = {param.name for param in inputs}
    for param in extras:
        if param.name in seen:
            raise SpecError(param.place, f"'{param.name}' already names an input or extra arg")
        if param.type in ("f16", "bf16"):
            raise SpecError(param.place, f"an extra arg cannot be {param.type}; use f32")
        if param.bounds and not param.bounds[0] <= param.bounds[1]:
            raise SpecError(param.place, f"the min of '{param.name}' must not be above its max")
        seen.add(param.name)


def _example(item: Item, keys: ExampleKeys, spec: Spec) -> Example:
    given = dict(keys.model_extra or {})
    params = {param.name: param for param in (*spec.inputs, *spec.extras)}
    for name, value in given.items():
        at = item.at(name)
        if name not in params:
            choices = [*params, *ExampleKeys.model_fields]
            raise SpecError(
                at.key_place or at.place, f"unknown key '{name}'{suggest(name, choices)}"
            )
        if params[name] in spec.extras and (
            isinstance(value, list) or not params[name].allows(value)
        ):
            raise SpecError(at.place, f"'{name}' must be one number, within its range")
    for name, param in params.items():
        if name not in given and param.default is None:
            raise SpecError(item.place, f"the example gives no '{name}'")

    lengths = {len(value) for value in given.values() if isinstance(value, list)}
    if len(lengths) > 1:
        raise SpecError(item.place, "the example's lists differ in length")
    count = lengths.pop() if lengths else len(keys.expect or [0])
    inputs = {
        param.name: tuple(value)
        if isinstance(value := given.pop(param.name), list)
        else (value,) * count
        for param in spec.inputs
        if param.name in given
    }
    return Example(
        item.at("expect").place,
        inputs,
        given,
        count,
        None if keys.expect is None else tuple(keys.expect),
        _expand(keys.dtype) if keys.dtype else None,
        _expand(keys.out) if keys.out else None,
        keys.seed,
        keys.offset,
    )


def _alias_identity(item: Item, keys: AliasKeys, op: Identity) -> Identity:
    if (keys.family is None) != (keys.opNum is None) or not (keys.name or keys.family):
        raise SpecError(item.place, "an alias needs a 'name', or both 'family' and 'opNum'")
    return Identity(
        keys.name or op.name,
        keys.family or op.family,
        op.op_num if keys.opNum is None else keys.opNum,
        item.at("name").place if keys.name else None,
        item.at("opNum").place if keys.family else None,
        keys.names.onnx,
        keys.names.tensorflow,
        keys.names.nd4j,
        _key_places(item, "names"),
    )


def _overridden(item: Item, keys: AliasKeys, extras: Sequence[Param]) -> tuple[Param, ...]:
    known = [param.name for param in extras]
    for key, overrides in (("defaults", keys.defaults), ("slots", keys.slots)):
        for name in overrides:
            if name not in known:
                message = f"unknown extra arg '{name}'{suggest(name, known)}"
                raise SpecError(item.at(key, name).key_place or item.place, message)
    return tuple(
        replace(
            param,
            place=item.place,
            default=keys.defaults.get(param.name, param.default),
            slot=keys.slots.get(param.name, param.slot),
        )
        for param in extras
    )


def _calling_alias(item: Item, keys: AliasKeys, call: Formula, op: Spec) -> Spec:
    """An op of its own, whose inputs are x, y, v, w as far as the call names them."""
    if call.called != op.name:
        raise SpecError(call.place, f"an alias's call must be a call of its op, {op.name}(...)")
    named = [param for param in op.extras if param.name in call.names]
    extras = named if keys.extraArgs is None else _extras(item, keys.extraArgs)
    arity = max((k + 1 for k, name in enumerate(INPUT_NAMES) if name in call.names), default=0)
    return replace(
        op,
        identity=_alias_identity(item, keys, op.identity),
        place=item.place,
        doc=f"`{call.text}`.",
        inputs=tuple(Param(name, call.place, k) for k, name in enumerate(INPUT_NAMES[:arity])),
        extras=_overridden(item, keys, extras),
        dtypes=_expand(keys.dtypes) if keys.dtypes else op.dtypes,
        requires=(),
        formula=Split({"all": call}),
        gradient="auto" if op.gradient == "explicit" else op.gradient,
        gradient_formulas={},
        reference=Split({}),
        examples=(),
        aliases=(),
        calls=op,
    )


def _with_aliases(item: Item, listed: Sequence[AliasKeys], op: Spec) -> list[Spec]:
    plain: list[Alias] = []
    calling: list[tuple[Item, AliasKeys, Formula]] = []
    for k, keys in enumerate(listed):
        at = item.at("aliases", k)
        if keys.call is not None:
            calling.append((at, keys, _formula(at.at("call"), keys.call)))
        elif keys.dtypes or keys.extraArgs is not None:
            raise SpecError(at.place, "only an alias with a 'call' has its own dtypes or extraArgs")
        else:
            plain.append(
                Alias(_alias_identity(at, keys, op.identity), _overridden(at, keys, op.extras))
            )
    op = replace(op, aliases=tuple(plain))

    # Aliases with the same call and signature are rows of one op.
    by_call: dict[object, Spec] = {}
    for at, keys, call in calling:
        spec = _calling_alias(at, keys, call, op)
        key = (call.text, spec.dtypes, tuple((p.name, p.type, p.bounds) for p in spec.extras))
        first = by_call.setdefault(key, spec)
        if first is not spec:
            by_call[key] = replace(first, aliases=(*first.aliases, spec.rows[0]))
    return [op, *by_call.values()]


def _gradient(item: Item, keys: SpecKeys, inputs: Sequence[Param]) -> dict[str, Formula]:
    given = keys.gradient.model_extra or {}
    known = [param.name for param in inputs]
    for name in given:
        if name not in known:
            hint = (
                "; quote a formula that holds a comma"
                if "(" in name or ")" in name
                else suggest(name, known)
            )
            place = item.at("gradient", name).key_place or item.place
            raise SpecError(place, f"there is no input '{name}' to have a gradient{hint}")
    if not given and keys.gradient.rule is None:
        raise SpecError(item.at("gradient").place, "give zero, none, auto or a formula per input")
    return {name: _formula(item.at("gradient", name), text) for name, text in given.items()}


def _load_op(item: Item) -> list[Spec]:
    keys = validate(item)
    inputs = _inputs(item, keys)
    if keys.outputs and keys.output != "chosen":
        raise SpecError(item.at("outputs").place, "'outputs' goes with 'output: chosen'")
    # Each is parsed by itself, so that a fault in one hides none in another.
    log = ErrorLog()
    with log.catching():
        formula = _formulas(item.at("formula"), keys.formula)
    with log.catching():
        reference = _formulas(item.at("reference"), keys.reference) if keys.reference else Split({})
    with log.catching():
        requires = [_formula(item.at("requires", k), text) for k, text in enumerate(keys.requires)]
    with log.catching():
        gradient_formulas = _gradient(item, keys, inputs)
    log.raise_any()
    identity = Identity(
        keys.name,
        keys.family,
        keys.opNum,
        item.at("name").place,
        item.at("opNum").place,
        keys.names.onnx,
        keys.names.tensorflow,
        keys.names.nd4j,
        _key_places(item, "names"),
    )
    spec = Spec(
        identity=identity,
        place=item.place,
        doc=keys.doc.strip(),
        inputs=inputs,
        extras=_extras(item, keys.extraArgs or ()),
        dtypes=_expand(keys.dtypes),
        output=keys.output,
        outputs=_expand(keys.outputs or ["all"]),
        requires=tuple(requires),
        formula=formula,
        gradient=keys.gradient.rule or "explicit",
        gradient_place=item.at("gradient").place,
        gradient_formulas=gradient_formulas,
        reference=reference,
        ulp=Split(keys.accuracy.ulp if keys.accuracy else {}),
        abs_error=Split(keys.accuracy.abs if keys.accuracy else {}),
        waivers=tuple(
            Waiver(rule, keys.waive[rule], place)
            for rule, place in _key_places(item, "waive").items()
        ),
    )
    uncovered = [dtype.name for dtype in spec.dtypes if spec.formula.get(dtype) is None]
    if uncovered:
        message = f"no formula covers {', '.join(uncovered)}; add one under '{UNSPLIT}' or a class"
        raise SpecError(item.at("formula").place, message)
    examples = []
    for k, given in enumerate(keys.examples or ()):
        with log.catching():
            examples.append(_example(item.at("examples", k), given, spec))
    log.raise_any()
    specs = _with_aliases(item, keys.aliases or (), replace(spec, examples=tuple(examples)))
    for each in specs:
        for row in each.rows:
            _check_params(each.inputs, row.extras)
    return specs
