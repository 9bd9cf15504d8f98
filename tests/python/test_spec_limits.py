"""Up to each limit a spec works. Past it the refusal is placed, and takes little work or memory."""

import sys
import tracemalloc
from pathlib import Path

import pytest

from codegen.catalog import load_catalog
from codegen.errors import SpecErrors
from codegen.lower.program import lower_ops
from codegen.pack.tree import tree_files
from codegen.reference.evaluator import Row
from codegen.reference.expectation import Expectation
from codegen.reference.rounding import rounding_errors
from codegen.spec.library import builtin_library


def spec(*lines, dtypes="f32", gradient="none", number=0):
    keys = f"name: op{number}\nfamily: mine\nopNum: {number}\narity: 2\ndtypes: [{dtypes}]\n"
    return keys + "\n  ".join([f"gradient: {gradient}\nformula: |", *lines]) + "\n"


def load(*texts):
    files = {Path(f"{k}.yaml"): text.encode() for k, text in enumerate(texts)}
    return load_catalog(files, (), builtin_library(), read=files.get)


def calls_made_by(function):
    """A measure of work that the machine's load does not change."""
    count = 0

    def note(_frame, event, _arg):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        function()
    finally:
        sys.setprofile(None)
    return count


def chain(step, count, **keys):
    return spec("a = x", *[f"a = {step}"] * count, "a", **keys)


PAST_A_LIMIT = {
    "larger than 1048576 bytes": ["#" * 2**21],
    "nest more than 16 deep": ["[" * 100_000],
    "more than 5000 keys": ["".join(f"k{k}:\n" for k in range(100_000))],
    "with its anchors": [f"--- &a [{'0,' * 4000}]\n" + "--- *a\n" * 9000],
    "longer than 20000 characters": [spec("x" + " " * 20_000 + "+ y")],
    "nests more than 100 deep": [spec("-" * 19_000 + "x")],
    "chains more than 250 steps": [chain("a + y", 1500)],
    "in the gradient: the formula chains": [chain("sin(a)", 240, gradient="auto")],
    "in mish: the formula chains": [chain("mish(a)", 100)],
    "the formula is too large": [spec(*["a = op1(x, y)"] * 30, "a"), chain("x", 1000, number=1)],
    "too large, or too small": [chain("(9 ** 999) ** 1000", 800, dtypes="all")],
    "at most 10000 ops": ["--- 1\n" * 150_000],
}


@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_is_placed_and_small(cause):
    load(spec("mish(x)"))  # so that the built-in specs are not counted
    tracemalloc.start()
    try:
        with pytest.raises(SpecErrors) as raised:
            lower_ops(load(*PAST_A_LIMIT[cause]).ops)
        _, most_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 0 < len(raised.value.errors) <= 20
    for fault in raised.value.errors:
        assert cause in fault.message
        assert fault.place.path in ("0.yaml", "1.yaml")
    assert most_bytes < 32 << 20


def test_too_many_files_are_refused_unread():
    read = []

    def reader(path):
        read.append(path)
        return spec("x").encode()

    with pytest.raises(SpecErrors, match="at most 10000 ops"):
        load_catalog([Path(f"{k}.yaml") for k in range(10_001)], read=reader)
    assert set(read) == {Path("0.yaml")}


def test_ops_are_counted_across_files():
    with pytest.raises(SpecErrors, match=r"0\.yaml:1:1: error: at most 10000 ops"):
        load("[1, 2, 3]", *[""] * 9998)


def test_the_longest_chains_can_be_tested():
    catalog = load(chain("a + y", 249), chain("a * y + 1", 80, gradient="auto", number=1))
    adding, scaling = (op.variants[0] for op in catalog.ops)
    row = Row([[0.5], [1.0]], 1)
    assert Expectation.of(catalog, adding, in_pack=True).ranges(row) == [(249.5, 249.5)]
    # Whole numbers and halves this small never round.
    assert rounding_errors(scaling, row, [1.0]) == {0: [0], 1: [0]}


def test_ten_times_the_specs_take_ten_times_the_work():
    def work(count):
        texts = [spec(f"sum(elu(x) * {k}) + y", gradient="auto", number=k) for k in range(count)]
        return calls_made_by(lambda: tree_files(load(*texts).ops, ["simd128"]))

    work(1)  # fills the caches
    fixed = work(1)
    assert work(41) - fixed < 10.5 * (work(5) - fixed)
