"""An audit's result as text, JSON and SARIF."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..commands.common import counted
from ..commands.terminal import printable
from ..errors import Place
from .findings import RULES, SEVERITIES, Finding
from .run import Result


def file_of(place: Place) -> str:
    """From the working folder if it lies there, as code-scanning tools want."""
    path = Path(place.path)
    near = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return os.fsencode(near.as_posix()).decode(errors="replace")


def summary(result: Result) -> str:
    groups = {each: [it for it in result.findings if it.severity == each] for each in SEVERITIES}
    parts = [counted(found, severity) for severity, found in groups.items() if found]
    waived = f"; {len(result.waived)} waived" if result.waived else ""
    scope = f"{counted(result.ops, 'op')} in {counted(result.files, 'file')}"
    return f"{scope}: {', '.join(parts) or 'no findings'}{waived}"


def text(result: Result) -> str:
    lines = []
    for each in result.findings:
        where = f"{file_of(each.place)}:{each.place.line}:{each.place.column}"
        op = f"{each.op}: " if each.op else ""
        lines.append(f"{where}: {each.severity}: {op}{each.message} [{each.rule}]")
        lines += [f"    {source[:160]}"] if (source := each.place.text.strip()) else []
    return "\n".join(map(printable, [*lines, summary(result)]))


def rule_list() -> str:
    return "\n".join(f"{it.name:24}{it.severity:9}{it.summary}" for _, it in sorted(RULES.items()))


def _fields(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "op": finding.op,
        "file": file_of(finding.place),
        "line": finding.place.line,
        "column": finding.place.column,
        "message": finding.message,
    }


def as_json(result: Result) -> str:
    report = {
        "ops": len(result.ops),
        "files": len(result.files),
        "findings": list(map(_fields, result.findings)),
        "waived": [_fields(each) | {"reason": each.waiver} for each in result.waived],
    }
    return json.dumps(report, indent=2)


def _sarif_result(finding: Finding) -> dict[str, Any]:
    file = Path(file_of(finding.place))
    location = {
        "artifactLocation": {
            "uri": file.as_uri() if file.is_absolute() else quote(file.as_posix())
        },
        "region": {"startLine": finding.place.line, "startColumn": finding.place.column},
    }
    message = f"{finding.op}: {finding.message}" if finding.op else finding.message
    # Viewers read "[text](target)" as a link.
    escaped = message.replace("](", "] (")
    waiver = [{"kind": "inSource", "justification": finding.waiver}] if finding.waiver else []
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": escaped},
        "locations": [{"physicalLocation": location}],
        "suppressions": waiver,
    }


def sarif(result: Result) -> str:
    rules = [
        {
            "id": each.name,
            "shortDescription": {"text": each.summary},
            "defaultConfiguration": {"level": each.severity},
        }
        for each in RULES.values()
    ]
    run = {
        "tool": {"driver": {"name": "opmill audit", "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_sarif_result, [*result.findings, *result.waived])),
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"
