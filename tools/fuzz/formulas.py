"""Compiles random formulas, and tests each as `opmill test` does, on every target."""

import argparse
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from codegen.catalog import Catalog, Op, load_catalog
from codegen.commands.common import installed_package
from codegen.emit.vectors import pack_vectors_file
from codegen.errors import SpecErrors
from codegen.lower.program import lower_ops
from codegen.pack.compile import PackBuild
from codegen.pack.failure import BuildError
from codegen.pack.trial import PACK, Outcome, run_vectors
from codegen.spec.library import builtin_library

from .grammar import random_spec

_BATCH = 100


@dataclass(frozen=True)
class Verdict:
    spec: str
    failure: str | None = None
    outcome: Outcome | None = None


@lru_cache(maxsize=2 * _BATCH)
def _catalog_of(spec: str) -> Catalog:
    catalog = load_catalog([Path("fuzz.yaml")], (), builtin_library(), read=lambda _: spec.encode())
    lower_ops(catalog.ops)
    return catalog


def _is_refused(spec: str) -> bool:
    """Or warned of. A crash is no refusal: it is reported when the spec is tried."""
    try:
        return bool(_catalog_of(spec).warnings)
    except Exception as error:
        return isinstance(error, SpecErrors)


def accepted_spec(seed: int, number: int) -> str:
    random = Random(f"{seed} {number}")
    while _is_refused(spec := random_spec(random, f"fuzz_{seed}_{number}", number)):
        pass
    return spec


def verdicts(specs: Sequence[str]) -> Iterator[Verdict]:
    """Each spec holds one op of one dtype. They are compiled together."""
    ready: dict[Op, str] = {}
    vectors: list[str] = []
    for spec in specs:
        try:
            catalog = _catalog_of(spec)
            [op] = catalog.ops
            vectors.append(
                pack_vectors_file(catalog, op, op.variants[0], len(vectors), PACK, quick=True)
            )
            ready[op] = spec
        except Exception:
            yield Verdict(spec, traceback.format_exc(limit=-4))
    package = installed_package()
    with TemporaryDirectory(prefix="opmill-") as folder:
        runtime = Path(package.get_library())
        build = PackBuild(list(ready), PACK, package.targets(), runtime, Path(folder))
        try:
            for spec, outcome in zip(ready.values(), run_vectors(build, vectors), strict=True):
                yield Verdict(spec, outcome.failure, outcome)
        except BuildError as error:
            named = [spec for op, spec in ready.items() if f"{op.spec.name}_" in str(error)]
            for spec in ready.values():
                if spec in named or not named:
                    yield Verdict(spec, str(error))
            if others := [spec for spec in ready.values() if named and spec not in named]:
                yield from verdicts(others)


def _labels(verdict: Verdict) -> Iterator[str]:
    outcome = verdict.outcome
    if verdict.failure or not outcome:
        yield "failed"
        return
    # Where no result can be foretold, only the targets and layouts are compared.
    yield "passed" if outcome.forward else "passed with no expected value"
    yield outcome.variant.kind.value
    yield from ["with a gradient"] * bool(outcome.backward)
    yield from ["random"] * outcome.variant.uses("draw")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=_BATCH, help="how many formulas")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    tally: Counter[str] = Counter()
    for start in range(0, options.count, _BATCH):
        numbers = range(start, min(start + _BATCH, options.count))
        for verdict in verdicts([accepted_spec(options.seed, number) for number in numbers]):
            tally.update(_labels(verdict))
            if verdict.failure:
                comment = "".join(f"# {line}\n" for line in verdict.failure.splitlines())
                print(f"---\n{comment}{verdict.spec}", end="", flush=True)
        counts = ", ".join(f"{count} {label}" for label, count in sorted(tally.items()))
        print(f"# {numbers.stop} formulas: {counts}", flush=True)
    return int(bool(tally["failed"]))


if __name__ == "__main__":
    sys.exit(main())
