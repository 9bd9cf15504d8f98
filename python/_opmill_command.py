"""Starts the `opmill` command without running the package's __init__, which imports NumPy.

That would be a third of the time of `opmill check`. A command that needs the package reloads it.
"""

import sys
from importlib import import_module, util


def main() -> int:
    spec = util.find_spec("opmill")
    if spec and "opmill" not in sys.modules:
        sys.modules["opmill"] = util.module_from_spec(spec)
    return int(import_module("opmill.codegen.cli").main())


if __name__ == "__main__":
    sys.exit(main())
