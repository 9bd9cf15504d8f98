"""How a build fails when the specs are sound."""


class BuildError(RuntimeError):
    """A missing or failing compiler, or an output that cannot be written."""
