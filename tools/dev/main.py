"""The commands."""

import argparse
import os
from collections.abc import Callable, Sequence

from . import builds, coverage, cross, lint, needs, sanitize
from .builds import BUILD, FOUNDING_OPS
from .shell import ROOT, Stop, python, run, say

Options = argparse.Namespace
_TESTED = ("-Dtests=enabled", "-Dpython=enabled", "-Dwerror=true")


def _heading(text: str) -> None:
    print(f"\n=== {text} ===\n", flush=True)


def demo(_: Options) -> None:
    """show a spec, its kernel, its results and its speed on each target"""
    needs.to_build()
    folder = BUILD / "demo"
    builds.configure(folder, "-Dtests=disabled", "-Dpython=disabled", ops=FOUNDING_OPS)
    builds.compile_targets(folder, "examples/founding_ops", "bench/bench")
    spec = "specs/logic/boolean_or.yaml"
    _heading(f"A spec: {spec}")
    print((ROOT / spec).read_text(encoding="utf-8"), end="")
    _heading("The kernel generated from it for f32, compiled once per target")
    print(builds.opmill("show", "boolean_or", "--c", "f32"), end="")
    _heading("examples/founding_ops.c, on x = 0 1 2 3 4 5 and y = 0 4 2 0 4.00001 9")
    run(folder / "examples" / "founding_ops")
    _heading("Nanoseconds per element on each target, beside the plain C loop")
    run(folder / "bench" / "bench", "--dtype", "f32")


def _build_all(*options: str) -> None:
    builds.refresh_record()
    builds.refresh_reference()
    builds.configure(BUILD, *options)
    builds.compile_targets(BUILD)


def build(_: Options) -> None:
    """build the library, and the Python package, in build/"""
    needs.to_build()
    _build_all()


def test(options: Options) -> None:
    """build, and run the C and Python tests"""
    needs.to_test()
    if options.with_torch:
        needs.python_packages("torch")
    _build_all(*_TESTED)
    builds.run_c_tests(BUILD)
    huge = {"OPMILL_HUGE": "1"} if options.huge else {}
    run(python(), "-m", "pytest", "-q", "-nauto", "--dist=loadfile", *options.words, env=huge)


def run_lint(options: Options) -> None:
    """run the formatters and linters"""
    needs.to_test()
    needs.python_packages("lint")
    lint.lint(fix=options.fix)


def audit(options: Options) -> None:
    """audit the built-in specs; takes the options of `opmill audit`"""
    needs.python_packages()
    run(python(), "-m", "codegen", "audit", *options.words)


# Each benchmark but the scoreboard and `c`: its module, and whether it needs the peers.
_BENCHMARKS = {
    "every": ("bench.every_op", True),
    "own": ("bench.own_ops", True),
    "overheads": ("bench.overheads", False),
    "scaling": ("bench.scaling", False),
}


def bench(options: Options) -> None:
    """run the scoreboard, or some GROUPs; or bench c, every, own, overheads or scaling"""
    which = options.words[0] if options.words else ""
    module, needs_peers = _BENCHMARKS.get(which, ("bench.scoreboard", which != "c"))
    needs.to_build(*(["peers"] if needs_peers else []))
    options.words = options.words[which == "c" or which in _BENCHMARKS :]
    if which == "c":
        _build_all()
        builds.compile_targets(BUILD, "bench/bench")
        run(BUILD / "bench" / "bench", *options.words)
        return
    _run_on_package(module, options)


def _run_on_package(module: str, options: Options) -> None:
    needs.to_build_binding()
    _build_all("-Dpython=enabled")
    run(python(), "-m", module, *options.words, env={"PYTHONPATH": str(BUILD / "python")})


def sweep(options: Options) -> None:
    """measure each function's error on all 2^32 f32 inputs, and on dense samples of f64"""
    needs.to_build("test")
    _run_on_package("tools.sweep", options)


def run_cross(options: Options) -> None:
    """test another architecture under an emulator, and compare its bits with this machine's"""
    needs.to_test()
    cross.cross(options.platform, options.ops)


def _sanitized_ops(options: Options) -> Sequence[str]:
    return sanitize.SAMPLE_OPS if options.sample else options.ops


def run_sanitizers(options: Options) -> None:
    """run the C tests under ASan and UBSan, and the threaded paths under ThreadSanitizer"""
    needs.to_sanitize()
    sanitize.sanitize(_sanitized_ops(options), options.target)


def fuzz_tensors(options: Options) -> None:
    """call the C API with any descriptors, under ASan and UBSan, and check what it promises"""
    needs.to_sanitize()
    sanitize.fuzz_tensors(_sanitized_ops(options), options.target, options.seconds, options.seed)


def fuzz_specs(options: Options) -> None:
    """feed the loader damaged spec files; takes --seconds"""
    needs.python_packages("fuzz")
    run(python(), "-m", "tools.fuzz.specs", *options.words)


def fuzz_formulas(options: Options) -> None:
    """compile random formulas and compare them with the evaluator; takes --count and --seed"""
    needs.to_build("test", "fuzz")
    _run_on_package("tools.fuzz.formulas", options)


def run_coverage(options: Options) -> None:
    """measure the share of the lines in src/ and codegen/ that the tests run"""
    needs.to_test()
    if options.only != "codegen":
        coverage.measure_runtime()
    if options.only != "src":
        needs.python_packages("fuzz")
        if "OPMILL_BUILD" not in os.environ:
            _build_all(*_TESTED)
        coverage.measure_generator(options.words)


def _add_build_choices(command: argparse.ArgumentParser, *, sample: bool) -> None:
    which = command.add_mutually_exclusive_group()
    if sample:
        which.add_argument(
            "--every-op", dest="sample", action="store_false", help="not only a few of each kind"
        )
    else:
        which.add_argument("ops", nargs="*", default=[], help="build only these ops")
        which.add_argument("--sample", action="store_true", help="only a few ops of each kind")
    command.set_defaults(ops=[])
    command.add_argument("--target", default=sanitize.usual_target(), help="default: %(default)s")


def fit(options: Options) -> None:
    """fit the maths functions' coefficients again"""
    needs.python_packages("lint")
    run(python(), "-m", "tools.fit", *options.words)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./dev", description="Each command sets up what it needs."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(
        name: str,
        action: Callable[[Options], None],
        *,
        passes_on: bool = False,
        to: "argparse._SubParsersAction[argparse.ArgumentParser]" = commands,
    ) -> argparse.ArgumentParser:
        command = to.add_parser(name, help=action.__doc__, description=action.__doc__)
        command.set_defaults(action=action, passes_on=passes_on)
        return command

    add("demo", demo)
    add("build", build)
    tests = add("test", test, passes_on=True)
    tests.add_argument("--huge", action="store_true", help="also fill arrays of over 4 GB")
    tests.add_argument(
        "--with-torch",
        action="store_true",
        help="install PyTorch, whose tests are otherwise skipped",
    )
    add("lint", run_lint).add_argument(
        "--fix", action="store_true", help="reformat, and fix what ruff can"
    )
    add("audit", audit, passes_on=True)
    add("bench", bench, passes_on=True)
    emulated = add("cross", run_cross)
    emulated.add_argument("platform", choices=cross.PLATFORMS)
    emulated.add_argument("ops", nargs="*", help="build only these ops")
    _add_build_choices(add("sanitize", run_sanitizers), sample=False)
    fuzz = commands.add_parser("fuzz", help="run a fuzzer: tensors, specs or formulas")
    fuzzers = fuzz.add_subparsers(required=True, metavar="FUZZER")
    tensors = add("tensors", fuzz_tensors, to=fuzzers)
    tensors.add_argument("--seconds", type=int, default=60, help="default: %(default)s")
    tensors.add_argument("--seed", type=int, help="make the same calls each time")
    _add_build_choices(tensors, sample=True)
    add("specs", fuzz_specs, passes_on=True, to=fuzzers)
    add("formulas", fuzz_formulas, passes_on=True, to=fuzzers)
    add("coverage", run_coverage, passes_on=True).add_argument(
        "--only", choices=("src", "codegen"), help="measure only this one"
    )
    add("sweep", sweep, passes_on=True)
    add("fit", fit, passes_on=True)

    options, options_words = parser.parse_known_args()
    if options_words and not options.passes_on:
        parser.error(f"unrecognized arguments: {' '.join(options_words)}")
    options.words = options_words
    try:
        options.action(options)
    except Stop as stop:
        say(str(stop))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
