"""Changes to a spec's text that know its lines, keys and words, so that most get past YAML."""

import re
from collections.abc import Callable, Sequence
from random import Random

from codegen import dtypes
from codegen.formula.graph import REDUCERS
from codegen.formula.primitives import PRIMITIVES
from codegen.spec.names import FORMULA_WORDS
from codegen.spec.schema import MODELS, ExampleKeys, SpecKeys

from .grammar import random_spec

_TOKEN = re.compile(r"[A-Za-z_]\w*|\d[\w.]*|\*\*|//|[<>=!]=|\S")
_VALUE = re.compile(r"(?<=: )[^\n,{}]+")
_KEYS = [
    *SpecKeys.model_fields,
    *ExampleKeys.model_fields,
    *(key for model in MODELS.values() for key in model.model_fields),
]
_FUNCTIONS = [*PRIMITIVES, *sorted(REDUCERS), "mean", "widen", "rarely", "low_part", "retry"]
_NAMES = [*sorted(FORMULA_WORDS), *dtypes.CLASSES, "T", "out", "stored", "x", "y", "z", "dz", "any"]
_NUMBERS = [
    *("0", "1", "-1", "-0.0", "0.5", "255", "256", "1e308", "1e999", "1e-999", "5e-324", "1j"),
    *(".inf", "-.inf", ".nan", "0x", "0o7", "1_0", "0b1", "9" * 400, "9 ** 999", "1 / 0"),
    *(str(2**bits) for bits in (31, 63, 64)),
]
_SIGNS = [
    *"+-*/%&|^~<>=,.:#?!@`'\"()[]{}\\\t\r\f\0\x85\u2028\ufeff\u03b4",
    *("**", "//", "<<", "==", "&a ", "*a", "<<: ", "---\n", "\n", " if ", " else ", " not "),
    *('"\\ud800"', '"\\0"', '"\\U00110000"', '"x\\n\\n\\n"'),
]
_VALUES = ["", "[]", "{}", "null", "true", "[[]]", "[{}]", "{any: 1}", "chosen", "auto", "|", "''"]

Mutation = Callable[[str, Random], str]


def _at_one(pattern: re.Pattern[str], text: str, random: Random, new: Callable[[str], str]) -> str:
    found = list(pattern.finditer(text))
    if not found:
        return text
    # Documentation holds many words, and the loader reads none of them.
    start = max(0, text.find("formula:")) if random.random() < 0.6 else 0
    match = random.choice([each for each in found if each.start() >= start] or found)
    return text[: match.start()] + new(match[0]) + text[match.end() :]


def _like_word(text: str, random: Random) -> str:
    def like(token: str) -> str:
        groups = (_FUNCTIONS, _KEYS, _NAMES, _SIGNS)
        own = _NUMBERS if token[0].isdigit() else [*_NAMES, *_NUMBERS]
        return random.choice(next((group for group in groups if token in group), own))

    return _at_one(_TOKEN, text, random, like)


def _extra_sign(text: str, random: Random) -> str:
    return _at_one(_TOKEN, text, random, lambda token: random.choice(_SIGNS) + token)


def _wrapped(text: str, random: Random) -> str:
    forms = [
        f"{random.choice(_FUNCTIONS)}({{0}})",
        f"{random.choice(_FUNCTIONS)}({{0}}, {random.choice([*_NAMES, *_NUMBERS])})",
        f"{random.choice(('convert', 'bitcast'))}({{0}}, {random.choice(_NAMES)})",
        f"({{0}} {random.choice(('**', '/', '//', '<<', '<', '*'))} {random.choice(_NUMBERS)})",
        "({0} if {0} > 0 else 1)",
    ]
    operand = re.compile(r"\b([xyzn]|dz|\d+)\b(?![:.])")
    return _at_one(operand, text, random, random.choice(forms).format)


def _other_value(text: str, random: Random) -> str:
    values = random.choice((_VALUES, _NUMBERS, _NAMES, _SIGNS))
    return _at_one(_VALUE, text, random, lambda _: random.choice(values))


def _repeated(text: str, random: Random) -> str:
    start = random.randrange(len(text) + 1)
    piece = text[start : start + random.choice((1, 2, 4, 8, 30))]
    return text[:start] + piece * random.choice((1, 2, 20, 120, 3000)) + text[start:]


def _without_a_line(text: str, random: Random) -> str:
    return _at_one(re.compile(r".+\n"), text, random, lambda _: "")


def _spliced(text: str, other: str, random: Random) -> str:
    """One top-level key of the other spec, in place of its own."""
    blocks = re.findall(r"^(\w+):(.*\n(?: .*\n)*)", other, re.MULTILINE)
    key, value = random.choice(blocks)
    return re.sub(rf"^{key}:.*\n(?: .*\n)*", "", text, flags=re.MULTILINE) + f"{key}:{value}"


def mutated(text: str, seeds: Sequence[str], random: Random) -> str:
    def donor() -> str:
        return random.choice(seeds) if random.random() < 0.8 else random_spec(random, "fuzz", 1)

    mutations: dict[Mutation, float] = {
        _like_word: 5,
        _wrapped: 5,
        _other_value: 3,
        _extra_sign: 1,
        _repeated: 1,
        _without_a_line: 1,
        lambda old, _: _spliced(old, donor(), random): 4,
        lambda old, _: f"{old}---\n{donor()}": 0.3,
        lambda *_: donor(): 1,
    }
    count = random.choice((1, 1, 1, 2, 3))
    for mutation in random.choices(list(mutations), list(mutations.values()), k=count):
        text = mutation(text, random)
    return text
