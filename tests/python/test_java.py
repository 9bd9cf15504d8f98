"""Reading Java classes, and importing them as specs."""

import json

import pytest
from audit_support import audit, java, run, write
from ruamel.yaml import YAML

from codegen.home import BUILTIN_RECORD
from codegen.java.ops import read_ops
from codegen.records import read_record

RECORD = read_record(BUILTIN_RECORD)
NAMELESS = {"onnxName": None, "tensorflowName": None}
ONE = "Trial(SameDiff graph, SDVariable x) {}\n"
TWO = "Trial(SameDiff graph, SDVariable x, SDVariable y) {}\n"
EAGER = "Trial(INDArray x, INDArray z) {}\nTrial(INDArray x, INDArray y, INDArray z) {}\n"


def read(tmp_path, *texts):
    ops, faults = read_ops(write(tmp_path, texts), RECORD)
    assert faults == []
    return ops[-1]


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("0x1F", 31),
        ("017", 15),
        ("0b11", 3),
        ("(int) 1_0L", 10),
        ("/* was 3 */ (FIRST + 2) * 2", 14),
        ("Trial.FIRST", 5),
        ("Numbers.LAST", 9),
        ("first()", 5),
        ("if (closed) throw new Closed(); return 4;", 4),
    ],
)
def test_constants_are_read(code, value, tmp_path):
    members = "static final int FIRST = 5; int first() { return FIRST; }"
    numbers = "class Holder {} interface Numbers { int LAST = 9; }"
    assert read(tmp_path, numbers, java(members=members, opNum=code)).op_num.value == value


@pytest.mark.parametrize(
    "code",
    [
        "changing",
        "Elsewhere.FIRST",
        "LOOP",
        "opNum()",
        "hashCode()",
        "FIRST / 2",
        "2147483647 + 1",
        "if (y == null) return 1; else return 2;",
        "int FIRST = next(); return FIRST;",
        "(" * 3000 + "1" + " + 1)" * 3000,
    ],
    ids=lambda code: code[:20],
)
def test_what_only_running_would_tell_is_unread(code, tmp_path):
    members = "static final int FIRST = 5, LOOP = LOOP + 1; int changing = 23;"
    number = read(tmp_path, java(members=members, opNum=code)).op_num
    assert number.value is None
    assert number.unread


@pytest.mark.parametrize(
    ("base", "members", "name", "op_num", "family"),
    [
        ("BaseTransformBoolOp", ONE + TWO + EAGER, "oldlt", 2, "pairwise_bool"),
        ("BaseTransformBoolOp", ONE + TWO + EAGER, "isnan", 2, "transform_bool"),
        ("BaseTransformBoolOp", ONE + TWO, "novel", 2, "pairwise_bool"),
        ("BaseTransformBoolOp", ONE + EAGER, "novel", 2, "transform_bool"),
        ("BaseTransformBoolOp", EAGER, "novel", 2, None),
        ("BaseTransformOp", TWO, "boolean_or", 57, "pairwise"),
        ("BaseTransformOp", ONE, "tanh", 15, "transform"),
        ("BaseTransformOp", ONE, "abs", 0, "transform_same"),
        ("BaseAccumulation", TWO, "dot", 3, "reduce3"),
        ("org.nd4j.linalg.api.ops.BaseScalarOp", ONE, "novel", 2, "scalar"),
        ("BaseScalarOp", "Type opType() { return Op.Type.REDUCE3; }", "novel", 2, "reduce3"),
        ("BaseScalarOp", "Type opType() { return chosen; }", "novel", 2, None),
        ("Unseen", ONE, "exp", 23, None),
    ],
)
def test_the_family(base, members, name, op_num, family, tmp_path):
    op = read(tmp_path, java(base=base, members=members, opName=f'"{name}"', opNum=str(op_num)))
    assert (op.family.value, bool(op.family.unread)) == (family, family is None)


def test_inheritance_follows_imports(tmp_path):
    def parent(package, base):
        text = java("Parent", base, header=f"package {package};", onnxName="opName()")
        return text.replace("public class", "public abstract class")

    parents = [parent("near", "BaseScalarOp"), parent("far", "BaseRandomOp")]
    for header, family in [
        ("", "scalar"),
        ("import far.*;", "scalar"),
        ("import far.Parent;", "random"),
    ]:
        body = 'String opName() { return "kid"; }'
        child = f"package near; {header} class Child extends Parent {{ {body} }}"
        op = read(tmp_path, *parents, child)
        assert (op.family.value, op.op_num.value) == (family, 23)
        assert op.foreign["onnx"].value == ("kid",)


def test_a_missing_superclass_makes_what_it_may_hold_unread(tmp_path):
    op = read(tmp_path, java(base="Unseen", opNum=None, doDiff=None))
    assert "Unseen" in op.op_num.unread
    assert "Unseen" in op.gradient.unread


def test_classes_that_extend_each_other_end(tmp_path):
    assert read(tmp_path, java("A", "B"), java("B", "A")).family.value is None


def test_a_subclass_that_changes_nothing_claims_nothing(tmp_path, capsys):
    write(tmp_path, [java(), "class Shorthand extends Trial {}"])
    status, report = audit(capsys, "--fail-on", "note", tmp_path)
    assert (status, report["ops"]) == (0, 2)


def imported(capsys, tmp_path, *texts):
    paths = write(tmp_path / "java", texts)
    status, _, err = run(capsys, "import", *paths, "-o", tmp_path / "out")
    files = sorted((tmp_path / "out").glob("*"))
    return status, {path.stem: YAML(typ="safe").load(path) for path in files}, err


def known(name, base, op_num, members=""):
    return java(base=base, opName=f'"{name}"', opNum=str(op_num), members=members, **NAMELESS)


def test_known_ops_import_whole(tmp_path, capsys):
    status, specs, _ = imported(
        capsys,
        tmp_path,
        known("equals", "BaseDynamicTransformOp", -1),
        known("equals_with_eps", "BaseReduce3Op", 4),
        known("oldlt", "BaseTransformBoolOp", 2, TWO),
        known("boolean_or", "BaseTransformOp", 57, TWO),
        known("probablistic_merge", "BaseRandomOp", 3),
        known("distribution_gaussian", "BaseRandomOp", 6),
        known("var", "BaseReduceOp", 0, "Type opType() { return Type.VARIANCE; }"),
    )
    assert {name: (keys["family"], keys["opNum"]) for name, keys in specs.items()} == {
        "equals": ("pairwise_bool", 0),
        "equals_with_eps": ("reduce3", 4),
        "oldlt": ("pairwise_bool", 2),
        "boolean_or": ("pairwise", 57),
        "probablistic_merge": ("random", 3),
        "distribution_gaussian": ("random", 6),
        "var": ("summary_stats", 0),
    }
    assert specs["oldlt"]["formula"] == "x < y"
    assert specs["equals_with_eps"]["extraArgs"][0]["slot"] == 2
    assert specs["var"]["extraArgs"][0]["default"] == 1
    assert (status, run(capsys, "check", tmp_path / "out")[0]) == (0, 0)


def test_a_stale_number_and_a_misleading_name_are_corrected_aloud(tmp_path, capsys):
    _, specs, err = imported(capsys, tmp_path, known("gelu", "BaseTransformStrictOp", 7))
    assert (specs["quick_gelu"]["opNum"], specs["quick_gelu"]["names"]) == (53, {"nd4j": "gelu"})
    assert "transform_strict 7" in err
    assert "'gelu' cannot be" in err


def test_an_unknown_op_leaves_its_formula_to_fill_in(tmp_path, capsys):
    sets = "Trial(double rate) { extraArgs = new Object[] {0.0, rate}; }"
    _, specs, _ = imported(capsys, tmp_path, known("novel", "BaseTransformSameOp", 900, TWO + sets))
    assert specs["novel"] == {
        "name": "novel",
        "family": "pairwise",
        "opNum": 900,
        "arity": 2,
        "dtypes": "TODO",
        "extraArgs": [{"name": "rate", "slot": 1}],
        "formula": "TODO",
        "gradient": "TODO",
    }
    path = tmp_path / "out" / "novel.yaml"
    assert run(capsys, "check", path)[0] == 1
    text = path.read_text()
    for key, value in [("dtypes", "float"), ("formula", "rate * x + y"), ("gradient", "auto")]:
        text = text.replace(f"{key}: TODO", f"{key}: {value}")
    path.write_text(text)
    assert run(capsys, "check", path)[0] == 0


@pytest.mark.parametrize("name", ["../../up", "a\nformula: x", "1e5", "*a: [#", "null", "\0\u2028"])
def test_a_class_s_text_stays_text(name, tmp_path, capsys):
    _, specs, _ = imported(capsys, tmp_path, java(opName=json.dumps(name), opNum="900"))
    [keys] = specs.values()
    assert keys.get("names", {}).get("nd4j", keys["name"]) == name
    assert keys["formula"] == "TODO"
    assert len(list(tmp_path.rglob("*.yaml"))) == 1


def test_import_writes_all_or_nothing_and_never_overwrites(tmp_path, capsys):
    log = known("log", "BaseTransformStrictOp", 24)
    assert imported(capsys, tmp_path, log, "class Open {")[:2] == (1, {})
    assert imported(capsys, tmp_path, log, log)[:2] == (2, {})
    assert imported(capsys, tmp_path, "class Plain {}")[:2] == (2, {})
    assert [imported(capsys, tmp_path, java())[0] for _ in range(2)] == [0, 0]
    (tmp_path / "out" / "exp.yaml").write_text("mine: 1\n")
    assert imported(capsys, tmp_path, log, java())[:2] == (2, {"exp": {"mine": 1}})


def test_import_finds_superclasses_in_a_tree(tmp_path, capsys):
    _, child = write(
        tmp_path, [java(), "class Kid extends Trial { String onnxName() { return null; } }"]
    )
    assert run(capsys, "import", child, "--tree", tmp_path, "-o", tmp_path / "out")[0] == 0
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["exp.yaml"]
