"""Compiles two specs of own_ops/, or finds them in the cache, and calls them."""

from pathlib import Path

import numpy as np
import opmill

specs = Path(__file__).parent / "own_ops"
mine = opmill.load(specs / "masked_mean.yaml", specs / "quantize_i8.yaml")

x = np.float32([[1, 2, 4], [3, 5, 700]])
mask = np.array([[True, False, True], [False, True, False]])

print("masked_mean", mine.masked_mean(x, mask, axis=1).tolist())
dx, _ = mine.masked_mean.grad(np.ones(2, np.float32), x, mask, axis=1)
print("its gradient", dx.tolist())
print("quantize_i8", mine.quantize_i8(x, scale=0.5).tolist())
