"""The build, in a copy of the project that starts with only the five founding specs."""

import shutil

import pytest
from running import ROOT, run, succeed

FOUNDING = {"equals", "oldlt", "boolean_or", "equals_with_eps", "probablistic_merge"}

EXAMPLE_LINES = [
    "equals 1 0 1 0 0 0",
    "oldlt 0 1 0 0 1 1",
    "boolean_or 0 1 1 1 1 1",
    "equals_with_eps 3",
    # Seed 0 draws 0.91, 0.40, 0.77, 0.88, 0.67 and 0.74, against a probability of 0.75.
    "probablistic_merge 0 4 2 3 4.00001 9",
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project") / "opmill"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "build", "build-*", "dist"))
    for path in (folder / "specs").rglob("*.yaml"):
        if path.stem not in FOUNDING:
            path.unlink()
    succeed(folder, "meson", "setup", "build", "-Dtests=enabled", "-Dwerror=true")
    succeed(folder, "ninja", "-C", "build", "tests/c/test_vectors")
    return folder


def run_vectors(project):
    succeed(project, "ninja", "-C", "build", "tests/c/test_vectors")
    return run(project, "build/tests/c/test_vectors")


def test_a_program_outside_the_tree_builds_with_pkg_config(project, tmp_path):
    shutil.copy(ROOT / "examples/founding_ops.c", tmp_path)
    pc_folder = str(project / "build/meson-uninstalled")
    flags = succeed(
        tmp_path, "pkg-config", "--cflags", "--libs", "opmill", PKG_CONFIG_PATH=pc_folder
    )
    succeed(
        tmp_path,
        "cc",
        "-std=c11",
        "-Wall",
        "-Werror",
        "-pedantic",
        "founding_ops.c",
        *flags.split(),
    )
    printed = succeed(tmp_path, "./a.out", LD_LIBRARY_PATH=str(project / "build/src"))
    assert [" ".join(line.split()) for line in printed.splitlines()] == [
        line
        for way in ("flat calls", "tensor calls", "calls by number")
        for line in (way, *EXAMPLE_LINES)
    ]


@pytest.mark.parametrize(
    ("kernel", "right", "wrong"),
    [
        ("opmk_oldlt_f32_map", "v_less_f32(", "v_less_equal_f32("),
        ("opmk_oldlt_f32_map", "count = job->count;", "count = job->count - 1;"),
        (
            "opmk_equals_with_eps_f64_fold",
            "v_live(count - at, lanes)",
            "v_live(count - at - 1, lanes)",
        ),
        ("opmk_probablistic_merge_f32_map", ", live, lanes,", ", live - 1, lanes,"),
    ],
)
def test_a_broken_kernel_fails_the_generated_tests(project, kernel, right, wrong):
    [path] = (
        each
        for each in project.glob("build/generated/opmill/kernels_*.c")
        if kernel in each.read_text()
    )
    sound = path.read_text()
    before, marker, after = sound.partition(f"{kernel}_lanes")
    assert right in after
    try:
        path.write_text(before + marker + after.replace(right, wrong, 1))
        tested = run_vectors(project)
    finally:
        path.write_text(sound)
    assert tested.returncode != 0
    assert f"[  FAILED  ] {kernel[5:].rsplit('_', 2)[0]}" in tested.stdout


@pytest.mark.parametrize(
    ("formula", "right", "wrong"),
    [
        ("x * exp(x)", "dz * (1 + x) * exp(x)", "dz * (1.00001 + x) * exp(x)"),
        ("tanh(x)", "dz * (1 / cosh(x)) ** 2", "dz * (1 - z * z)"),  # wrong only in the tails
        (
            "x / sum(abs(x))",
            "(dz - copysign(1, x) * sum(dz * z)) / sum(abs(x))",
            "dz / sum(abs(x))",
        ),
    ],
)
def test_a_wrong_gradient_rule_fails_the_generated_tests(project, formula, right, wrong):
    path = project / "specs/planted.yaml"
    spec = "name: planted\nfamily: mine\nopNum: 0\narity: 1\ndtypes: [f32]\n"
    runs = []
    try:
        for rule in right, wrong:
            path.write_text(f"{spec}formula: {formula}\ngradient:\n  x: {rule}\n")
            runs.append(run_vectors(project))
    finally:
        path.unlink()
    assert runs[0].returncode == 0, runs[0].stdout[-4000:]
    assert "[  FAILED  ] planted" in runs[1].stdout
    assert "backward: wrong result" in runs[1].stdout


def test_a_bad_spec_stops_the_build_with_its_place(project):
    path = project / "specs/bad.yaml"
    path.write_text(
        (project / "specs/compare/oldlt.yaml").read_text().replace("arity: 2", "arty: 2")
    )
    try:
        built = run(project, "ninja", "-C", "build")
    finally:
        path.unlink()
    assert built.returncode != 0
    assert "bad.yaml:5:1: error: unknown key 'arty'; did you mean 'arity'?" in built.stdout
    assert "Traceback" not in built.stdout


def test_new_ops_of_each_kind_need_only_a_spec(project):
    assert run_vectors(project).returncode == 0
    (project / "specs/mine").mkdir()
    shutil.copy(ROOT / "tests/specs/language.yaml", project / "specs/mine")
    tested = run_vectors(project)
    assert tested.returncode == 0, tested.stdout[-4000:]
    for kind in ("elementwise", "reduction", "along_axis", "random"):
        assert f"[       OK ] new_{kind}" in tested.stdout


def test_editing_a_spec_recompiles_only_its_kernels(project):
    succeed(project, "ninja", "-C", "build")
    path = project / "specs/compare/oldlt.yaml"
    path.write_text(path.read_text().replace("formula: x < y", "formula: y > x"))
    compiled = [
        line
        for line in succeed(project, "ninja", "-C", "build").splitlines()
        if "Compiling" in line
    ]
    assert len({line.rpartition("kernels_")[2] for line in compiled if "kernels_" in line}) == 1
    assert not [line for line in compiled if "generated" not in line]
    assert "no work to do" in succeed(project, "ninja", "-C", "build")
