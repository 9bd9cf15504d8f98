"""Every op, by name. The build generates this module's type stubs."""

from . import _registry

globals().update(_registry.BUILTINS.by_name)
