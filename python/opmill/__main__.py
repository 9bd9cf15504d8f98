"""`python -m opmill` is the `opmill` command."""

import sys
from importlib import import_module

sys.exit(import_module("opmill.codegen.cli").main())
