"""Loads what is to be audited, runs every rule on it, and applies the waivers."""

import multiprocessing
import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from ..catalog import Catalog, callees_of, type_op, unloaded_names
from ..errors import ErrorLog, SpecError
from ..java.ops import read_ops
from ..records import Record
from ..spec.library import Scopes, builtin_library
from ..spec.loader import load_specs
from .findings import Finding, findings_in
from .listing import Listed, listed_classes, listed_specs
from .rules import (  # noqa: F401 (importing a module registers its rules)
    accuracy,
    arguments,
    foreign,
    gradients,
    identity,
    java_arguments,
    java_gradients,
    java_identity,
    reading,
    waivers,
)
from .subjects import ClassSet, SpecSet, Waivers
from .trial import Trial

_OPS_PER_WORKER = 16

# Graphs cannot be pickled, so forked workers find their ops here.
_forked: list[Trial] = []


@dataclass(frozen=True)
class Result:
    findings: list[Finding]
    waived: list[Finding]
    ops: list[Listed]
    files: list[Path]


def _load(files: Sequence[Path], record: Record, is_own_record: bool) -> SpecSet:
    """As much as loads, where a build would stop at the first stage with a fault."""
    log = ErrorLog()
    specs = load_specs(files, log)
    builtins = builtin_library()
    callees = Scopes(callees_of(specs), builtins, unloaded_names(log))
    faults: list[tuple[str | None, SpecError]] = [(None, error) for error in log.errors]
    ops = []
    for spec in specs:
        log = ErrorLog()
        with log.catching():
            ops.append(type_op(callees, spec))
        faults += [(spec.name, error) for error in log.errors]
    return SpecSet(
        specs, Catalog(tuple(files), tuple(ops), callees), faults, builtins, record, is_own_record
    )


def _try_forked(number: int) -> list[Finding]:
    return findings_in(_forked[number])


def _try_all(trials: list[Trial]) -> list[Finding]:
    workers = min(os.cpu_count() or 1, len(trials) // _OPS_PER_WORKER)
    if workers < 2 or "fork" not in multiprocessing.get_all_start_methods():
        return [finding for trial in trials for finding in findings_in(trial)]
    _forked[:] = trials
    with ProcessPoolExecutor(workers, multiprocessing.get_context("fork")) as pool:
        return [each for found in pool.map(_try_forked, range(len(trials))) for each in found]


def _audit_specs(subject: SpecSet) -> list[Finding]:
    catalog = subject.catalog
    trials = [Trial(catalog, op, not subject.builtins.has_file_of(op.spec)) for op in catalog.ops]
    found = findings_in(subject) + _try_all(trials)
    # An alias with a call shares its op's waivers.
    owners = {(spec.name, spec.place.path): spec.calls or spec for spec in subject.specs}
    kept, waived = [], []
    for finding in found:
        spec = owners.get((finding.op or "", finding.place.path))
        reasons = {each.rule: each.reason for each in spec.waivers} if spec else {}
        if spec and finding.rule in reasons and finding.rule not in waivers.UNWAIVABLE:
            waived.append((spec, replace(finding, waiver=reasons[finding.rule])))
        else:
            kept.append(finding)
    roots = [spec for spec in subject.specs if not spec.calls]
    stale = findings_in(Waivers(roots, waived, frozenset(op.spec for op in catalog.ops)))
    return [*kept, *stale, *(finding for _, finding in waived)]


def run_audit(
    spec_files: Sequence[Path],
    java_files: Sequence[Path],
    record: Record,
    *,
    is_own_record: bool,
) -> Result:
    found: list[Finding] = []
    ops: list[Listed] = []
    if spec_files:
        specs = _load(spec_files, record, is_own_record)
        found += _audit_specs(specs)
        ops += listed_specs(specs.catalog.ops)
    if java_files:
        classes, faults = read_ops(java_files, record)
        found += findings_in(ClassSet(classes, [(None, each) for each in faults], record))
        ops += listed_classes(classes)
    # A fault in an op's formula or superclass also shows in each op that builds on it.
    once = {(each.rule, each.place, each.message): each for each in reversed(found)}
    ordered = sorted(once.values(), key=lambda it: (it.place.path, it.place.line, it.rule))
    return Result(
        [each for each in ordered if not each.waiver],
        [each for each in ordered if each.waiver],
        ops,
        [*spec_files, *java_files],
    )
