"""The keys of a spec file: one declaration, for validation and for editors."""

from collections.abc import Callable, Iterable
from contextlib import suppress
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
)

from .. import dtypes
from ..errors import suggest
from ..numbers import Number
from . import names

MAX_INPUTS = 4
MAX_EXTRAS = 8
MAX_SLOT = 63
LIMITS = ("dtype_min", "dtype_max")


def _unquoted(value: Any) -> Any:
    """A number in quotes, or one that YAML reads as text, such as inf."""
    for kind in (int, float) if isinstance(value, str) else ():
        with suppress(ValueError):
            return kind(value)
    return value


def _number(value: Any) -> Number:
    number = _unquoted(value)
    if not isinstance(number, int | float):
        raise ValueError("expected a number")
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


def _word(what: str, choices: Iterable[str]) -> AfterValidator:
    by_folded = {choice.lower(): choice for choice in choices}

    def check(word: str) -> str:
        folded = dtypes.SPELLINGS.get(word.lower(), word.lower())
        if folded not in by_folded:
            raise ValueError(f"unknown {what} '{word[:80]}'{suggest(word, by_folded.values())}")
        return by_folded[folded]

    return AfterValidator(check)


def _unless(kind: type, expand: Callable[[Any], Any]) -> BeforeValidator:
    """Expands a shorthand, so that each key has one shape and an error one cause."""
    return BeforeValidator(lambda value: value if isinstance(value, kind) else expand(value))


def _inputs(value: Any) -> Any:
    if not (isinstance(value, list) and all(isinstance(name, str) for name in value)):
        return value
    if len(set(value)) < len(value):
        raise ValueError("an input's name is given twice")
    return {name: {} for name in value}


def _values(value: Any) -> Number | str | list[Number]:
    if isinstance(value, list):
        return [_number(element) for element in value]
    return _number(value)


# The key under which a value that is not split by dtype is kept.
UNSPLIT = "any"

_listed = _unless(list, lambda value: [value])
_by_class = _unless(dict, lambda value: {UNSPLIT: value})

Whole = Annotated[StrictInt, BeforeValidator(_unquoted)]
Real = Annotated[Number, PlainValidator(_number)]
Default = Annotated[Number | str, PlainValidator(_default)]
Text = Annotated[str, BeforeValidator(_text)]
OpName = Annotated[str, AfterValidator(names.check_op_name)]
ParamName = Annotated[str, AfterValidator(names.check_param_name)]
Family = Annotated[str, AfterValidator(names.check_identifier)]
OpNum = Annotated[Whole, Field(ge=0, lt=2**31)]
Slot = Annotated[Whole, Field(ge=0, le=MAX_SLOT)]
DTypeClass = Annotated[str, _word("dtype", dtypes.CLASSES)]
DTypeList = Annotated[list[DTypeClass], _listed, Field(min_length=1)]
SplitKey = Annotated[str, _word("dtype", [*dtypes.CLASSES, UNSPLIT])]
Formulas = Annotated[dict[SplitKey, Text], _by_class]
Bounds = Annotated[dict[SplitKey, Annotated[float, Field(ge=0, allow_inf_nan=False)]], _by_class]
Reason = Annotated[str, AfterValidator(_reason)]
GradientRule = Annotated[str, _word("gradient rule", ["zero", "none", "auto"])]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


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
    __pydantic_extra__: dict[str, Annotated[Any, PlainValidator(_values)]]

    expect: Annotated[list[Real], _listed] | None = None
    dtype: DTypeList | None = None
    out: DTypeList | None = None
    seed: Annotated[Whole, Field(ge=0, lt=2**64)] = 0
    offset: Annotated[Whole, Field(ge=0, lt=2**64)] = 0


class GradientKeys(BaseModel):
    """A word, or else one formula per input under that input's name."""

    model_config = ConfigDict(extra="allow", frozen=True)
    __pydantic_extra__: dict[str, Text]

    rule: GradientRule | None = Field(None, alias="any")


class SpecKeys(_Strict):
    name: OpName
    family: Family
    opNum: OpNum
    doc: Text = ""
    arity: Annotated[Whole, Field(ge=0, le=MAX_INPUTS)]
    inputs: (
        Annotated[
            dict[ParamName, Annotated[InputKeys, _unless(dict, lambda name: {"dtype": name})]],
            BeforeValidator(_inputs),
        ]
        | None
    ) = None
    dtypes: DTypeList
    output: Annotated[
        str, _word("output", ["same", "float", "wide", "chosen", *dtypes.BY_NAME])
    ] = "same"
    outputs: DTypeList | None = None
    extraArgs: Extras | None = None
    requires: Annotated[list[Text], _listed] = Field(default_factory=list)
    formula: Formulas
    reference: Formulas | None = None
    accuracy: AccuracyKeys | None = None
    gradient: Annotated[GradientKeys, _by_class]
    names: ForeignKeys = ForeignKeys()
    aliases: list[AliasKeys] | None = None
    examples: list[ExampleKeys] | None = None
    waive: dict[str, Reason] = Field(default_factory=dict)


# The model behind each place where an unknown key can stand, for suggesting the right one.
MODELS: dict[str, type[BaseModel]] = {
    "inputs": InputKeys,
    "extraArgs": ExtraKeys,
    "names": ForeignKeys,
    "accuracy": AccuracyKeys,
    "aliases": AliasKeys,
}
