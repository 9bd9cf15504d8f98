"""Importing this lets torch.compile keep opmill's ops in its graphs, save the random ones."""

import torch

from . import _autograd, _registry  # noqa: F401 (it defines the custom ops)

torch.compiler.allow_in_graph([op for op in _registry.ops() if not op.random])
