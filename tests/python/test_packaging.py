"""A small build, installed, and the ways that a C or C++ project takes it up."""

import shutil

import pytest
from running import ROOT, run, succeed

SMALL = ["-Dops=add,exp,sum", "-Ddtypes=f32", "-Dtargets=simd128", "-Dgradients=false"]
PROGRAM = """
#include <opmill/opmill.h>
#include <stdio.h>
int main(void) {
    float x[] = {1, 2, 4}, total = 0;
    double wide[] = {1};
    opm_tensor f64 = {wide, OPM_F64, 0, NULL, NULL}, f32 = {x, OPM_F32, 0, NULL, NULL};
    const opm_tensor *one[] = {&f32};
    opm_sum_f32(3, x, &total);
    printf("%g %s %d\\n", total, opm_target(), opm_op_by_name("tanh") != NULL);
    opm_exp(&f64, &f64);
    puts(opm_last_error());
    opm_exec_grad(opm_op_by_name("exp"), &f32, one, 1, NULL, one, NULL);
    puts(opm_last_error());
    return 0;
}
"""
PRINTED = """7 simd128 0
exp: it does not take f64; its dtypes are f32
exp: this build of opmill has no backward kernel for it
"""


def configure(folder, *options, **environment):
    words = ["meson", "setup", folder, "-Dtests=disabled", "-Dpython=disabled", *options]
    return run(ROOT, *words, **environment)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    assert not configure(folder / "build", *SMALL, f"--prefix={folder}", "--libdir=lib").returncode
    succeed(folder, "meson", "install", "-C", "build")
    return folder


@pytest.fixture
def consumer(tmp_path):
    (tmp_path / "main.c").write_text(PROGRAM)
    return tmp_path


def check(folder, program, *, shared, **environment):
    assert succeed(folder, program, **environment) == PRINTED
    assert ("libopmill.so.0" in succeed(folder, "readelf", "-d", program)) == shared


def flags(prefix, *options):
    words = ["pkg-config", "--cflags", "--libs", *options, "opmill"]
    return succeed(prefix, *words, PKG_CONFIG_PATH=str(prefix / "lib/pkgconfig")).split()


@pytest.mark.parametrize("shared", [True, False])
def test_pkg_config(prefix, consumer, shared):
    linking = flags(prefix) if shared else ["-static", *flags(prefix, "--static")]
    succeed(consumer, "cc", "-std=c11", "-pedantic", "-Wall", "-Werror", "main.c", *linking)
    check(consumer, "./a.out", shared=shared, LD_LIBRARY_PATH=str(prefix / "lib"))


@pytest.mark.skipif(not shutil.which("c++"), reason="no C++ compiler")
def test_the_header_is_cpp17(prefix, consumer):
    strict = ["-std=c++17", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    succeed(consumer, "c++", *strict, "-xc++", "main.c", *flags(prefix))
    check(consumer, "./a.out", shared=True, LD_LIBRARY_PATH=str(prefix / "lib"))


@pytest.mark.parametrize("target", ["opmill", "static"])
def test_cmake(prefix, consumer, target):
    (consumer / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(use C)\nfind_package(opmill 0.1 REQUIRED)\n"
        f"add_executable(use main.c)\ntarget_link_libraries(use opmill::{target})\n"
    )
    succeed(consumer, "cmake", "-GNinja", "-Bbuild", f"-DCMAKE_PREFIX_PATH={prefix}")
    succeed(consumer, "cmake", "--build", "build")
    check(consumer, "build/use", shared=target == "opmill")


def test_meson_subproject(consumer):
    (consumer / "subprojects").mkdir()
    (consumer / "subprojects/opmill").symlink_to(ROOT)
    (consumer / "meson.build").write_text(
        "project('use', 'c')\nopmill = dependency('opmill', fallback: 'opmill')\n"
        "executable('use', 'main.c', dependencies: opmill)\n"
    )
    options = [each.replace("-D", "-Dopmill:") for each in SMALL]
    succeed(consumer, "meson", "setup", "build", "--force-fallback-for=opmill", *options)
    for kind in "shared", "static":
        succeed(consumer, "meson", "configure", "build", f"-Dopmill:default_library={kind}")
        succeed(consumer, "ninja", "-C", "build", "use")
        check(consumer, "build/use", shared=kind == "shared")


def test_only_the_api_is_exported(prefix):
    names = succeed(prefix, "nm", "-D", "--defined-only", "-j", "lib/libopmill.so.0").split()
    assert "opm_add_f32" in names
    assert not {"opm_add_f64", "opm_tanh", "opm_exp_grad"} & set(names)
    assert [name for name in names if not name.startswith("opm_")] == []


def test_fast_math_is_refused(tmp_path):
    configured = configure(tmp_path, *SMALL, CFLAGS="-O3 -ffast-math")
    assert configured.returncode != 0
    assert "take -ffast-math, -Ofast and their parts out of CFLAGS" in configured.stdout


def test_native_and_contracting_flags_change_no_bits(prefix, tmp_path):
    assert not configure(tmp_path, *SMALL, CFLAGS="-O3 -march=native -ffp-contract=fast").returncode
    succeed(tmp_path, "ninja")
    plain = succeed(prefix, "bin/opmill-digest", LD_LIBRARY_PATH=str(prefix / "lib"))
    assert succeed(tmp_path, "programs/opmill-digest") == plain


def test_an_unknown_target_is_named(tmp_path):
    assert "no target is named 'altivec'" in configure(tmp_path, "-Dtargets=altivec").stdout
