"""python -m tools.foreign_ops onnx|tensorflow, with that package installed."""

import argparse
import importlib
import json
from pathlib import Path

TABLES = Path(__file__).resolve().parents[2] / "codegen" / "audit" / "tables"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.foreign_ops", description=__doc__)
    parser.add_argument("framework", choices=["onnx", "tensorflow"])
    framework = parser.parse_args().framework
    try:
        source = importlib.import_module(f"{__package__}.from_{framework}")
    except ModuleNotFoundError as missing:
        parser.error(f"install {missing.name} first")
    ops = sorted(source.describe_all().items())
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(op)}" for name, op in ops)
    path = TABLES / f"{framework}.json"
    path.write_text(f'{{"version": "{source.VERSION}", "ops": {{\n{lines}\n}}}}\n', "utf-8")
    print(f"{len(ops)} ops in {path}")


if __name__ == "__main__":
    main()
