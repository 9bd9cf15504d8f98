"""One typed op, with the measurements that several rules share."""

from dataclasses import dataclass
from functools import cached_property

from ..catalog import Catalog, Op, Variant
from ..dtypes import F32, F64
from ..reference.expectation import Expectation
from .measure.misses import Miss, misses_of
from .measure.slopes import Slope, slopes_of


@dataclass(frozen=True)
class Trial:
    catalog: Catalog
    op: Op
    in_pack: bool

    def _one_per_formula(self, variants: list[Variant]) -> list[Variant]:
        """f32 where it can stand for the rest, and otherwise the widest."""
        spec = self.op.spec
        ranked = sorted(variants, key=lambda it: (it.dtype is F32, it.dtype.bits, it.output.bits))
        by_formula = {
            (spec.formula.key_for(it.dtype), spec.reference.key_for(it.dtype), it.dtype.kind): it
            for it in ranked
        }
        return list(by_formula.values())

    @cached_property
    def misses(self) -> list[Miss]:
        """The worst miss of each cause."""
        if self.op.random or self.op.spec.calls:
            return []
        chosen = self._one_per_formula(list(self.op.variants))
        # Constants, thresholds and bounds that suit f32 may not suit f64.
        chosen += [
            it for it in self.op.variants if it.dtype is it.output is F64 and it not in chosen
        ]
        promises = (Expectation.of(self.catalog, it, in_pack=self.in_pack) for it in chosen)
        found = (miss for each in promises for miss in misses_of(each))
        return list({miss.cause: miss for miss in reversed(list(found))}.values())

    @cached_property
    def slopes(self) -> list[Slope]:
        if self.op.spec.has_tables or self.op.spec.calls:
            return []
        real = [it for it in self.op.variants if it.dtype.is_float and it.output.is_float]
        chosen = self._one_per_formula(real)
        return [each for it in chosen for each in slopes_of(Expectation.of(self.catalog, it))]
