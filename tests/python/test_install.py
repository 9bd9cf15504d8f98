"""A wheel, an sdist and a git URL each install and work, away from the checkout.

The last two hold what is committed, not the working tree. pip needs its index.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pages import blocks, follow

ROOT = Path(__file__).resolve().parents[2]
FEW_OPS = "-Csetup-args=-Dops=equals,elu"

needs_git = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a git checkout")


def run(*command, cwd, check=True, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"} | variables
    done = subprocess.run(
        command,
        cwd=cwd,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    assert not check or done.returncode == 0, done.stdout
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", FEW_OPS, "-o", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def sdist(folder):
    run(sys.executable, "-m", "build", "--sdist", "-o", folder, ROOT, cwd=folder)
    return next(folder.glob("*.tar.gz"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}@{run('git', 'rev-parse', 'HEAD', cwd=ROOT).strip()}"


@pytest.mark.parametrize(
    "source", [wheel, pytest.param(sdist, marks=needs_git), pytest.param(git_url, marks=needs_git)]
)
def test_install(source, tmp_path):
    pytest.importorskip("build.env")
    programs = tmp_path / "venv" / "bin"
    python = programs / "python"
    run(sys.executable, "-m", "venv", programs.parent, cwd=tmp_path)
    run(python, "-m", "pip", "install", "--no-cache-dir", FEW_OPS, source(tmp_path), cwd=tmp_path)

    readme = dict(blocks(ROOT / "README.md"))
    assert run(python, "-c", readme["python"], cwd=tmp_path) == readme["text"]
    assert "x == y" in run(programs / "opmill", "show", "equals", cwd=tmp_path)

    where = "import opmill; print(opmill.get_include(), opmill.get_library(), sep='\\n')"
    include, library = run(python, "-c", where, cwd=tmp_path).splitlines()
    assert Path(library).is_relative_to(programs.parent.resolve())
    (tmp_path / "main.c").write_text(readme["c"])
    run("cc", "main.c", f"-I{include}", library, f"-Wl,-rpath,{Path(library).parent}", cwd=tmp_path)
    assert run(tmp_path / "a.out", cwd=tmp_path) == "-0.316 0 2\n"

    if source is wheel:
        for page in ("tutorial.md", "own-ops.md"):
            follow(ROOT / "docs" / page, tmp_path / page, programs)


def test_a_missing_compiler_is_explained(tmp_path):
    meson = shutil.which("meson", path=Path(sys.executable).parent) or shutil.which("meson")
    if not meson:
        pytest.skip("needs Meson")
    said = run(meson, "setup", tmp_path, cwd=ROOT, check=False, CC="no-such-compiler")
    assert "opmill needs a C compiler: install build-essential" in said
