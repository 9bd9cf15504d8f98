"""Specs as people save and type them, and what the generator makes of them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from codegen import cli
from codegen.catalog import load_catalog
from codegen.errors import ErrorLog
from codegen.lower.program import lower_ops
from codegen.reference.philox import philox4x32_10
from codegen.spec.files import find_files
from codegen.spec.library import Library
from codegen.spec.loader import load_specs
from codegen.spec.names import API_NAMES

ROOT = Path(__file__).parents[2]

CLEAN = """\
name: trial
family: trial
opNum: 10
arity: 2
inputs: [on, no]
dtypes: [f32]
extraArgs:
  - {name: eps, default: 0.00001, max: .inf}
formula: |
  gap = on - no
  gap * eps
gradient: none
"""

SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "byte-order mark": "\ufeff" + CLEAN,
    "no last newline": CLEAN.rstrip(),
    "markers and comments": f"# mine\n---\n\n{CLEAN}...\n",
    "a list of ops": "- " + CLEAN.replace("\n", "\n  "),
    "NumPy's dtype name": CLEAN.replace("[f32]", "Float32"),
    "an exponent": CLEAN.replace("0.00001", "1e-5"),
    "inf without its dot": CLEAN.replace(".inf", "inf"),
    "a leading zero": CLEAN.replace("10", "010"),
    "quoted numbers": CLEAN.replace("10", '"10"').replace("0.00001", "'0.00001'"),
    "no brackets": CLEAN.replace("[on, no]", "on, no").replace("[f32]", "f32, np.float32"),
    "a YAML 1.1 header": "%YAML 1.1\n---\n" + CLEAN,
    "blank optional keys": CLEAN + "doc:\nrequires:\nexamples:\n",
    "a merge key": CLEAN.replace("opNum: 10", "<<: {opNum: 10, arity: 3}"),
    "None": CLEAN.replace("none", "None"),
}


def listed(capsys, path, text):
    path.write_bytes(text.encode())
    assert cli.main(["list", "--json", str(path)]) == 0
    return json.loads(capsys.readouterr().out)["ops"]


def test_a_clean_spec_is_read_as_written(tmp_path, capsys):
    [op] = listed(capsys, tmp_path / "clean.yaml", CLEAN)
    assert [each["name"] for each in op["inputs"]] == ["on", "no"]
    assert op["extraArgs"] == [
        {"name": "eps", "type": "T", "slot": 0, "default": 1e-5, "max": "inf"}
    ]
    assert (op["opNum"], op["dtypes"], op["kind"]) == (10, ["f32"], "elementwise")


@pytest.mark.parametrize("way", SAVED)
def test_other_ways_of_saving_mean_the_same(tmp_path, capsys, way):
    assert SAVED[way] != CLEAN
    assert listed(capsys, tmp_path / "saved.yml", SAVED[way]) == listed(
        capsys, tmp_path / "clean.yaml", CLEAN
    )


def test_an_emoji_may_be_escaped_as_json_does(tmp_path):
    (tmp_path / "a.yaml").write_text(CLEAN + "doc: " + json.dumps("\U0001f600"))
    [spec] = load_specs([tmp_path / "a.yaml"], ErrorLog())
    assert spec.doc == "\U0001f600"


def test_a_gradient_is_shown_with_a_constant_past_every_float(tmp_path, capsys):
    text = CLEAN.replace("gap * eps", "gap * 10 ** 400").replace("none", "auto")
    (tmp_path / "a.yaml").write_text(text)
    assert cli.main(["show", str(tmp_path / "a.yaml")]) == 0
    assert "dz * inf" in capsys.readouterr().out


def test_a_shared_kernel_is_named_after_an_op_that_runs_it_forward():
    catalog = load_catalog(
        [ROOT / "specs/exponential/exp.yaml", ROOT / "specs/arithmetic/multiply.yaml"]
    )
    exp, multiply = (
        {kernel.symbol for program in programs for kernel in program.kernels}
        for programs in lower_ops(catalog.ops).values()
    )
    assert "opmk_multiply_f32_map" in exp & multiply


def test_the_json_schema_takes_every_built_in_spec_and_no_faulty_one(capsys):
    assert cli.main(["schema"]) == 0
    schema = json.loads(capsys.readouterr().out)
    Draft7Validator.check_schema(schema)
    validator, yaml = Draft7Validator(schema), YAML(typ="safe")
    for path in [*(ROOT / "specs").rglob("*.yaml"), *(ROOT / "tests/specs").glob("*.yaml")]:
        validator.validate(yaml.load(path))
    clean = yaml.load(CLEAN)
    assert validator.is_valid(clean)
    faults = [{"formla": "x"}, {"arity": 5}, {"dtypes": ["flaot"]}, {"gradient": "automatic"}]
    for fault in [*faults, {"name": "2fast"}, {"extraArgs": [{"name": "a", "default": "one"}]}]:
        assert not validator.is_valid(clean | fault), fault


def test_the_quick_index_of_built_in_ops_agrees_with_parsing_them():
    specs = load_specs(find_files([ROOT / "specs"]), ErrorLog())
    library = Library([ROOT / "specs"])
    rows = [(spec, row.identity) for spec in specs for row in spec.rows]
    assert library.files_by_name == {
        it.name: Path(spec.place.path).resolve() for spec, it in rows if it.name_place
    }
    for _, it in rows:
        assert not it.number_place or library.numbered(it.family, it.op_num).name == it.name


def test_two_runs_give_the_same_bytes(tmp_path):
    outputs = []
    for seed in ("1", "2"):
        folder = tmp_path / seed
        for stage in ("library", "vectors", "bench"):
            command = [
                sys.executable,
                "-m",
                "codegen.build",
                stage,
                "specs",
                "tests/specs",
                "--shards=2",
            ]
            command += ["--ops=oldlt,new_reduction,new_random", f"--first-output={folder}/ops.h"]
            subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
        outputs.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert b"opm_new_random_f32" in outputs[0]["ops.h"]
    assert outputs[0] == outputs[1]


def test_exit_statuses(tmp_path, capsys):
    (tmp_path / "bad.yaml").write_text("name: [\n")
    assert cli.main(["check", str(ROOT / "tests/specs")]) == 0
    assert cli.main(["check", str(tmp_path)]) == 1
    assert cli.main(["check", str(tmp_path / "missing")]) == 2
    assert cli.main(["show", "oldlz"]) == 2
    assert "did you mean 'oldlt'?" in capsys.readouterr().err


def test_no_op_can_take_a_name_of_the_c_api():
    headers = "".join(
        (ROOT / "include/opmill" / name).read_text() for name in ("core.h", "kernel.h")
    )
    assert set(re.findall(r"\bopm_(\w+?)(?:_grad)?\b", headers)) <= set(API_NAMES.split())


def test_the_evaluators_philox_gives_the_published_answers():
    ones = 0xFFFFFFFF
    assert philox4x32_10((0, 0, 0, 0), (0, 0)) == (0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8)
    assert philox4x32_10((ones,) * 4, (ones, ones)) == (
        0x408F276D,
        0x41C83B0E,
        0xA20BC7C6,
        0x6D5451FD,
    )
