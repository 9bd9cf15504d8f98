"""Users' own ops: how soon a spec runs, and how fast, against peers and against a built-in."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from typing import Any

from ruamel.yaml import YAML

from .scoreboard import environment
from .scoreboard.case import Case, Data, Form
from .scoreboard.sizes import STANDARD

_ROOT = Path(__file__).resolve().parents[1]
_EXAMPLES = _ROOT / "examples" / "own_ops"
_PARTS = ("latency", "peers", "copies")
_RUNS = 5

_CALL = """if True:
    import sys, time, numpy, opmill
    start = time.perf_counter()
    mine = opmill.load(sys.argv[1])
    print(time.perf_counter() - start)
    mine.swiglu(numpy.float32([1]), 2)
"""


def _run(*words: str | Path, **variables: str) -> tuple[float, str]:
    """Python's seconds from start to exit, and what it printed."""
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *words],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return time.perf_counter() - start, done.stdout


def latency(scratch: Path) -> None:
    spec, command = _EXAMPLES / "swiglu.yaml", ("-m", "_opmill_command")
    # An installed package has its bytecode.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    runs = []
    for number in range(1 + _RUNS):
        variables = bytecode | {"OPMILL_CACHE": str(scratch / f"cache{number}")}
        runs.append(
            {
                "a new process loads it and calls it": _run("-c", _CALL, spec, **variables)[0],
                "a cached load": float(_run("-c", _CALL, spec, **variables)[1]),
                "opmill check": _run(*command, "check", spec, **variables)[0],
                "opmill test": _run(*command, "test", spec, **variables)[0],
            }
        )
    print(f"\nSeconds for {spec.name}, with four dtypes and a gradient; median of {_RUNS}")
    for what in runs[0]:
        print(f"  {what:38}{median(run[what] for run in runs[1:]):7.3f}")


def _case(name: str, size: str, operands: dict[str, Data], z: Data, forms: dict[str, str]) -> Case:
    """Each form is the formula as one would write it for that library."""
    names = ", ".join(operands)
    function = f"def f(z, {names}):\n    z.copy_({forms['torch']})"
    peers: dict[str, Any] = {
        "numpy": forms["numpy"],
        "torch": Form(f"f(z, {names})", f"{function}\nf = torch.compile(f, dynamic=False)"),
    }
    if "evaluate(" in forms["numexpr"]:
        peers["evaluate"] = Form(forms["numexpr"], "from numexpr import evaluate")
    else:
        peers["numexpr"] = forms["numexpr"]
    ours = f"mine.{name}({', '.join([names, *filter(None, [forms.get('keywords')])])}, out=z)"
    return Case(name, size, operands, {"z": z}, ours, peers, random=name == "salt_and_pepper")


def _elementwise(size: str) -> Iterator[Case]:
    shape = (STANDARD.lengths[size],)
    x, positive, angle = Data(shape), Data(shape, low=0.01, high=1), Data(shape, low=-1, high=1)
    wrong = "(x * (1 - 2 * y))"
    yield _case(
        "focal_loss",
        size,
        {"x": x, "y": Data(shape, low=0, high=2, levels=True)},
        x,
        {
            "numpy": f"w = {wrong}; e = np.exp(w); np.square(e / (1 + e)) * np.log1p(e)",
            "numexpr": f"log1p(exp({wrong})) / (1 + exp(-{wrong})) ** 2",
            "torch": f"torch.sigmoid({wrong}) ** 2 * F.softplus({wrong})",
        },
    )
    yield _case(
        "swiglu",
        size,
        {"x": x, "y": x},
        x,
        {
            "numpy": "x / (1 + np.exp(-x)) * y",
            "numexpr": "x / (1 + exp(-x)) * y",
            "torch": "F.silu(x) * y",
        },
    )
    yield _case(
        "snake",
        size,
        {"x": x},
        x,
        {
            "keywords": "alpha=2",
            "numpy": "x + np.sin(2 * x) ** 2 * 0.5",
            "numexpr": "x + sin(2 * x) ** 2 / 2",
            "torch": "x + torch.sin(2 * x) ** 2 * 0.5",
        },
    )
    yield _case(
        "quantize_i8",
        size,
        {"x": x},
        Data(shape, "i8"),
        {
            "keywords": "scale=0.03125, zero_point=3",
            "numpy": "(np.rint(x / 0.03125) + 3).clip(-128, 127).astype(np.int8)",
            "numexpr": "minimum(maximum(round(x * 32) + 3, -128), 127)",
            "torch": "(torch.round(x / 0.03125) + 3).clamp(-128, 127).to(torch.int8)",
        },
    )
    step = "x * (1 - 1e-3 * 1e-2) - 1e-3 * y / ({}sqrt(v) + 1e-8)"
    yield _case(
        "adam_step",
        size,
        {"x": x, "y": x, "v": positive},
        x,
        {
            "numpy": step.format("np."),
            "numexpr": "evaluate('x * a - b * y / (sqrt(v) + c)', dict(x=x, y=y, v=v, "
            "a=np.float32(1 - 1e-5), b=np.float32(1e-3), c=np.float32(1e-8)), out=z)",
            "torch": step.format("torch."),
        },
    )
    h = "{0}sin((v - x) / 2) ** 2 + {0}cos(x) * {0}cos(v) * {0}sin((w - y) / 2) ** 2"
    arc = "2 * {0}arcsin({0}sqrt(" + h + "))"
    yield _case(
        "haversine",
        size,
        dict.fromkeys("xyvw", angle),
        x,
        {
            "numpy": arc.format("np."),
            "numexpr": arc.format(""),
            "torch": arc.format("torch."),
        },
    )
    draw = "rng.random(x.shape, np.float32)"
    yield _case(
        "salt_and_pepper",
        size,
        {"x": positive},
        x,
        {
            "numpy": f"p = {draw}; np.where(p >= 0.1, x, p >= 0.05)",
            "numexpr": f"evaluate('where(p * 10 >= 1, x, where(p * 20 >= 1, 1, 0))', "
            f"dict(x=x, p={draw}), out=z)",
            "torch": "torch.where((p := torch.rand_like(x)) >= 0.1, x, (p >= 0.05).float())",
        },
    )


def _by_rows(size: str) -> Iterator[Case]:
    shape = STANDARD.squares[size]
    x, totals = Data(shape, low=0, high=4), Data(shape[:1])
    yield _case(
        "masked_mean",
        size,
        {"x": x, "y": Data(shape, "bool", 0, 2)},
        totals,
        {
            "keywords": "axis=1",
            "numpy": "(x * y).sum(1) / np.maximum(np.count_nonzero(y, 1), 1)",
            "numexpr": "evaluate('where(y, x, 0)', dict(x=x, y=y)).sum(1) "
            "/ np.maximum(y.sum(1), 1)",
            "torch": "torch.where(y, x, 0).sum(1) / y.sum(1).clamp_min(1)",
        },
    )
    yield _case(
        "bray_curtis",
        size,
        {"x": x, "y": x},
        totals,
        {
            "keywords": "axis=1",
            "numpy": "abs(x - y).sum(1) / abs(x + y).sum(1)",
            "numexpr": "d = dict(x=x, y=y); evaluate('abs(x - y)', d).sum(1) "
            "/ evaluate('abs(x + y)', d).sum(1)",
            "torch": "(x - y).abs().sum(1) / (x + y).abs().sum(1)",
        },
    )
    ends = "a = x.min(1, keepdims=True); b = 1 / (x.max(1, keepdims=True) - a)"
    yield _case(
        "min_max_scale",
        size,
        {"x": x},
        x,
        {
            "numpy": f"{ends}; (x - a) * b",
            "numexpr": f"{ends}; evaluate('(x - a) * b', dict(x=x, a=a, b=b), out=z)",
            "torch": "(x - (a := x.amin(1, True))) * (1 / (x.amax(1, True) - a))",
        },
    )


def _ours(pack: Any) -> Any:
    from .scoreboard.contenders import Opmill

    ours = Opmill(None, 1)
    ours.names["mine"] = pack
    return ours


def peers(sizes: list[str]) -> bool:
    """Whether every contender's results agreed."""
    import opmill

    from .scoreboard import contenders, measure

    ours, evaluate = _ours(opmill.load(_EXAMPLES)), contenders.Contender(None, 1)
    evaluate.title = contenders.NumExpr.title
    field = {
        "numpy": contenders.Contender(None, 1),
        "numexpr": contenders.NumExpr(None, 1),
        "evaluate": evaluate,
        "torch": contenders.PyTorch(None, 1),
    }
    titles = [field[key].title for key in ("numpy", "numexpr", "torch")]
    agreed = True
    for size in sizes:
        print(f"\nf32, {size} elements: our time, and each peer's over ours")
        print(f"  {'':18}{'ms':>9}{'NumPy':>9}{'numexpr':>9}{'torch.compile':>15}")
        ratios = []
        for case in (*_elementwise(size), *_by_rows(size)):
            result = measure.measure("own", case, ours, field, timed=True)
            if result.faults or not result.ours:
                print(f"  {case.label}: {result.missing or '; '.join(result.faults)}")
                agreed = False
                continue
            seconds = {each.contender: each.seconds for each in result.peers}
            a, b, c = (seconds[title] / result.ours.seconds for title in titles)
            ratios.append((min(a, b), c))
            print(
                f"  {case.label:18}{result.ours.seconds * 1e3:9.3f}{a:9.2f}{b:9.2f}{c:15.2f}",
                flush=True,
            )
        if ratios:
            eager, compiled = zip(*ratios, strict=True)
            print(f"  geometric mean, faster of NumPy and numexpr: {geometric_mean(eager):.2f}")
            print(f"  least against torch.compile: {min(compiled):.2f}")
    return agreed


def copies(scratch: Path, sizes: list[str]) -> bool:
    """Whether every copy gave the bits of its original."""
    import opmill

    from .scoreboard import arrays, measure

    yaml, arity = YAML(typ="safe"), {}
    for name in ("add", "exp", "gelu", "sum", "softmax"):
        spec = yaml.load(next((_ROOT / "specs").rglob(f"{name}.yaml")))
        arity[name] = spec["arity"]
        renamed = spec | {"name": f"my_{name}", "family": f"my_{spec['family']}", "aliases": []}
        yaml.dump(renamed, scratch / f"{name}.yaml")
    ours = _ours(opmill.load(*(scratch / f"{name}.yaml" for name in arity)))
    print("\nA built-in spec, copied and loaded: its time over the built-in's")
    same_bits = True
    for size, name in ((size, name) for size in sizes for name in arity):
        x = Data((STANDARD.lengths[size],))
        operands = dict.fromkeys("xy"[: arity[name]], x)
        call = f"{name}({', '.join(operands)}, out=z)"
        z = Data(()) if name == "sum" else x
        case = Case(
            name, size, operands, {"z": z}, f"mine.my_{call}", {"built in": f"opmill.{call}"}
        )
        inputs = list(map(arrays.Arrays(case).get, operands))
        pair = (opmill.op(name), ours.names["mine"].op(f"my_{name}"))
        same = len({op(*inputs).tobytes() for op in pair}) == 1
        same_bits &= same
        results = [
            measure.measure("own", case, ours, {"built in": _ours(None)}, timed=True)
            for _ in range(3)
        ]
        ratio = median(1 / (each.ratio or float("nan")) for each in results)
        print(f"  {case.name:18}{ratio:7.3f}  {'same bits' if same else 'OTHER BITS'}", flush=True)
    return same_bits


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench own", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(_PARTS)}")
    parser.add_argument("--size", choices=STANDARD.lengths, help="only this one")
    options = parser.parse_args()
    for name in set(options.parts) - set(_PARTS):
        parser.error(f"no part is named '{name}'; they are {', '.join(_PARTS)}")
    parts, sizes = (
        options.parts or _PARTS,
        [options.size] if options.size else list(STANDARD.lengths),
    )
    print(environment.cpu_name())
    sound = True
    with TemporaryDirectory() as folder:
        if "latency" in parts:
            latency(Path(folder))
        # One thread each, set before the libraries load.
        environment.prepare(None, 1)
        os.environ["OPMILL_CACHE"] = folder
        if "peers" in parts:
            sound &= peers(sizes)
        if "copies" in parts:
            sound &= copies(Path(folder), sizes)
    return int(not sound)


if __name__ == "__main__":
    sys.exit(main())
