"""Importing this lets torch.compile keep opmill's ops in its graphs, save the random ones."""

import torch

from . import _autograd, _registry  # noqa: F401 (it defines the custom ops)


def _allow(registry: _registry.Registry) -> None:
    torch.compiler.allow_in_graph([op for op in registry.rows if not op.random])


_registry.WATCHERS.append(_allow)
for _each in list(_registry.KNOWN.values()):
    _allow(_each)
