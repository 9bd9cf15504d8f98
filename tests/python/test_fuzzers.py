"""A seeded slice of each fuzzer, and the formulas that they have found fault with."""

from collections import Counter
from random import Random

import pytest

from codegen.lower import rewrite
from tools.fuzz import formulas
from tools.fuzz.mutations import mutated
from tools.fuzz.specs import is_accepted, seed_texts

# Each is a dtype, an arity and a formula.
FOUND = [
    # A difference that spans two pieces of a formula.
    ("f64", 1, "ceil(x) + 0 * max(x)"),
    ("f32", 1, "0 if x != 0 else x"),
    # A reducer with no identity, which an empty row never comes to evaluate.
    ("i32", 1, "convert(sum(x - max(x)), T)"),
    ("i32", 1, "max(x) if n < 5 else sum(x) > 0"),
    # A step that makes much of a small error in the one before.
    ("f32", 1, "sin(exp(x)) + exp(x) % 3"),
    # A function whose bound is absolute near its zeros.
    ("f32", 1, "lgamma(-x)"),
    # A special case that passes its argument on.
    ("f32", 1, "fmod(x, inf) + x % inf + ieee_remainder(x, -inf)"),
]


def spec(number, dtype, arity, formula):
    keys = f"name: found{number}\nfamily: found\nopNum: {number}\narity: {arity}\n"
    return f"{keys}dtypes: [{dtype}]\ngradient: auto\nformula: {formula}\n"


def test_formulas_agree_with_the_evaluator():
    specs = [spec(100 + k, *each) for k, each in enumerate(FOUND)]
    specs += [formulas.accepted_spec(0, number) for number in range(20)]
    verdicts = list(formulas.verdicts(specs))
    assert [(each.failure, each.spec) for each in verdicts if each.failure] == []
    outcomes = [each.outcome for each in verdicts]
    assert len(outcomes) == len(specs)
    assert all(each.forward for each in outcomes[: len(FOUND)])
    assert any(each.backward for each in outcomes[len(FOUND) :])
    assert len({each.variant.kind for each in outcomes}) == 3


def test_a_fault_in_lowering_is_caught_with_its_spec(monkeypatch):
    sound = rewrite._select
    monkeypatch.setattr(rewrite, "_select", lambda test, a, b: sound(test, b, a))
    text = spec(1, "f32", 2, "exp(x) if exp(y) < 2 else x")
    [verdict] = formulas.verdicts([text])
    assert "wrong result" in verdict.failure
    assert verdict.spec == text


@pytest.mark.parametrize("seed", range(2))
def test_mutated_specs_are_accepted_or_refused_with_a_place(seed):
    random, seeds = Random(seed), seed_texts()
    texts = (mutated(random.choice(seeds), seeds, random) for _ in range(300))
    accepted = Counter(is_accepted(text.encode()) for text in texts)
    assert min(accepted[True], accepted[False]) > 30
