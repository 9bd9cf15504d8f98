"""The NumPy dtype of bf16. Imported on first need, as ml_dtypes is optional and slow to load."""

from typing import Any

import numpy as np

BF16: np.dtype[Any]
try:
    from ml_dtypes import bfloat16

    BF16 = np.dtype(bfloat16)
except ImportError:
    BF16 = np.dtype([("bf16", np.uint16)])  # only the bits, which is enough to carry a tensor
