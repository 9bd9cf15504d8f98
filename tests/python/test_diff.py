"""`opmill diff`, and the record that it reads."""

import json

import pytest
from audit_support import audit, run, spec, write

from codegen.home import BUILTIN_RECORD

ARGS = "[{name: a, default: 1, min: 0}, {name: b, default: 2}]"
BEFORE = {
    "dtypes": "[f32, f64]",
    "extraArgs": ARGS,
    "formula": "a * x + b",
    "aliases": "[{name: spare}]",
    "names": "{onnx: Relu}",
}


def changes(capsys, old, new):
    status, out, _ = run(capsys, "diff", "--json", old, new)
    report = json.loads(out)
    return status, *([each["kind"] for each in report[key]] for key in ("breaking", "added"))


@pytest.mark.parametrize(
    ("change", "breaking", "added"),
    [
        ({"formula": "|\n  # The same.\n  (a*x) + b", "doc": "New."}, [], []),
        ({"formula": "{float: a * x + b}"}, [], []),
        ({"name": "spare", "aliases": "[{name: trial}]"}, [], []),
        ({"name": "renamed"}, ["removed"], ["added"]),
        ({"opNum": "2"}, ["renumbered"], ["added"]),
        ({"family": "moved"}, ["renumbered"], ["added"]),
        ({"aliases": None}, ["removed"], []),
        ({"aliases": "[{name: spare}, {family: other, opNum: 1}]"}, [], ["added"]),
        ({"aliases": "[{name: spare, defaults: {b: 3}}]"}, ["default-changed"], []),
        ({"dtypes": "[f32]"}, ["dtype-lost"], []),
        ({"dtypes": "[float]"}, [], ["dtype-gained"]),
        ({"output": "chosen"}, ["output-changed"], []),
        ({"inputs": "[u]", "formula": "a * u + b"}, ["inputs-changed", "formula-changed"], []),
        (
            {"extraArgs": "[{name: b, default: 2}, {name: a, default: 1, min: 0}]"},
            ["extra-args-reordered"],
            [],
        ),
        ({"extraArgs": ARGS[:-1] + ", {name: c, default: 0}]"}, ["extra-args-changed"], []),
        ({"extraArgs": ARGS.replace("2}", "2, slot: 5}")}, ["slot-changed"], []),
        ({"extraArgs": ARGS.replace("2}", "3}")}, ["default-changed"], []),
        ({"extraArgs": ARGS.replace("2}", "2.0}")}, [], []),
        ({"extraArgs": ARGS.replace(", default: 2", "")}, ["default-changed"], []),
        ({"extraArgs": ARGS.replace("2}", "2, type: float}")}, ["type-changed"], []),
        ({"extraArgs": ARGS.replace("min: 0", "min: 1")}, ["range-narrowed"], []),
        ({"extraArgs": ARGS.replace("min: 0", "min: -.inf")}, [], ["range-widened"]),
        ({"formula": "{f64: a * x - b, any: a * x + b}"}, ["formula-changed"], []),
        ({"requires": "[x > 0]"}, ["requirement-added"], []),
        ({"gradient": "none"}, ["gradient-changed"], []),
        ({"names": "{tensorflow: Relu}"}, ["foreign-name-lost"], ["foreign-name-gained"]),
    ],
)
def test_a_change_breaks_or_adds(change, breaking, added, tmp_path, capsys):
    old, new = write(tmp_path, [spec(**BEFORE), spec(**BEFORE | change)])
    expected = (int(bool(breaking)), breaking, added)
    assert changes(capsys, old, new) == expected
    for path in (old, new):
        run(capsys, "record", path, "-o", path.with_suffix(".json"))
    assert changes(capsys, old.with_suffix(".json"), new.with_suffix(".json")) == expected


def test_ops_that_come_go_and_swap(tmp_path, capsys):
    other = {"name": "other", "formula": "3 * x"}
    write(tmp_path / "one", [spec(gradient="none")])
    write(tmp_path / "two", [spec(), spec(opNum="2", **other)])
    write(tmp_path / "swapped", [spec(opNum="2"), spec(**other)])
    grown = (0, [], ["added", "added", "gradient-added"])
    assert changes(capsys, tmp_path / "one", tmp_path / "two") == grown
    assert changes(capsys, tmp_path / "two", tmp_path / "one")[1][:2] == ["removed", "removed"]
    assert run(capsys, "diff", tmp_path / "two", tmp_path / "swapped")[:2] == (
        1,
        "breaking:\n"
        "  other: trial 2 now selects 'trial'; the op is now at trial 1 [renumbered]\n"
        "  trial: trial 1 now selects 'other'; the op is now at trial 2 [renumbered]\n"
        "2 breaks, 0 additions\n",
    )


def test_a_number_retires_and_only_its_own_op_can_have_it_back(tmp_path, capsys):
    record = tmp_path / "registry.json"
    first, moved, usurper = write(
        tmp_path, [spec(), spec(opNum="2"), spec(name="new", formula="x")]
    )

    def retired_after(*paths):
        assert run(capsys, "record", *paths, "-o", record)[0] == 0
        return [(each["opNum"], each["name"]) for each in json.loads(record.read_text())["retired"]]

    def rules(*paths):
        return [each["rule"] for each in audit(capsys, *paths, "--record", record)[1]["findings"]]

    assert retired_after(first) == []
    assert rules(usurper) == ["number-retired"]
    assert retired_after(moved) == retired_after(moved) == [(1, "trial")]
    assert changes(capsys, record, usurper)[1].count("retired-reused") == 1
    assert retired_after(moved, usurper) == [(1, "trial")]
    assert rules(moved, usurper) == ["number-retired"]
    assert retired_after(first) == [(2, "trial")]
    assert rules(first) == []


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (None, "cannot read"),
        ("{", "not valid JSON"),
        ("[]", "no 'format'"),
        ('{"format": 2, "ops": []}', "has format 2"),
        ('{"format": 1, "ops": [{"name": "a"}]}', "ops.0.kind"),
    ],
)
def test_a_bad_record_is_a_wrong_call_and_is_not_replaced(text, says, tmp_path, capsys):
    [good] = write(tmp_path, [spec()])
    path = tmp_path / "bad.json"
    if text:
        path.write_text(text)
        assert run(capsys, "record", good, "-o", path)[0] == 2
        assert path.read_text() == text
    status, _, err = run(capsys, "diff", path, good)
    assert status == 2
    assert says in err


def test_specs_with_faults_are_not_a_break(tmp_path, capsys):
    status, _, err = run(capsys, "diff", *write(tmp_path, [spec(), spec(formula="q")]))
    assert status == 2
    assert "unknown name 'q'" in err


def test_the_committed_record_is_fresh(tmp_path, capsys):
    run(capsys, "record", "--previous", BUILTIN_RECORD, "-o", tmp_path / "fresh.json")
    assert (tmp_path / "fresh.json").read_text() == BUILTIN_RECORD.read_text()
