"""The scoreboard's verdicts and files. Nothing here depends on a timing."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bench.scoreboard import contenders, measure
from bench.scoreboard.case import Case, Data

ROOT = Path(__file__).resolve().parents[2]


def verdict(ours, theirs):
    few = Data((1001,), low=0, high=3, levels=True)
    case = Case("case", "1K", {"x": few, "y": few}, {"z": Data((1001,), "bool")}, ours, theirs)
    peers = {"numpy": contenders.Contender(None, 1)}
    return measure.measure("group", case, contenders.Opmill(None, 1), peers, timed=True)


@pytest.mark.parametrize("form", ["np.less(x, y, z)", "pass", "np.equal(x)", "np.equal(x, y)[1:]"])
def test_a_peer_that_disagrees_or_fails_gives_no_figure(form):
    result = verdict("opmill.equals(x, y, out=z)", {"numpy": ("np.equal(x, y, z)", form)})
    assert result.ratio is None
    assert [form in fault for fault in result.faults] == [True]


@pytest.mark.parametrize("op", ["no_such_op", "equals.no_such_method"])
def test_an_op_that_does_not_exist_is_missing(op):
    assert verdict(f"opmill.{op}(x, y)", {"numpy": "np.equal(x, y, z)"}).missing == op


def test_a_run_writes_its_table_and_record(tmp_path):
    command = [sys.executable, "-m", "bench.scoreboard", "--match", "equals f32, 64K", "--out"]
    subprocess.run([*command, tmp_path], cwd=ROOT, check=True, timeout=300)
    record = json.loads((tmp_path / "scoreboard.json").read_text(encoding="utf-8"))
    (result,) = record["results"]
    fastest = min(peer["seconds"] for peer in result["peers"])
    assert record["headline"] == pytest.approx(fastest / result["ours"]["seconds"])
    table = (tmp_path / "scoreboard.md").read_text(encoding="utf-8")
    assert record["cpu"] in table and "| equals f32, 64K |" in table
