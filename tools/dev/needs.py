"""Gets what the machine lacks, and says so."""

import os
import shutil
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import tomllib

from .shell import ROOT, VENV, Stop, attempt, find, python, run, say, works

_UNMET = """
import sys
from importlib.metadata import version
from pip._vendor.packaging.requirements import Requirement
for text in sys.argv[1:]:
    wanted = Requirement(text)
    if wanted.marker is None or wanted.marker.evaluate():
        assert wanted.specifier.contains(version(wanted.name), prereleases=True)
"""


def _as_root(*words: str) -> None:
    run(
        *(["sudo"] if os.geteuid() != 0 else []),
        *words,
        quiet=True,
        env={"DEBIAN_FRONTEND": "noninteractive"},
    )


@cache
def _refresh_package_lists() -> None:
    _as_root("apt-get", "update")


def debian_packages(*names: str, purpose: str) -> None:
    if not find("apt-get"):
        raise Stop(f"install {purpose} and try again; Debian's packages are {' '.join(names)}")
    say(f"installing {purpose} with apt-get: {' '.join(names)}")
    for architecture in {name.partition(":")[2] for name in names} - {""}:
        _as_root("dpkg", "--add-architecture", architecture)
        _refresh_package_lists.cache_clear()
    _refresh_package_lists()
    _as_root("apt-get", "install", "--yes", "--no-install-recommends", *names)


def python_packages(*groups: str) -> None:
    """The generator's packages, Meson and Ninja, and pyproject.toml's optional `groups`."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [
        *project["dependencies"],
        *(each for group in ("build", *groups) for each in project["optional-dependencies"][group]),
    ]
    if works(python(), "-c", _UNMET, *wanted):
        return
    if python() == sys.executable and not (VENV / "bin" / "pip").exists():
        say("creating .venv")
        if not works(sys.executable, "-m", "venv", VENV):
            debian_packages("python3-venv", purpose="Python's venv module")
            run(sys.executable, "-m", "venv", VENV)
    say(f"installing into .venv: {' '.join(wanted)}")
    run(python(), "-m", "pip", "install", "--quiet", *wanted)


def _has_header(*headers: str, flags: tuple[str, ...] = ()) -> bool:
    compiler = os.environ.get("CC", "cc").split()
    includes = (word for header in headers for word in ("-include", header))
    return works(
        *compiler,
        *os.environ.get("CPPFLAGS", "").split(),
        *flags,
        *includes,
        "-E",
        "-xc",
        os.devnull,
    )


def _has_wrap(name: str) -> bool:
    """Fetches it if need be."""
    build_file = ROOT / "subprojects" / name / "meson.build"
    if not build_file.exists():
        say(f"trying the Meson wrap of {name}")
        attempt(
            "meson", "subprojects", "download", name, env={"GIT_TERMINAL_PROMPT": "0"}, timeout=120
        )
    return build_file.exists()


def _c_library(name: str, header: str, debian_name: str) -> None:
    if not _has_header(header) and not _has_wrap(name):
        debian_packages(debian_name, purpose=name)


def cmocka_source() -> None:
    """For a cross build, which compiles its own. Where the wrap fails, Debian has the source."""
    folder = ROOT / "subprojects" / "cmocka"
    if _has_wrap("cmocka"):
        return
    if not find("dpkg-source"):
        debian_packages("dpkg-dev", purpose="the tool that unpacks cmocka's source")
    _refresh_package_lists()
    indexes = run(
        "apt-get",
        "indextargets",
        "--format",
        "$(REPO_URI) $(RELEASE) $(COMPONENT)",
        "Created-By: Packages",
        "Origin: Debian",
        quiet=True,
    )
    say("fetching cmocka's source package")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "lists").mkdir()
        (scratch / "sources.list").write_text(
            "".join({f"deb-src {line}\n" for line in indexes.splitlines()})
        )
        settings = {
            "Etc::SourceList": scratch / "sources.list",
            "Etc::SourceParts": "-",
            "State::Lists": scratch / "lists",
            "Cache": scratch,
        }
        apt = ["apt-get", *(f"-oDir::{key}={value}" for key, value in settings.items())]
        run(*apt, "update", quiet=True)
        run("env", "-C", scratch, *apt, "source", "cmocka", quiet=True)
        [source] = scratch.glob("cmocka-*/")
        shutil.copytree(source, folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "subprojects" / "packagefiles" / "cmocka" / "meson.build", folder)


def simde_folder() -> Path:
    """One that holds only SIMDe, as a cross compiler must not see this machine's other headers."""
    wrapped = ROOT / "subprojects" / "simde"
    if wrapped.exists():
        return wrapped
    folder = ROOT / "build" / "simde"
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "simde").exists():
        (folder / "simde").symlink_to("/usr/include/simde")
    return folder


def to_build(*groups: str) -> None:
    if not _has_header("stdio.h"):
        raise Stop("no working C compiler; install GCC or Clang, or name one in CC")
    python_packages(*groups)
    _c_library("simde", "simde/simde-common.h", "libsimde-dev")


def to_build_binding() -> None:
    folder = run(
        python(), "-c", "import sysconfig; print(sysconfig.get_path('include'))", quiet=True
    )
    if not _has_header("Python.h", flags=(f"-I{folder.strip()}",)):
        debian_packages("python3-dev", purpose="Python's headers")


def to_test() -> None:
    to_build("test")
    to_build_binding()
    _c_library("cmocka", "cmocka_pbc.h", "libcmocka-dev")
    missing = [name for name in ("pkg-config", "git") if not find(name)]
    if missing:
        debian_packages(*missing, purpose=" and ".join(missing))


def _clang_folder() -> Path:
    return Path(run("clang", "-print-resource-dir", quiet=True).strip())


def archer() -> Path:
    """It comes with libomp, in the folder that holds clang/VERSION."""
    return _clang_folder().parents[1] / "libarcher.so"


def to_sanitize() -> None:
    to_test()
    if not (
        find("clang")
        and any(_clang_folder().glob("lib/*/libclang_rt.fuzzer*"))
        and archer().exists()
        and any(archer().parents[1].glob("bin/llvm-symbolizer"))
    ):
        debian_packages(
            "clang", "libclang-rt-dev", "libomp-dev", "llvm", purpose="Clang and its sanitizers"
        )
