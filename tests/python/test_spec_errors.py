"""A bad spec gives its file, line and column, and the cause."""

import pytest

from codegen.catalog import load_catalog
from codegen.errors import SpecErrors
from codegen.lower.program import lower_ops

SOUND = {
    "name": "trial",
    "family": "trial",
    "opNum": "1",
    "arity": "2",
    "dtypes": "[f32]",
    "gradient": "auto",
    "formula": "x + y",
}


def spec(**changes):
    keys = SOUND | changes
    return "".join(f"{key}: {value}\n" for key, value in keys.items() if value is not None)


def faults(tmp_path, *texts):
    for number, text in enumerate(texts):
        data = text if isinstance(text, bytes) else text.encode()
        (tmp_path / f"{number}.yaml").write_bytes(data)
    with pytest.raises(SpecErrors) as raised:
        lower_ops(load_catalog([tmp_path]).ops)
    return raised.value.errors


# The formula is on line 7 from column 10, and an added key is on line 8.
CASES = [
    (spec(formla="x"), 8, 1, "unknown key 'formla'; did you mean 'formula'?"),
    (spec() + "opNum: 2\n", 8, 1, "'opNum' is given twice; first at"),
    (spec(gradient=None), 1, 1, "the key 'gradient' is missing"),
    (spec(formula=""), 7, 1, "'formula' has no value"),
    (spec(opNum="one"), 3, 8, "'opNum' must be a whole number"),
    (spec(arity="5"), 4, 8, "less than or equal to 4"),
    (spec(dtypes="[f32, flaot]"), 5, 15, "unknown dtype 'flaot'; did you mean 'float'?"),
    (spec(name="2fast"), 1, 7, "'2fast' is not a name"),
    (spec(name="lambda"), 1, 7, "is a Python keyword"),
    (spec(name="exec"), 1, 7, "is reserved for opmill's own API"),
    (spec(aliases="[{name: trial_f32}]"), 8, 18, "would both have a C function trial_f32"),
    (spec(inputs="[x, n]"), 8, 13, "'n' is reserved"),
    (spec(inputs="[x, double]"), 8, 13, "'double' is a keyword or reserved in C"),
    (spec(inputs="[x]"), 4, 8, "arity is 2, but 'inputs' names 1"),
    (spec(extraArgs="[{name: x}]"), 8, 13, "'x' already names an input"),
    (spec(extraArgs="[{name: a}, {name: b, slot: 0}]"), 8, 24, "slot 0 is taken by 'a'"),
    (spec(extraArgs="[{name: a, default: 2, max: 1}]"), 8, 13, "outside its range"),
    (spec(extraArgs="[{name: a, defualt: 2}]"), 8, 23, "did you mean 'default'?"),
    (
        spec(dtypes="[i8]", extraArgs="[{name: a, default: 0.5}]"),
        8,
        13,
        "i8 cannot hold the default",
    ),
    (spec(gradient="{q: dz}"), 6, 12, "there is no input 'q'"),
    (spec(gradient="{x: dz * w}"), 6, 20, "unknown name 'w'"),
    (spec(gradient="automatic"), 6, 11, "unknown gradient rule"),
    (spec(aliases="[{family: trial}]"), 8, 11, "both 'family' and 'opNum'"),
    (
        spec(aliases="[{family: trial, opNum: 1}]"),
        8,
        34,
        "opNum 1 of family 'trial' is already taken",
    ),
    (spec(examples="[{x: [1], y: [1, 2]}]"), 8, 12, "lists differ in length"),
    (spec(examples="[{x: [1], y: [one]}]"), 8, 24, "expected a number"),
    (spec(formula="x + yy"), 7, 14, "unknown name 'yy'; did you mean 'y'?"),
    (
        spec(formula="|\n  a = x\n\n  a + sqr(y)"),
        10,
        7,
        "unknown function 'sqr'; did you mean 'sqrt'?",
    ),
    (spec(formula="x +* y"), 7, 13, "does not parse"),
    (spec(formula="x ^ 2"), 7, 10, "for a power write '**'"),
    (spec(dtypes="[i32]", formula="x^2 + y"), 7, 10, "for a power write '**'; for exclusive"),
    (spec(formula="2 ^ x"), 7, 10, "'^' is exclusive or, on integers"),
    (spec(formula="x > 0 ? x : y"), 7, 20, "write 'a if test else b'"),
    (spec(formula="x if x > 0 && y > 0 else y"), 7, 10, "write 'and', 'or' and 'not'"),
    (spec(formula="np.exp(x)"), 7, 10, "write 'exp' by itself"),
    (spec(formula="z = x + y"), 7, 10, "with no 'z =' or 'return'"),
    (spec(formula="|\n  \u03b4 = x\n  \u03b4 * \u03b4 + q"), 9, 11, "unknown name 'q'"),
    (spec(gradient="dz * 2"), 6, 11, "say which input"),
    (spec(doc="Huber: a loss"), 8, 11, "put it in quotes"),
    (spec(extraArgs="[{name: a, default: 0,5}]"), 8, 34, "with a point, not a comma"),
    (spec(opNum=None, op_num=1), 7, 1, "did you mean 'opNum'?"),
    (spec(doc=str([0] * 50_000)), 8, 6, "longer than 5000"),
    (spec(doc="x" * 2**20), 1, 1, "larger than 1048576 bytes"),
    ("%YAML 1.3\n---\n" + spec(), 1, 1, "remove the %YAML line"),
    (spec(formula="max(x, y)"), 7, 10, "the two-argument form is maximum(a, b)"),
    (spec(formula="x if y else 0"), 7, 15, "a condition must be a bool"),
    (spec(formula="x + convert(y, f64)"), 7, 10, "f32 and f64 do not mix"),
    (
        spec(formula="convert(x, i32)"),
        7,
        10,
        "the formula gives i32, but the output for f32 is f32",
    ),
    (spec(formula="trial(x, y)"), 7, 10, "'trial' calls itself"),
    (spec(formula="__import__('os').getcwd()"), 7, 10, "a formula holds only"),
    (spec(formula="x + (9 ** 999) ** 99"), 7, 14, "too large"),
    (spec(formula="x" + " + x" * 200), 7, 10, "nests more than 100 deep"),
    (spec(formula=" + ".join(["uniform()"] * 13)), 1, 1, "the formula is too large"),
    (spec(formula="{int: x}"), 7, 10, "no formula covers f32"),
    (spec(dtypes="[i32]", formula="x / y"), 7, 10, "use '//' or trunc_divide"),
    (spec(dtypes="[i32]", formula="1 + exp(x)"), 7, 14, "exp needs floats, not i32"),
    (spec(dtypes="[u8]", formula="x + 256"), 7, 10, "u8 cannot hold 256"),
    (spec(doc="[unclosed"), 9, 1, "not valid YAML"),
    (spec(doc="[" * 5000), 8, 22, "nest more than 16 deep"),
    (spec(doc="!!python/name:os.system"), 8, 6, "tags have no meaning"),
    (spec(doc="caf\xe9").encode("latin-1"), 8, 1, "not UTF-8"),
    (spec(doc="a\x01"), 8, 7, "U+0001"),
    (spec().replace("name: ", "name:\xa0"), 2, 7, "line 1 holds a no-break space"),
    (spec(doc=r'"\U00110000"'), 8, 7, "not valid YAML: chr()"),
    (spec(doc=r'"\UFFFFFFFF"'), 8, 7, "this is not valid YAML"),
    (spec(dtypes=r'"\ud800"'), 5, 9, "unknown dtype '\ufffd'"),
    ("# nothing\n", 1, 1, "holds no spec"),
    ("just text\n", 1, 1, "a spec must be a mapping"),
]


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"), CASES, ids=[case[3] for case in CASES]
)
def test_fault_is_placed_and_named(tmp_path, text, line, column, cause):
    [fault] = faults(tmp_path, text)
    assert cause in fault.message
    assert (fault.place.line, fault.place.column) == (line, column)


def test_message_shows_the_line(tmp_path):
    [fault] = faults(tmp_path, spec(formula="x + yy"))
    assert str(fault) == (
        f"{tmp_path / '0.yaml'}:7:14: error: unknown name 'yy'; did you mean 'y'?\n"
        "    formula: x + yy\n"
        "                 ^"
    )


def test_every_file_is_reported(tmp_path):
    found = faults(tmp_path, spec(opNum="x", arity="y"), spec(name="other", formula="q"))
    assert [fault.place.line for fault in found] == [3, 4, 7]


def test_a_fault_in_one_formula_hides_none_in_another(tmp_path):
    found = faults(tmp_path, spec(gradient="{q: dz}", formula="x +", requires="[x >]"))
    assert [fault.place.line for fault in found] == [6, 7, 8]


def test_every_type_fault_of_an_op_is_reported_once(tmp_path):
    lines = ["a = foo(x) + bar", "b = a * 2", "c = x if y else baz", "exp(b) + c + qux"]
    text = spec(dtypes="[float]", formula="\n  ".join(["|", *lines]), reference="x + quux")
    places = [(fault.place.line, fault.place.column) for fault in faults(tmp_path, text)]
    assert places == [(8, 7), (8, 16), (10, 12), (10, 19), (11, 16), (12, 16)]


def test_a_fault_in_one_dtype_hides_none_in_another(tmp_path):
    found = faults(tmp_path, spec(dtypes="[i8, f32]", formula="{int: x / y, float: x & y}"))
    assert [fault.place.column for fault in found] == [16, 30]


@pytest.mark.parametrize("broken", [{"arity": "one"}, {"formula": "x +"}, {"doc": "[unclosed"}])
def test_a_spec_that_does_not_load_is_not_unknown_to_its_callers(tmp_path, broken):
    caller = spec(name="caller", opNum="2", formula="trial(x, y) + missing(x)")
    own, callers = faults(tmp_path, spec(**broken), caller)
    assert own.place.path.endswith("0.yaml")
    assert callers.message.startswith("unknown function 'missing'")


def test_a_taken_name_gives_both_places(tmp_path):
    [fault] = faults(tmp_path, spec(), spec(opNum="2"))
    assert str(fault.place) == f"{tmp_path / '1.yaml'}:1:7"
    assert (
        fault.message
        == f"the name 'trial' is already taken, at {tmp_path / '0.yaml'}:1:7; rename one"
    )


def test_a_cycle_is_named(tmp_path):
    found = faults(
        tmp_path, spec(formula="other(x, y)"), spec(name="other", opNum="2", formula="trial(x, y)")
    )
    assert found[0].message == "ops call each other in a cycle: other -> trial -> other"


def test_anchors_cannot_blow_up(tmp_path):
    lines = ["k0: &k0 [0, 0, 0, 0, 0, 0, 0, 0, 0]"]
    lines += [f"k{k}: &k{k} [{', '.join([f'*k{k - 1}'] * 9)}]" for k in range(1, 12)]
    [fault] = faults(tmp_path, "\n".join(lines))
    assert "more than 200000 values" in fault.message


def test_an_example_that_contradicts_the_formula(tmp_path):
    from codegen.emit.vectors import vectors_file

    (tmp_path / "a.yaml").write_text(spec(examples="[{x: [1, 2], y: 2, expect: [3, 5]}]"))
    catalog = load_catalog([tmp_path])
    with pytest.raises(
        SpecErrors, match=r"8:38: error: the example expects 5 at index 1.* gives 4"
    ):
        vectors_file(catalog, catalog.ops, 0)


def test_an_example_may_be_for_a_dtype_that_the_build_leaves_out(tmp_path):
    from codegen.emit.vectors import vectors_file
    from codegen.selection import in_dtypes

    examples = "[{x: 1, y: 2, dtype: i8, expect: 3}]"
    (tmp_path / "a.yaml").write_text(spec(dtypes="[i8, f32]", gradient="none", examples=examples))
    catalog = load_catalog([tmp_path])
    text = vectors_file(catalog, in_dtypes(catalog.ops, ["f32"], ()), 0)
    assert "opm_trial_f32" in text
    assert "opm_trial_i8" not in text


def test_a_reduction_with_no_input_is_warned_of(tmp_path):
    (tmp_path / "a.yaml").write_text(spec(arity="0", formula="sum(uniform())"))
    [warning] = load_catalog([tmp_path]).warnings
    assert "no shape to reduce" in warning.message
