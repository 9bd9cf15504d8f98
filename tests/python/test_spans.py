"""What `opmill test` allows a formula that declares no accuracy: all that rounding can do, and
little more."""

import math
from pathlib import Path

import numpy as np
import pytest

from codegen.catalog import load_catalog
from codegen.reference.evaluator import NoValue, Row
from codegen.reference.examples import example_rows
from codegen.reference.expectation import ANY_RESULT, Expectation

EPS = 2.0**-23


def expectation_of(formula):
    text = "name: a\nfamily: a\nopNum: 1\narity: 1\ndtypes: [f32]\ngradient: none\nformula: "
    catalog = load_catalog([Path("a.yaml")], read=lambda _: (text + formula).encode())
    return Expectation.of(catalog, catalog.ops[0].variants[0], in_pack=True)


def ranges(formula, *values):
    return expectation_of(formula).ranges(Row([values], len(values)))


def test_exact_steps_allow_one_result():
    third = float(np.float32(1) / np.float32(3))
    assert ranges("x / 3", 1.0) == [(third, third)]


def test_a_function_is_allowed_its_bound():
    [(low, high)] = ranges("exp(x)", 1.0)
    assert low < math.e < high
    assert high - low <= 3 * math.e * EPS


def test_a_branch_on_an_inexact_value_may_go_either_way_only_at_its_edge():
    assert ranges("5 if exp(x) < 1 else 7", -1.0, 2.0**-30, 1.0) == [(5, 5), (5, 7), (7, 7)]


def test_a_turn_between_the_ends_is_allowed_for():
    # One ULP of exp(20) is 32, so its sine may be anything.
    [(low, high)] = ranges("sin(exp(x))", 20.0)
    assert low <= -1 < 1 <= high


def test_a_pole_between_the_ends_allows_anything():
    assert ranges("1 / (exp(x) - 1)", 2.0**-30)[0] is ANY_RESULT


def test_an_example_beside_a_pole_is_not_contradicted():
    expectation = expectation_of("1 / (exp(x) - 1)\nexamples: [{x: 0, expect: .inf}]")
    assert [row.count for row, _ in example_rows(expectation)] == [1]


def test_errors_of_opposite_signs_add_up_in_a_sum():
    [(low, high)] = ranges("sum(x * (exp(abs(x)) - 2.7182817459106445))", 1.0, -1.0)
    assert low <= -4 * EPS < 4 * EPS <= high < 16 * EPS


@pytest.mark.parametrize("formula", ["sum(x - max(x))", "max(x) if n < 5 else 0"])
def test_an_empty_row_has_no_greatest_element(formula):
    with pytest.raises(NoValue):
        ranges(formula)


def test_a_choice_on_n_gives_an_empty_row_its_value():
    assert ranges("max(x) if n > 0 else 3") == [(3, 3)]
