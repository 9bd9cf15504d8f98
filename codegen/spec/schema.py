"""The keys of a spec file: one declaration, for validation and for editors."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StrictBool,
    StrictInt,
    WithJsonSchema,
    model_validator,
)

from .. import dtypes
from ..errors import suggest
from ..numbers import Number
from . import names

MAX_INPUTS = 4
MAX_EXTRAS = 8
MAX_SLOT = 63
LIMITS = ("dtype_min", "dtype_max")

JsonSchema = dict[str, Any]
_NUMBER: JsonSchema = {
    "type": ["number", "boolean", "string"],
    "pattern": r"^[-+]?(inf|nan|[.0-9])",
}
_TEXT: JsonSchema = {"type": ["string", "number", "boolean"]}
_NAME: JsonSchema = {"type": "string", "pattern": f"^{names.IDENTIFIER}$"}


def _unquoted(value: Any) -> Any:
    """A number in quotes, or one that YAML reads as text, such as inf."""
    for kind in (int, float) if isinstance(value, str) else ():
        with suppress(ValueError):
            return kind(value)
    return value


def _number(value: Any) -> Number:
    number = _unquoted(value)
    if not isinstance(number, int | float):
        raise ValueError("expected a number, such as 2, 0.25, 1e-5 or inf")
    if isinstance(number, int) and not -(2**63) <= number < 2**64:
        raise ValueError("this integer does not fit 64 bits; write it as a float, like 1e20")
    return number


def _default(value: Any) -> Number | str:
    return str(value) if value in LIMITS else _number(value)


def _text(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) else value


def _reason(text: str) -> str:
    if not text.strip():
        raise ValueError("a waiver needs its reason")
    return text.strip()


@dataclass(frozen=True)
class _Word(AfterValidator):
    choices: tuple[str, ...] = ()

    def __get_pydantic_json_schema__(self, *_: Any) -> JsonSchema:
        return {"type": "string", "enum": list(self.choices)}


@dataclass(frozen=True, eq=False)
class _Shorthand(BeforeValidator):
    """Tells editors of the short form too: `short`, or else one element of the long form."""

    short: JsonSchema | None = None

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> JsonSchema:
        full = handler(core)
        return {"anyOf": [self.short or full.get("items") or full["additionalProperties"], full]}


def _word(what: str, choices: Iterable[str]) -> AfterValidator:
    """One of these words, in any case or spelling."""
    by_folded = {choice.lower(): choice for choice in choices}

    def check(word: str) -> str:
        folded = dtypes.canonical(word)
        if folded not in by_folded:
            raise ValueError(f"unknown {what} '{word[:80]}'{suggest(word, by_folded.values())}")
        return by_folded[folded]

    spellings = [word for word, meant in dtypes.SPELLINGS.items() if meant in by_folded]
    return _Word(check, choices=(*by_folded.values(), *spellings))


def _unless(kind: type, expand: Callable[[Any], Any], short: JsonSchema | None = None) -> Any:
    """Expands a shorthand, so that each key has one shape and an error one cause."""
    return _Shorthand(
        lambda value: value if isinstance(value, kind) else expand(value), short=short
    )


def _split(value: Any) -> list[Any]:
    """One value, or words with commas and no brackets."""
    return [word.strip() for word in value.split(",")] if isinstance(value, str) else [value]


def _gradient(value: Any) -> dict[str, Any]:
    if isinstance(value, str) and re.search(r"\bdz\b", value):
        raise ValueError("say which input this is the gradient of, as in 'gradient: {x: dz * z}'")
    return {UNSPLIT: value}


def _inputs(value: Any) -> Any:
    value = _split(value) if isinstance(value, str) else value
    if not (isinstance(value, list) and all(isinstance(name, str) for name in value)):
        return value
    if len(set(value)) < len(value):
        raise ValueError("an input's name is given twice")
    return {name: {} for name in value}


def _values(value: Any) -> Number | str | list[Number]:
    if isinstance(value, list):
        if any(isinstance(element, list) for element in value):
            raise ValueError("an example is one row, so give a flat list")
        return [_number(element) for element in value]
    return _number(value)


# The key under which a value that is not split by dtype is kept.
UNSPLIT = "any"

_listed = _unless(list, lambda value: [value])
_by_class = _unless(dict, lambda value: {UNSPLIT: value})

_whole = BeforeValidator(_unquoted)
Real = Annotated[Number, PlainValidator(_number), WithJsonSchema(_NUMBER)]
Default = Annotated[
    Number | str,
    PlainValidator(_default),
    WithJsonSchema({"anyOf": [_NUMBER, {"enum": list(LIMITS)}]}),
]
Text = Annotated[str, BeforeValidator(_text), WithJsonSchema(_TEXT)]
OpName = Annotated[str, AfterValidator(names.check_op_name), WithJsonSchema(_NAME)]
ParamName = Annotated[str, AfterValidator(names.check_param_name), WithJsonSchema(_NAME)]
Family = Annotated[str, AfterValidator(names.check_identifier), WithJsonSchema(_NAME)]
OpNum = Annotated[StrictInt, Field(ge=0, lt=2**31), _whole]
Slot = Annotated[StrictInt, Field(ge=0, le=MAX_SLOT), _whole]
Word64 = Annotated[StrictInt, Field(ge=0, lt=2**64), _whole]
DTypeClass = Annotated[str, _word("dtype", dtypes.CLASSES)]
DTypeList = Annotated[list[DTypeClass], Field(min_length=1), _unless(list, _split)]
SplitKey = Annotated[str, _word("dtype", [*dtypes.CLASSES, UNSPLIT])]
Formulas = Annotated[dict[SplitKey, Text], _by_class]
Bounds = Annotated[dict[SplitKey, Annotated[float, Field(ge=0, allow_inf_nan=False)]], _by_class]
Reason = Annotated[str, AfterValidator(_reason)]
Output = Annotated[str, _word("output", ["same", "float", "wide", "chosen", *dtypes.BY_NAME])]
_RULES = ["zero", "none", "auto"]
GradientRule = Annotated[str, _word("gradient rule", _RULES)]
_input_or_dtype = _unless(dict, lambda name: {"dtype": name}, {"type": "string"})
_input_names = _Shorthand(_inputs, short={"type": "array", "items": _NAME})


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        """An optional key with no value counts as left out."""
        if not isinstance(data, dict):
            return data
        optional = {key for key, field in cls.model_fields.items() if not field.is_required()}
        return {key: it for key, it in data.items() if it is not None or key not in optional}


class InputKeys(_Strict):
    dtype: Annotated[str, _word("dtype", ["T", "float", *dtypes.BY_NAME])] = "T"
    table: StrictBool = False
    default: Default | None = None


class ExtraKeys(_Strict):
    name: ParamName
    type: Annotated[str, _word("type", ["T", "float", "int", *dtypes.BY_NAME])] = "T"
    default: Default | None = None
    min: Real | None = None
    max: Real | None = None
    slot: Slot | None = None


Extras = Annotated[list[ExtraKeys], Field(max_length=MAX_EXTRAS)]


class ForeignKeys(_Strict):
    onnx: str | None = None
    tensorflow: str | None = None
    nd4j: str | None = None


class AccuracyKeys(_Strict):
    ulp: Bounds
    abs: Bounds = Field(default_factory=dict)


class AliasKeys(_Strict):
    name: OpName | None = None
    family: Family | None = None
    opNum: OpNum | None = None
    defaults: dict[str, Default] = Field(default_factory=dict)
    slots: dict[str, Slot] = Field(default_factory=dict)
    call: Text | None = None
    dtypes: DTypeList | None = None
    extraArgs: Extras | None = None
    names: ForeignKeys = ForeignKeys()


class ExampleKeys(BaseModel):
    """Any other key names an input or an extra arg."""

    model_config = ConfigDict(extra="allow", frozen=True)
    __pydantic_extra__: dict[
        str,
        Annotated[
            Any,
            PlainValidator(_values),
            WithJsonSchema({"anyOf": [_NUMBER, {"type": "array", "items": _NUMBER}]}),
        ],
    ]

    expect: Annotated[list[Real], _listed] | None = None
    dtype: DTypeList | None = None
    out: DTypeList | None = None
    seed: Word64 = 0
    offset: Word64 = 0


class GradientKeys(BaseModel):
    """A word, or else one formula per input under that input's name."""

    model_config = ConfigDict(extra="allow", frozen=True)
    __pydantic_extra__: dict[str, Text]

    rule: GradientRule | None = Field(None, alias="any")


class SpecKeys(_Strict):
    """One op."""

    name: OpName = Field(description="Its C and Python name.")
    family: Family = Field(description="The table in which opNum is unique; any identifier.")
    opNum: OpNum = Field(description="Its number in the family.")
    doc: Text = Field("", description="Text for the header and the docstring.")
    arity: Annotated[StrictInt, Field(ge=0, le=MAX_INPUTS), _whole] = Field(
        description="How many inputs it has: x, y, v and w, unless `inputs` names them."
    )
    inputs: (
        Annotated[dict[ParamName, Annotated[InputKeys, _input_or_dtype]], _input_names] | None
    ) = Field(
        None, description="The inputs' names, or a mapping from each to its dtype or its keys."
    )
    dtypes: DTypeList = Field(description="The dtypes, or classes of them, that it takes.")
    output: Output = Field("same", description="The result's dtype.")
    outputs: DTypeList | None = Field(None, description="The choices, with `output: chosen`.")
    extraArgs: Extras | None = Field(None, description="Scalar arguments.")
    requires: Annotated[list[Text], _listed] = Field(
        default_factory=list, description="Tests that are made before any write."
    )
    formula: Formulas = Field(
        description="A Python expression, after any `name = value` lines; or one per dtype class."
    )
    reference: Formulas | None = Field(
        None, description="The plain mathematics, where `formula` is rearranged."
    )
    accuracy: AccuracyKeys | None = Field(None, description="The error that tests allow.")
    gradient: Annotated[GradientKeys, _unless(dict, _gradient, {"enum": _RULES})] = Field(
        description="auto, zero, none, or a formula per input, which also sees z and dz."
    )
    names: ForeignKeys = Field(ForeignKeys(), description="What other libraries call it.")
    aliases: Annotated[list[AliasKeys], _listed] | None = Field(
        None, description="Other names and numbers."
    )
    examples: Annotated[list[ExampleKeys], _listed] | None = Field(
        None, description="Inputs and extra args, with the result to `expect`."
    )
    waive: dict[str, Reason] = Field(
        default_factory=dict, description="Audit rules that it breaks, each with the reason."
    )


# The model behind each place where an unknown key can stand, for suggesting the right one.
MODELS: dict[str, type[BaseModel]] = {
    "inputs": InputKeys,
    "extraArgs": ExtraKeys,
    "names": ForeignKeys,
    "accuracy": AccuracyKeys,
    "aliases": AliasKeys,
}
