"""`python -m tools.sweep [OP...]`. It rewrites their rows of the table in docs/accuracy.md."""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import opmill

from codegen.catalog import Catalog, Op, OpKind, load_catalog
from codegen.dtypes import F32, F64
from codegen.reference.expectation import Expectation

from .measure import measure

_ROOT = Path(__file__).resolve().parents[2]
_HEADING = "| op | f32 bound | f32 error | f32 inputs | f64 bound | f64 error | f64 inputs |\n"


@cache
def _catalog() -> Catalog:
    return load_catalog([_ROOT / "specs"])


def _expectations(op: Op) -> list[Expectation]:
    """For f32 and f64, if it is an elementwise op that is held to a bound in both."""
    if op.kind is not OpKind.ELEMENTWISE or op.random or op.spec.calls or not op.spec.inputs:
        return []
    variants = (
        each for each in op.variants if each.dtype in (F32, F64) and each.output is each.dtype
    )
    found = [
        expectation for each in variants if (expectation := Expectation.of(_catalog(), each)).ideal
    ]
    return found if len(found) == 2 else []


def _row(name: str) -> tuple[str, bool]:
    opmill.set_threads(1)
    [op] = (each for each in _catalog().ops if each.spec.identity.symbol == name)
    cells, within = [f"`{name}`"], True
    for expectation in _expectations(op):
        found = measure(expectation)
        allowance = f" + {expectation.abs_error:g}" if expectation.abs_error else ""
        count = "all" if found.count == 1 << 32 else f"{found.count:,}"
        cells += [
            f"{expectation.ulp:g}{allowance}",
            f"{math.ceil(found.ulp * 100) / 100:.2f}" if found.ulp < 1e9 else "wrong",
            count,
        ]
        if found.ulp > expectation.ulp:
            within = False
            print(
                f"{name}: {found.ulp:.3g} ULP in {expectation.variant.suffix} at {found.at}",
                file=sys.stderr,
            )
    return f"| {' | '.join(cells)} |\n", within


def _record(row: str, known: list[str]) -> None:
    page = _ROOT / "docs" / "accuracy.md"
    text, _, table = page.read_text(encoding="utf-8").partition(_HEADING)
    rows = {each.split("`")[1]: each for each in [*table.splitlines(keepends=True)[1:], row]}
    listed = "".join(rows[name] for name in known if name in rows)
    page.write_text(text + _HEADING + "|---" * 7 + "|\n" + listed, encoding="utf-8")


def main(names: list[str]) -> int:
    known = [op.spec.name for op in _catalog().ops if _expectations(op)]
    if unknown := set(names) - set(known):
        print(
            f"sweep: no elementwise op with an accuracy is named {', '.join(unknown)}",
            file=sys.stderr,
        )
        return 2
    within = True
    with ProcessPoolExecutor() as pool:
        for row, is_within in pool.map(_row, names or known):
            print(row, end="", flush=True)
            _record(row, known)
            within &= is_within
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
