"""Every rule finds a planted fault at its line, and passes a sound neighbour."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from audit_support import HERE, JAVA_HERE, SPEC_HERE, audit, java, spec, write

from codegen.audit import run as _  # noqa: F401 (it registers the rules)
from codegen.audit.findings import RULES
from codegen.audit.subjects import ClassSet


@dataclass
class Plant:
    rule: str
    faulty: list
    sound: list
    says: str


def planter(make, mark):
    def plant(rule, key, faulty, sound, says, beside=(), **common):
        """The two differ in one key."""
        marked = faulty if HERE in faulty else faulty + mark
        texts = [[*beside, make(**common | {key: value})] for value in (marked, sound)]
        return Plant(rule, *texts, says)

    return plant


in_spec, in_class = planter(spec, SPEC_HERE), planter(java, JAVA_HERE)

OTHER = [spec(name="other", opNum="2", names="{onnx: Exp}")]
SCALED = {"formula": "a * x"}
TWO_ARGS = {"formula": "x if x > a else b"}
PRODUCT = {"arity": "2", "formula": "x * y"}
UNTRAINED = {"gradient": "none"}

SPEC_PLANTS = [
    in_spec("parse-error", "formula", "2 * (x", "2 * (x)", "does not parse"),
    in_spec("parse-error", "formula", "2 * q", "2 * x", "unknown name 'q'"),
    in_spec("parse-error", "waive", "{overflow: ' '}", None, "needs its reason"),
    in_spec("name-taken", "name", "other", "trial", "0.yaml:1", OTHER),
    in_spec("name-taken", "aliases", "[{name: other}]", "[{name: third}]", "0.yaml:1", OTHER),
    in_spec("number-taken", "opNum", "2", "3", "0.yaml:3", OTHER),
    in_spec("number-retired", "opNum", "9", "900", "'Im2col'", family="transform_same"),
    in_spec("shadows-builtin", "name", "relu", "my_relu", "'relu'"),
    in_spec("shadows-builtin", "opNum", "23", "900", "'exp'", family="transform_strict"),
    in_spec(
        "alias-mismatch",
        "aliases",
        "[{family: reduce_same, opNum: 900}]",
        "[{family: transform_same, opNum: 900}]",
        "kind reduction",
    ),
    in_spec(
        "alias-mismatch",
        "aliases",
        "[{family: scalar_bool, opNum: 900}]",
        "[{family: scalar, opNum: 900}]",
        "output bool",
        **PRODUCT,
    ),
    in_spec(
        "alias-mismatch",
        "aliases",
        "[{family: scalar, opNum: 900, call: 'trial(x, x)'}]",
        "[{family: scalar, opNum: 900, call: 'trial(y, x)'}]",
        "with arity 1",
        **PRODUCT,
    ),
    Plant(
        "family-mismatch",
        [spec(family="pairwise", opNum="900" + SPEC_HERE)],
        [spec(family="pairwise", opNum="900", **PRODUCT)],
        "with arity 2",
    ),
    in_spec(
        "argument-unused",
        "extraArgs",
        "\n  - {name: a}\n  - {name: b}",
        "[{name: a}]",
        "'b'",
        formula="|\n  unused = 1\n  a * x",
    ),
    in_spec(
        "slot-clash",
        "extraArgs",
        "\n  - {name: a, slot: 1}\n  - {name: b}",
        "[{name: a, slot: 2}, {name: b}]",
        "slot 1 is taken by 'a'",
        **TWO_ARGS,
    ),
    in_spec(
        "default-out-of-range",
        "extraArgs",
        "[{name: a, default: 2, max: 1}]",
        "[{name: a, default: 1, max: 1}]",
        "2 is not from -inf to 1",
        **SCALED,
    ),
    in_spec(
        "gradient-wrong",
        "gradient",
        "\n  x: dz * y\n  y: dz * y",
        "{x: dz * y, y: dz * x}",
        "dy is numerically",
        **PRODUCT,
    ),
    in_spec("gradient-wrong", "gradient", "{x: z}", "{x: dz * z}", "dx", formula="exp(x)"),
    # The neighbour cancels in floats, and is right as mathematics.
    in_spec(
        "gradient-wrong",
        "gradient",
        "{x: dz * (1 - z)}",
        "{x: dz * (1 - z * z)}",
        "dx",
        formula="tanh(x)",
    ),
    in_spec(
        "gradient-wrong",
        "gradient",
        "{x: dz if x < 50 else 0}",
        "{x: dz}",
        "x = 80.0",
        formula="x + 1",
    ),
    in_spec("gradient-wrong", "gradient", "{x: dz}", "{x: dz / n}", "dx[0]", formula="mean(x)"),
    in_spec("gradient-zero", "gradient", "zero", "auto", "numerically"),
    Plant(
        "gradient-zero",
        [spec(formula="x - floor(x)", gradient="zero" + SPEC_HERE)],
        [spec(formula="floor(x)", gradient="zero")],
        "numerically",
    ),
    in_spec("gradient-missing", "gradient", "none", "auto", "numerically"),
    in_spec("gradient-input-missing", "gradient", "{x: dz * y}", "auto", "'y'", **PRODUCT),
    in_spec(
        "reference-mismatch",
        "formula",
        "expm1(-x)",
        "expm1(x)",
        "and the reference",
        reference="exp(x) - 1",
    ),
    in_spec(
        "reference-mismatch",
        "formula",
        "x >> 2",
        "x >> 1",
        "i32",
        dtypes="[i32]",
        reference="x // 2",
        gradient="zero",
    ),
    in_spec("accuracy-bound", "formula", "exp(x) - 1", "expm1(x)", "2 ULP", accuracy="{ulp: 2}"),
    Plant(
        "accuracy-bound",
        [spec(formula="exp(x * 0.3)" + SPEC_HERE, accuracy="{ulp: 2}")],
        [spec(formula="exp(x * 0.3)", accuracy="{ulp: 200}")],
        "ULP off",
    ),
    Plant(
        "accuracy-bound",
        [spec(dtypes="[f64]", formula="x * 0.1 - x * 0.09" + SPEC_HERE, accuracy="{ulp: 2}")],
        [spec(dtypes="[f64]", formula="x * 0.01", accuracy="{ulp: 2}")],
        "f64",
    ),
    # A constant that is good enough for f32.
    Plant(
        "reference-mismatch",
        [spec(dtypes="[float]", formula="x * 0.318309886" + SPEC_HERE, reference="x / pi")],
        [spec(dtypes="[f32]", formula="x * 0.318309886", reference="x / pi")],
        "f64",
    ),
    in_spec("overflow", "formula", "(x + y) / 2", "x / 2 + y / 2", "`x + y` overflows", arity="2"),
    in_spec(
        "overflow",
        "formula",
        f"|\n  big = exp(x){SPEC_HERE}\n  log1p(big)",
        "maximum(x, 0) + log1p(exp(-abs(x)))",
        "`exp(x)` overflows",
    ),
    in_spec(
        "overflow",
        "formula",
        "mean(x * 4) / 4",
        "mean(x)",
        "overflows",
    ),
    in_spec(
        "underflow",
        "formula",
        "sqrt(minimum(x * x, 1))",
        "minimum(abs(x), 1)",
        "`x * x` underflows",
    ),
    in_spec("cancellation", "formula", "log(1 + x)", "log1p(x)", "`log(1 + x)` loses the bits"),
    # The neighbour loses bits too, but no more than its inputs' own rounding would.
    in_spec("cancellation", "formula", "1 - cos(x)", "x / 3 - 1", "`1 - cos(x)` loses"),
    # The neighbour is not held to the bound of the op that it calls.
    in_spec("cancellation", "formula", "sigmoid(x) - 0.5", "sigmoid(x * 0.3)", "loses the bits"),
    in_spec("foreign-unknown", "names", "{onnx: IsNan}", "{onnx: IsNaN}", "did you mean 'IsNaN'"),
    in_spec(
        "foreign-unknown",
        "names",
        "\n  onnx: Neg\n  tensorflow: HardTanh",
        "{tensorflow: Neg}",
        "TensorFlow",
    ),
    in_spec("foreign-taken", "names", "{onnx: Exp}", "{tensorflow: Exp}", "by 'other'", OTHER),
    in_spec(
        "foreign-kind", "names", "{onnx: Sum}", "{tensorflow: Sum}", "'ReduceSum'", formula="sum(x)"
    ),
    in_spec(
        "foreign-kind", "names", "{tensorflow: Softmax}", "{tensorflow: Tanh}", "along an axis"
    ),
    in_spec("foreign-kind", "names", "{onnx: Transpose}", "{onnx: Identity}", "neither"),
    in_spec("foreign-kind", "names", "{onnx: Bernoulli}", "{onnx: Sum}", "is random"),
    in_spec("foreign-arity", "names", "{onnx: Not}", "{onnx: Mul}", "arity 1", **PRODUCT),
    in_spec(
        "waiver-invalid",
        "waive",
        "{gradient-missing: untrained, overflows: no}",
        "{gradient-missing: untrained}",
        "did you mean 'overflow'",
        **UNTRAINED,
    ),
    in_spec("waiver-invalid", "waive", "{name-taken: mine}", None, "cannot be waived"),
    Plant(
        "waiver-unused",
        [spec(waive="{gradient-missing: untrained}" + SPEC_HERE)],
        [spec(waive="{gradient-missing: untrained}", **UNTRAINED)],
        "remove the waiver",
    ),
]

NAMELESS = {"onnxName": "throw new NoOpNameFoundException();", "tensorflowName": None}
CUSTOM = {"base": "DynamicCustomOp", "opNum": None, **NAMELESS}
STRANGER = [java("Other", opName='"stranger"', **CUSTOM)]
AXPY = {
    "base": "BaseTransformSameOp",
    "opNum": "10",
    "opName": '"axpy"',
    "doDiff": "Arrays.asList(grad.get(0).mul(p), grad.get(0))",
    **NAMELESS,
}
SETS_P = "Trial(INDArray x, INDArray y, double p) { extraArgs = new Object[] {p}; }\n"
CLOSE = {
    "base": "BaseReduce3Op",
    "opNum": "4",
    "opName": '"equals_with_eps"',
    "doDiff": "Arrays.asList(f().zerosLike(larg()), f().zerosLike(rarg()))",
    **NAMELESS,
}
SETS_EPS = "Trial(double eps) { this.extraArgs = new Object[] {0.0, 0.0, eps}; }\n"
SUM = {"base": "BaseReduceSameOp", "opNum": "0", "opName": '"reduce_sum"'}

JAVA_PLANTS = [
    in_class("parse-error", "opNum", "return 23 +;", "23", "not valid Java"),
    in_class("unread", "opNum", "y == null ? 23 : 24", "20 + 3", "opNum is unread"),
    in_class("unread", "doDiff", "f().expBp(arg(), grad)", "List.of(grad.get(0))", "doDiff"),
    in_class("name-taken", "opName", '"stranger"', '"another"', "by Other", STRANGER, **CUSTOM),
    Plant(
        "number-taken",
        [java(), java("Other", opNum="23" + JAVA_HERE, opName=None, **NAMELESS)],
        [java(), java("Other", opNum="4", opName=None, **NAMELESS)],
        "transform_strict 23 is already taken by Trial",
    ),
    in_class("number-stale", "opNum", "24", "23", "selects 'log'"),
    in_class("family-mismatch", "base", "BaseTransformSameOp", "BaseTransformStrictOp", "strict"),
    Plant(
        "number-retired",
        [java(base="BaseTransformSameOp", opNum="9" + JAVA_HERE, opName='"new"', **NAMELESS)],
        [java(base="BaseTransformSameOp", opNum="6", opName='"cube"', **NAMELESS)],
        "'Im2col'",
    ),
    Plant(
        "name-mismatch",
        [java(opName='"raise"', opNum="23" + JAVA_HERE)],
        # ND4J's name for the op that is quick_gelu here, and ours for another.
        [java(opName='"gelu"', opNum="53", **NAMELESS)],
        "selects 'exp'",
    ),
    Plant("op-unknown", [java(opName='"new"', opNum="900" + JAVA_HERE)], [java()], "neither"),
    in_class(
        "argument-dropped",
        "members",
        SETS_EPS + "Trial(SameDiff graph, double eps) { this.eps = eps; }",
        SETS_EPS + "Trial(SameDiff graph, double eps) { this(eps); }",
        "'eps'",
        **CLOSE,
    ),
    in_class(
        "argument-dropped",
        "members",
        SETS_P + "Trial(Number k, long n) { this(x, y, 1.0); p = k.doubleValue(); }",
        SETS_P + "Trial(Number k, long n) { p = k.doubleValue(); pack(); }\n"
        "void pack() { setExtraArgs(new Object[] {p}); }",
        "'k'",
        **AXPY,
    ),
    Plant(
        "argument-unset",
        [java(**AXPY | {"base": "BaseTransformSameOp" + JAVA_HERE})],
        [java(members=SETS_P, **AXPY)],
        "extraArgs[0]",
    ),
    in_class(
        "argument-slot",
        "members",
        "Trial(double eps) { extraArgs = new Object[] {eps}; }",
        SETS_EPS,
        "reads slot 2",
        **CLOSE,
    ),
    in_class(
        "gradient-is-output",
        "doDiff",
        "Arrays.asList(outputVariables()[0])",
        "Arrays.asList(outputVariables()[0].mul(grad.get(0)))",
        "own output",
    ),
    in_class(
        "gradient-is-output",
        "doDiff",
        "SDVariable z = this.outputVariable(); return Collections.singletonList(z);",
        "SDVariable z = new ExpBp(grad).outputVariable(); return Collections.singletonList(z);",
        "own output",
    ),
    in_class("gradient-missing", "doDiff", "null", "List.of(grad.get(0))", "returns null"),
    Plant(
        "gradient-missing",
        [java(doDiff="throw new UnsupportedOperationException();" + JAVA_HERE)],
        [java(members=SETS_EPS, **CLOSE | {"doDiff": "throw new Unsupported();"})],
        "only throws",
    ),
    Plant(
        "gradient-zero",
        [java(doDiff="Arrays.asList(f().zerosLike(arg()))" + JAVA_HERE)],
        [java(members=SETS_EPS, **CLOSE)],
        "only zeros",
    ),
    in_class(
        "gradient-input-missing",
        "doDiff",
        "Arrays.asList(grad.get(0))",
        AXPY["doDiff"],
        "1 for 2 inputs",
        members=SETS_P,
        **AXPY,
    ),
    in_class("foreign-unknown", "tensorflowName", '"exp"', '"Exp"', "did you mean 'Exp'"),
    in_class(
        "foreign-taken",
        "onnxName",
        '"Exp"',
        "null",
        "by 'exp'",
        [java("First")],
        **CUSTOM | {"opName": '"other"'},
    ),
    in_class(
        "foreign-kind",
        "onnxName",
        '"Sum"',
        '"ReduceSum"',
        "elementwise",
        tensorflowName='"Sum"',
        **SUM,
    ),
    Plant(
        "foreign-arity",
        [java(opName=None, opNum="4", **NAMELESS | {"onnxName": '"CastLike"' + JAVA_HERE})],
        [java(opName=None, opNum="4", **NAMELESS | {"onnxName": '"Shrink"'})],
        "arity 2",
    ),
    in_class("foreign-other-op", "onnxName", '"Log"', '"Exp"', "is 'log'"),
    in_class("foreign-missing", "onnxName", NAMELESS["onnxName"], '"Exp"', "'Exp'"),
]


@pytest.mark.parametrize("plant", SPEC_PLANTS + JAVA_PLANTS, ids=lambda plant: plant.rule)
def test_a_rule_finds_its_fault_and_passes_the_neighbour(plant, tmp_path, capsys):
    paths = write(tmp_path / "faulty", plant.faulty)
    [line] = (k for k, text in enumerate(plant.faulty[-1].split("\n"), 1) if HERE in text)
    status, report = audit(capsys, "--fail-on", "note", tmp_path / "faulty")
    [found] = report["findings"]
    assert (found["rule"], found["file"], found["line"]) == (plant.rule, str(paths[-1]), line)
    assert plant.says in found["message"]
    assert status == 1

    write(tmp_path / "sound", plant.sound)
    status, report = audit(capsys, "--fail-on", "note", tmp_path / "sound")
    assert (status, report["findings"]) == (0, [])


def test_every_rule_has_a_plant_and_a_line_in_the_manual():
    for_classes = {name for name, rule in RULES.items() if ClassSet in rule.checks}
    for_specs = {name for name, rule in RULES.items() if set(rule.checks) - {ClassSet}}
    assert {plant.rule for plant in JAVA_PLANTS} == for_classes
    assert {plant.rule for plant in SPEC_PLANTS} == for_specs
    manual = (Path(__file__).parents[2] / "docs" / "audit.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \| (error|warning|note) \| (\w+) \|", manual, re.MULTILINE)
    subjects = {(True, True): "both", (True, False): "specs", (False, True): "Java"}
    assert set(rows) == {
        (name, rule.severity, subjects[name in for_specs, name in for_classes])
        for name, rule in RULES.items()
    }


def test_a_wrong_gradient_quotes_an_input_and_both_values(tmp_path, capsys):
    write(tmp_path, [spec(formula="sin(x)", gradient="{x: dz * sin(x)}")])
    [found] = audit(capsys, tmp_path)[1]["findings"]
    pattern = r"x = (\S+) and dz = (\S+), dx is numerically (\S+), but the rule gives (\S+);"
    x, dz, numerical, by_rule = map(float, re.search(pattern, found["message"]).groups())
    assert numerical == pytest.approx(dz * math.cos(x), rel=1e-5)
    assert by_rule == pytest.approx(dz * math.sin(x), rel=1e-5)
