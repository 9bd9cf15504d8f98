"""The registry as Python sees it: lookup, signatures, stubs, pickling and settings."""

import ast
import copy
import inspect
import pickle
import pydoc
import subprocess
import sys
from pathlib import Path

import numpy as np
import opmill
import pytest

NAMED = [op for op in opmill.ops() if op.owns_name]


def test_attributes():
    op = opmill.equals_with_eps
    assert (op.name, op.family, op.op_num) == ("equals_with_eps", "reduce3", 4)
    assert (op.kind, op.arity, op.random, op.gradient) == ("reduction", 2, False, "zero")
    assert op.extras == (("eps", 1e-5, None, 2, False, False),)
    assert "bf16" in op.dtypes and "bool" not in op.dtypes
    assert opmill.probablistic_merge.extras[0].bounds == (0, 1)
    assert (opmill.equals.onnx_name, op.onnx_name) == ("Equal", None)
    assert opmill.less.canonical is opmill.oldlt


def test_every_row_is_found_and_pickles_as_itself():
    for op in opmill.ops():
        assert not op.owns_name or opmill.op(op.name) is getattr(opmill, op.name) is op
        assert not op.owns_number or opmill.op(op.family, op.op_num) is op
        assert pickle.loads(pickle.dumps(op)) is copy.deepcopy(op) is op
        assert op.canonical.owns_name


def test_every_row_takes_its_signatures_defaults():
    """Whatever the values, a call that follows the signature is not the wrong type."""
    for op in opmill.ops():
        given = {name: each.default for name, each in inspect.signature(op).parameters.items()}
        given |= {each.name: 1 for each in op.extras if each.default is None}
        given |= {each.name: [1, 1] for each in op.inputs if each.default is None}
        given |= {name: None for name, value in given.items() if value is inspect.Parameter.empty}
        if "dtype" in given and "shape" not in given:
            given["dtype"] = "f32"
        if "shape" in given:
            given["shape"] = (2,)
        assert np.shape(op(**given)) == (() if op.kind == "reduction" else (2,)), op


def test_signatures_and_help():
    assert str(inspect.signature(opmill.equals)) == "(x, y, *, out=None)"
    wanted = "(x, y, eps=1e-05, *, axis=None, keepdims=False, out=None)"
    assert str(inspect.signature(opmill.equals_with_eps)) == wanted
    shown = pydoc.plain(pydoc.render_doc(opmill.probablistic_merge))
    assert "probablistic_merge(x, y, probability, *, rng=None, out=None)" in shown
    assert "y if uniform() < probability else x" in shown


def test_stubs_match_the_signatures():
    stubs = ast.parse(Path(opmill.__file__).with_name("_ops.pyi").read_text(encoding="utf-8"))
    classes = {each.name: each for each in stubs.body if isinstance(each, ast.ClassDef)}
    for op in NAMED:
        (call,) = classes[f"_op_{op.name}"].body
        parameters = inspect.signature(op).parameters.values()
        assert [each.arg for each in call.args.args[1:] + call.args.kwonlyargs] == [
            each.name for each in parameters
        ]
        optional = sum(each.default is not each.empty for each in parameters)
        assert len(call.args.defaults + call.args.kw_defaults) == optional
        assert ast.get_docstring(call, clean=False) == op.doc


def test_a_type_checker_sees_the_ops(tmp_path):
    pytest.importorskip("mypy")
    lines = [
        "import opmill",
        "opmill.equals_with_eps([1.0], 2, eps=0.1, axis=(0,)); opmill.less.name.upper()",
        "opmill.equals([1], [2], axis=0)",
        "opmill.eqauls",
    ]
    (tmp_path / "use.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--strict", "use.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    errors = [line for line in report.stdout.splitlines() if ": error:" in line]
    assert [line.split(":")[:2] for line in errors] == [["use.py", "3"], ["use.py", "4"]]


def test_targets_can_be_chosen():
    before = opmill.target()
    try:
        for name in opmill.targets():
            opmill.set_target(name)
            assert opmill.target() == name
        opmill.set_target(None)
        assert opmill.target() == opmill.targets()[0]
    finally:
        opmill.set_target(before)


def test_threads_can_be_chosen():
    before = opmill.threads()
    opmill.set_threads(1)
    assert opmill.threads() == 1
    opmill.set_threads(0)
    assert opmill.threads() == before


def test_the_library_and_headers_are_found():
    assert Path(opmill.get_library()).name.startswith("libopmill")
    assert {"opmill.h", "ops.h"} <= {path.name for path in Path(opmill.get_include()).glob("*/*")}


def test_importing_loads_no_optional_package():
    code = "import sys, opmill; opmill.equals([1], [1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).split()
    assert not {"torch", "dask", "ml_dtypes", "jinja2", "pydantic"} & set(loaded)
