"""Collects one module's constants and lays them out as a C header."""

from collections.abc import Iterable

from mpmath import mp

from .formats import Format, Real
from .remez import Polynomial


class Header:
    """A constant `name` becomes `v_name_f32` or `v_name_f64`: `VF(v_name)` in a template."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._declarations: list[str] = []

    def constant(self, name: str, fmt: Format, value: Real, doc: str) -> None:
        self._declare(fmt, f"v_{name}_{fmt.name} = {fmt.literal(value)}", doc)

    def table(self, name: str, fmt: Format, values: Iterable[Real], doc: str) -> None:
        literals = [fmt.literal(value) for value in values]
        self._declare(fmt, f"v_{name}_{fmt.name}[{len(literals)}] = {{{', '.join(literals)}}}", doc)

    def polynomial(self, name: str, fit: Polynomial, doc: str) -> None:
        error = f"Error 2^{float(mp.log(fit.error, 2)):.1f}."
        self.table(name, fit.format, fit.coefficients, f"{doc} {error}")

    def text(self) -> str:
        guard = f"OPMILL_MATH_COEFFICIENTS_{self._name.upper()}_H"
        opening = (
            f"/* Written by `python -m tools.fit {self._name}`; do not edit. */\n"
            f"#ifndef {guard}\n#define {guard}"
        )
        return "\n\n".join([opening, *self._declarations, "#endif\n"])

    def _declare(self, fmt: Format, definition: str, doc: str) -> None:
        self._declarations.append(f"/* {doc} */\nstatic const {fmt.c_type} {definition};")
