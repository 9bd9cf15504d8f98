"""An audit's result as one page that needs no other file."""

from collections import Counter
from pathlib import Path

import jinja2

from .. import dtypes
from .findings import RULES, SEVERITIES
from .report import file_of, summary
from .run import Result


def page(result: Result) -> str:
    # Not the generator's environment, which writes C and escapes nothing.
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    ops = sorted(result.ops, key=lambda op: op.name.lower())
    html = environment.get_template("page.html.j2").render(
        summary=summary(result),
        findings=sorted(result.findings, key=lambda it: SEVERITIES.index(it.severity)),
        waived=result.waived,
        ops=ops,
        counts=Counter((each.op, each.place.path) for each in result.findings),
        choices={
            "family": sorted({family for op in ops for family, _ in op.numbers}),
            "dtype": [name for name in dtypes.BY_NAME if any(name in op.dtypes for op in ops)],
            "gradient": sorted({op.gradient for op in ops}),
        },
        rules=RULES,
        file_of=file_of,
    )
    # An escape in a spec or a class can spell half a surrogate pair.
    return html.encode(errors="replace").decode()
