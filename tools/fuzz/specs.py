"""Fuzzes spec files through the loader, the type checker, lowering and the emitters.

Each must be accepted or refused with placed errors, and quickly. It needs atheris.
"""

import argparse
import sys
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random

_NAME = "fuzz.yaml"
# Instrumented code is several times slower than a user's.
_MOST_CPU_SECONDS = 10
_MOST_MEGABYTES = 1024
_MOST_BYTES = 32_768


@cache
def seed_texts() -> list[str]:
    from codegen.home import BUILTIN_SPECS

    return [path.read_text(encoding="utf-8") for path in sorted(BUILTIN_SPECS.rglob("*.yaml"))]


def is_accepted(data: bytes) -> bool:
    """Raises for any outcome but success or placed errors."""
    from codegen.catalog import load_catalog
    from codegen.emit import registry
    from codegen.errors import SpecErrors
    from codegen.lower.program import lower_ops
    from codegen.pack.compile import kernel_files
    from codegen.spec.library import builtin_library

    try:
        ops = load_catalog([Path(_NAME)], (), builtin_library(), read=lambda _: data).ops
        programs = lower_ops(ops)
    except SpecErrors as refusal:
        lines = 1 + data.count(b"\n") + data.count(b"\r")
        if not refusal.errors:
            raise AssertionError("a refusal gives no reason") from refusal
        for place in (error.place for error in refusal.errors):
            if not (place.path == _NAME and 1 <= place.line <= lines and place.column >= 1):
                raise AssertionError(f"an error lies outside the file, at {place}") from refusal
        str(refusal).encode(errors="backslashreplace")
        return False
    texts = [*kernel_files(programs, 1).values(), registry.tables_file(programs, "fuzz")]
    "".join([*texts, registry.header_file(ops, "fuzz")]).encode()
    return True


def _try_one(data: bytes) -> None:
    start = time.process_time()
    is_accepted(data)
    if (spent := time.process_time() - start) > _MOST_CPU_SECONDS:
        raise AssertionError(f"this spec took {spent:.0f} CPU seconds")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0, help="0 for a new one each time")
    parser.add_argument(
        "--findings",
        type=Path,
        default=Path("build/fuzz-specs"),
        help="a folder, for the corpus too",
    )
    options = parser.parse_args(arguments)
    import atheris

    # The generator is imported late, here and above, so that atheris can instrument it.
    with atheris.instrument_imports(include=["codegen"]):
        from .mutations import mutated

        is_accepted(seed_texts()[0].encode())

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        random = Random(seed)
        if random.random() < 0.1:
            return bytes(atheris.Mutate(data, most))
        return mutated(data.decode(errors="replace"), seed_texts(), random).encode()[:most]

    corpus = options.findings / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(seed_texts()):
        (corpus / f"seed-{number}").write_text(text, encoding="utf-8")
    flags = {
        "max_total_time": options.seconds,
        "seed": options.seed,
        "max_len": _MOST_BYTES,
        "len_control": 0,
        "rss_limit_mb": _MOST_MEGABYTES,
        "timeout": 10 * _MOST_CPU_SECONDS,
        "artifact_prefix": f"{options.findings}/spec-",
    }
    words = [sys.argv[0], str(corpus), *(f"-{key}={value}" for key, value in flags.items())]
    atheris.Setup(words, _try_one, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
