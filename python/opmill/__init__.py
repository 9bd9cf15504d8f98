"""SIMD kernels generated from op specs. Every op is an attribute: opmill.equals(x, y)."""

# Ops such as `sum` and `all` hide the builtins here, so this module holds no logic. Nor has it a
# __getattr__, which would slow every look-up: Python itself suggests a name for a misspelt one.

from . import _core
from ._core import Op as Op
from ._core import Rng as Rng
from ._core import set_target as set_target
from ._core import set_threads as set_threads
from ._core import target as target
from ._core import targets as targets
from ._core import threads as threads
from ._ops import *  # noqa: F403
from ._packs import Pack as Pack
from ._packs import load as load
from ._paths import get_include as get_include
from ._paths import get_library as get_library
from ._random import default_rng as default_rng
from ._registry import op as op
from ._registry import ops as ops

__version__ = _core.VERSION
