"""What a case says.

Each contender's form is a line of code, timed as written and quoted in the results. It sees the
case's operands by name, and these, which are made only if a form names them:

    t, u    scratch arrays like the operands broadcast together
    m, k    the same, of bool and of i32
    r, s    scratch arrays like the first output
    n       the number of elements in `t`

Its result is the value of its last expression, or else whatever it left in the outputs.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Data:
    """An array of uniform random values."""

    shape: tuple[int, ...]
    dtype: str = "f32"
    low: float = -4
    high: float = 4
    levels: bool = False  # only whole numbers, so that ties and zeros are common


@dataclass(frozen=True)
class Form:
    code: str
    setup: str = ""  # not timed


Forms = str | Form | tuple[str | Form, ...]


@dataclass(frozen=True)
class Case:
    label: str
    size: str
    operands: Mapping[str, Data | float]
    outputs: Mapping[str, Data]
    ours: str | Form
    peers: Mapping[str, Forms] = field(default_factory=dict)  # a peer's best form counts
    random: bool = False  # results are compared by mean and deviation
    tolerance: float | None = None  # by default, one that suits the dtype

    @property
    def name(self) -> str:
        return f"{self.label}, {self.size}"


def as_forms(forms: Forms) -> list[Form]:
    listed = forms if isinstance(forms, tuple) else (forms,)
    return [Form(each) if isinstance(each, str) else each for each in listed]
