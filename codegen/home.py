"""Where opmill's own files lie. A checkout and the installed package have the same folders."""

from pathlib import Path

GENERATOR = Path(__file__).resolve().parent
BUILTIN_SPECS = GENERATOR.parent / "specs"
BUILTIN_RECORD = GENERATOR.parent / "generated" / "registry.json"
HEADERS = GENERATOR.parent / "include"
RUNTIME = GENERATOR.parent / "src"
RUNNER = GENERATOR / "runner"


def version() -> str:
    return (GENERATOR / "VERSION").read_text(encoding="utf-8").strip()
