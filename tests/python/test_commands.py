"""new, test, bench, build and generate. test_install.py follows their docs from a wheel."""

import json
import os
import pty
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import opmill
import pytest
from pages import blocks

from codegen import cli, home
from codegen.pack import toolchain

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples/own_ops"


def spec(formula, name="trial", number=1, gradient="auto", more=""):
    fixed = f"name: {name}\nfamily: own\nopNum: {number}\narity: 1\ndtypes: [f32]\n"
    return f"{fixed}formula: {formula}\ngradient: {gradient}\n{more}"


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs in an empty folder, and gives what was printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        found = cli.main(list(map(str, words)))
        printed = capsys.readouterr()
        assert found == status, printed
        return printed.out if "--json" in words else printed.out + printed.err

    return run


def launch(*words, **options):
    """In a process of its own, for the commands that fork or set the thread count."""
    command = [sys.executable, "-m", "_opmill_command", *words]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=300, **options)


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_new_takes_free_numbers_and_overwrites_nothing(command):
    Path("ops").mkdir()
    Path("ops/draft.yml").write_text("family: own\nopNum: 101\nformla: x\n")
    for name, kind in ("a", "elementwise"), ("b", "reduction"), ("true", "along_axis"):
        command("new", name, "ops", "--kind", kind)
    before = contents("ops")
    assert "already taken, at ops/a.yaml:1:7" in command("new", "ops/a.yml", status=2)
    assert "already exists" in command("new", "ops/draft.yml", status=2)
    assert "Python keyword" in command("new", "lambda", "ops", status=2)
    assert contents("ops") == before
    Path("ops/draft.yml").unlink()
    listed = json.loads(command("list", "ops", "--json"))["ops"]
    assert [(op["name"], op["opNum"], op["kind"]) for op in listed] == [
        ("a", 100, "elementwise"),
        ("b", 102, "reduction"),
        ("true", 103, "along_axis"),
    ]
    command("new", "beside_gelu", "--family", "transform_strict")
    assert "warning" not in command("check", "beside_gelu.yaml")


def test_check_gives_data_and_warns_of_shadowing(command):
    Path("a.yaml").write_text(spec("x", "relu") + "---\n" + spec("q", number=2))
    found = json.loads(command("check", "a.yaml", "--json", status=1))
    assert [(it["line"], it["column"]) for it in found["errors"]] == [(14, 10)]
    assert ["'relu' shadows" in it["message"] for it in found["warnings"]] == [True]


def test_only_a_terminal_gets_colour(tmp_path):
    (tmp_path / "a.yaml").write_text(spec("q"))
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    ours, theirs = pty.openpty()
    launch("check", tmp_path, stderr=theirs, env=environment)
    assert b"\x1b[1;31merror\x1b[0m" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    piped = launch("check", tmp_path, stderr=subprocess.STDOUT, env=environment)
    assert ": error: unknown name" in piped.stdout
    assert "\x1b" not in piped.stdout


def test_the_examples_and_the_reference_page_are_sound(command):
    assert command("check", EXAMPLES) == "10 ops in 10 files: no faults\n"
    for number, (language, text) in enumerate(blocks(ROOT / "docs/specs.md")):
        if language == "yaml":
            Path(f"{number}.yaml").write_text(text.replace("[float]", "[f32]"))
    for kind in "reduction", "along_axis", "random":
        command("new", f"new_{kind}", "--kind", kind)
        path = Path(f"new_{kind}.yaml")
        path.write_text(path.read_text().replace("[float]", "[f32]"))
    tested = launch("test", ".")
    assert tested.stdout.endswith("4 passed, 0 failed\n"), tested.stdout


def test_test_measures_errors_and_fails_what_is_wrong(tmp_path):
    documents = [
        # The nearest f32 to a third is a third of an ULP away, and no quotient is over a half.
        spec("x / 3", "third", 1, "none", "accuracy: {ulp: 1}\n"),
        spec("1 / (1 + exp(-x))", "cancels", 2, "{x: dz * z * (1 - z)}"),
        spec("x * exp(x)", "wrong_rule", 3, "{x: dz * (1.0001 + x) * exp(x)}"),
        spec("exp(x) - 1", "wrong_claim", 4, "none", "accuracy: {ulp: 2}\n"),
        spec("silu(x) * x", "composed", 5),
    ]
    (tmp_path / "a.yaml").write_text("---\n".join(documents))
    done = launch("test", tmp_path, "--json")
    report = json.loads(done.stdout)
    tests = {each["op"]: each for each in report["tests"]}
    assert (done.returncode, report["targets"]) == (1, opmill.targets())
    assert {name for name in tests if tests[name]["failure"]} == {"wrong_rule", "wrong_claim"}
    assert "backward: wrong result 1.0001" in tests["wrong_rule"]["failure"]
    assert tests["third"]["result"]["ulp"] == pytest.approx(1 / 3, abs=1e-4)
    assert tests["cancels"]["gradient"]["ulp"] > 1e6


def test_test_places_an_example_that_contradicts_the_formula(command):
    Path("a.yaml").write_text(spec("x + 1", more="examples: [{x: 1, expect: 3}]\n"))
    assert "a.yaml:8:27: error: the example expects 3" in command("test", "a.yaml", status=1)


def test_bench_times_each_target_and_numpy(tmp_path):
    (tmp_path / "a.yaml").write_text(spec("x - max(abs(x)) if x > 0.5 else 0", gradient="none"))
    [timing] = json.loads(launch("bench", tmp_path, "--size=2048", "--json").stdout)["timings"]
    assert list(timing["nanoseconds"]) == [*opmill.targets(), "numpy"]
    assert all(0 < each < float("inf") for each in timing["nanoseconds"].values())


def test_packs_are_compiled_with_the_flags_of_the_built_in_kernels():
    build = Path(opmill.get_include()).parents[2]
    checked = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        if "kernels_0.c" in entry["file"]:
            [target] = (it.partition("=")[2] for it in words if it.startswith("-DOPM_TARGET="))
            ours = {it for it in words if it.startswith(("-O", "-m", "-f", "-std", "-DOPM"))}
            trimming = {"-fno-asynchronous-unwind-tables", "-fno-unwind-tables"}
            trimming |= {"-Os"} if target == "simd128" else set()
            assert ours - set(toolchain.flags(target)) <= {"-fdiagnostics-color=always", *trimming}
            assert set(toolchain.flags(target)) <= set(words)
            checked.add(target)
    assert checked == set(toolchain.native_targets())


LOADER = r"""
#include <stdio.h>
#include <opmill/core.h>
#include "old.h"
int main(int count, char **paths) {
    const size_t before = opm_op_count();
    for (int k = 1; k < count; k++)
        puts(opm_load_pack(paths[k]) == OPM_OK ? "loaded" : opm_last_error());
    float x = 3;
    const opm_tensor t = {&x, OPM_F32, 0, NULL, NULL};
    const opm_op *op = opm_op_by_name("trial");
    opm_exec(op, (const opm_tensor *[]){&t}, 1, &t, NULL);
    printf("%g %zu %d %d %d %d\n", x, opm_op_count() - before, opm_op_at(before) == op,
           opm_op_by_num("mine.own", 1) == op, !opm_op_by_name("min.trial"),
           !opm_op_by_name("opmill.trial"));
    printf("%d %g\n", old_trial_f32(1, &x, &x) == OPM_ERROR_PACK, x);
}
"""


def test_packs_join_the_registry_unless_they_are_from_another_version(command, monkeypatch):
    Path("mine.yaml").write_text(spec("x * x", gradient="none"))
    build = ("build", "mine.yaml", "--targets=simd128", "-o", "out, put")
    command(*build)
    shutil.copy("out, put/libmine.so", "copy.so")
    with monkeypatch.context() as patch:
        patch.setattr("codegen.emit.registry.version", lambda: "0.0.1")
        cc_line = command(*build, "--name=old").splitlines()[1]
    Path("main.c").write_text(LOADER)
    subprocess.run(cc_line, shell=True, check=True)
    paths = ["out, put/libmine.so"] * 2 + ["./copy.so", "out, put/libold.so", opmill.get_library()]
    refusal = f"pack 'old' was built by opmill 0.0.1, but this is {home.version()}; build it again"
    assert subprocess.check_output(["./a.out", *paths], text=True).splitlines() == [
        "loaded",
        "loaded",
        "another pack named 'mine' is registered",
        refusal,
        f"'{opmill.get_library()}' is a library, but not a pack",
        "9 1 1 1 1 1",
        "1 9",
    ]
    assert opmill.load("out, put/libmine.so").trial(np.float32(4)) == 16
    with pytest.raises(ValueError, match=refusal):
        opmill.load("out, put/libold.so")


def test_output_never_costs_the_user_a_file(command, monkeypatch):
    Path("a.yaml").write_text(spec("x + 1"))
    generate = ("generate", "a.yaml", "-o", "out")
    Path("out").mkdir()
    Path("out/meson.build").write_text("mine")
    assert "meson.build; move that" in command(*generate, status=1)
    assert contents("out") == {Path("out/meson.build"): b"mine"}

    Path("out/meson.build").rename("out/notes.txt")
    command(*generate)
    assert list(Path("out/units").glob("*_avx2.c"))
    command(*generate, "--targets=simd128")
    assert not list(Path("out/units").glob("*_avx2.c"))

    Path("out/src/exec.c").write_text("edited")
    before = contents("out")
    assert before[Path("out/notes.txt")] == b"mine"
    assert "src/exec.c; move that" in command(*generate, status=1)
    monkeypatch.setenv("CC", "false")
    assert "the compiler failed" in command("build", "a.yaml", "-o", "out", status=1)
    Path("a.yaml").write_text(spec("x +"))
    assert "does not parse" in command(*generate, status=1)
    assert contents("out") == before


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["generate", "--ops=stpe"], 2, "no op is named 'stpe'; did you mean 'step'?"),
        (["generate", "--targets=avx3"], 2, "unknown target 'avx3'"),
        (["generate", "--dtypes=i8"], 2, "no op takes i8"),
        (["generate"], 1, "math.yaml:1:7: error: 'step' is reserved for opmill's own API"),
        (["build"], 2, "a pack cannot be named 'math'; give --name"),
    ],
)
def test_a_wrong_call_writes_nothing(command, words, status, cause):
    Path("math.yaml").write_text(spec("x", "step"))
    assert cause in command(*words, "math.yaml", "-o", "out", status=status)
    assert not Path("out").exists()


def test_a_tree_builds_as_a_meson_subproject(command):
    chosen = ("--ops=min_max_scale,add", "--dtypes=f32", f"--targets={opmill.target()}")
    command("generate", EXAMPLES, *chosen, "-o", "subprojects/opmill")
    header = Path("subprojects/opmill/include/opmill/ops.h").read_text()
    assert ["opm_add_f32" in header, "opm_add_f64" in header, "swiglu" in header] == [1, 0, 0]
    assert (
        "Permission is hereby granted"
        in Path("subprojects/opmill/include/simde/COPYING").read_text()
    )
    shutil.copy(ROOT / "examples/use_tree.c", ".")
    program = "executable('use_tree', 'use_tree.c', dependencies: dependency('opmill'))"
    Path("meson.build").write_text(f"project('user', 'c')\n{program}\n")
    subprocess.run(["meson", "setup", "build", "-Doptimization=0"], check=True)
    subprocess.run(["meson", "compile", "-C", "build"], check=True)
    assert subprocess.check_output("build/use_tree") == b"min_max_scale 0 1 0.25\n"
    other = os.environ | {"OPMILL_TARGET": "simd128" if opmill.targets()[1:] else "avx2"}
    refused = subprocess.run("build/use_tree", env=other, capture_output=True, text=True)
    assert refused.stderr.endswith(f"this CPU runs {opmill.target()}\n")


def test_the_reference_page_keeps_a_specs_text_as_text(command):
    doc = 'doc: "# <b>a</b> * [b](c) and `x * y`"\n'
    Path("a.yaml").write_text(spec("x * x", more=doc))
    lines = command("list", "a.yaml", "--markdown").splitlines()
    assert r"`trial(x)`. \# \<b\>a\</b\> \* \[b\](c) and `x * y`" in lines
    assert "    x * x" in lines


def test_a_flat_reduction_with_no_input_refuses_a_count_that_it_would_ignore(command):
    text = spec("sum(uniform())", gradient="none").replace("arity: 1", "arity: 0")
    Path("mine.yaml").write_text(text)
    built = command("build", "mine.yaml", "--targets=simd128", "-o", "out")
    [cc_line] = (line for line in built.splitlines() if "main.c" in line)
    Path("main.c").write_text(
        '#include "mine.h"\n'
        "int main(void) { float z = -1; opm_rng rng = {1, 0};\n"
        "return mine_trial_f32(5, &z, &rng) != OPM_ERROR_SHAPE || z != -1 || rng.offset; }\n"
    )
    subprocess.run(f"{cc_line} && ./a.out", shell=True, check=True)
