"""ONNX's and TensorFlow's ops. tools/foreign_ops derives the tables."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FRAMEWORKS = {"onnx": "ONNX", "tensorflow": "TensorFlow"}


@dataclass(frozen=True)
class Shape:
    """How an op is called. None stands for no limit, or for what is not known."""

    least: int  # operands, not counting a reduction's axes
    most: int | None
    kind: str | None
    random: bool | None


@dataclass(frozen=True)
class Table:
    title: str
    ops: dict[str, Shape]


@cache
def table_of(framework: str) -> Table:
    data = json.loads((Path(__file__).parent / "tables" / f"{framework}.json").read_bytes())
    ops = {name: Shape(**keys) for name, keys in data["ops"].items()}
    return Table(f"{FRAMEWORKS[framework]} {data['version']}", ops)
