"""Programs for working on opmill. None is needed to build it."""
