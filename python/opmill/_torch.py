"""PyTorch's CPU tensors. It is never imported here: whoever has a tensor has done that."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np


def _torch() -> Any:
    return sys.modules.get("torch")


def is_tensor(value: object) -> bool:
    return isinstance(value, getattr(_torch(), "Tensor", ()))


def is_traced(value: Any) -> bool:
    """Whether it is a tensor that handles its own ops, as a compiler's stand-ins do."""
    return (
        is_tensor(value)
        and type(value).__torch_dispatch__ is not _torch().Tensor.__torch_dispatch__
    )


def is_dense(value: Any) -> bool:
    return is_tensor(value) and value.is_cpu and value.layout is _torch().strided


def is_in_graph(value: Any) -> bool:
    is_recorded = is_tensor(value) and value.requires_grad and _torch().is_grad_enabled()
    return (is_recorded or is_traced(value)) and is_dense(value)


def unseen(function: Callable[..., Any]) -> Callable[..., Any]:
    """After a graph break torch.compile would trace the binding's own Python, to no purpose."""

    def guarded(*args: Any) -> Any:
        torch = sys.modules.get("torch")
        if torch and torch.compiler.is_dynamo_compiling():
            return torch.compiler.disable(function)(*args)
        return function(*args)

    return guarded


def is_dtype(value: object) -> bool:
    return isinstance(value, getattr(_torch(), "dtype", ()))


def dtype_name(dtype: object) -> str:
    name = str(dtype).removeprefix("torch.")
    return "bf16" if name == "bfloat16" else name


def export(tensor: Any) -> object:
    """A DLPack capsule; Tensor.numpy() would stop the tensor from ever being resized."""
    torch = _torch()
    if not tensor.is_cpu:
        raise ValueError(f"is on device '{tensor.device}', not the CPU")
    if tensor.requires_grad and torch.is_grad_enabled():
        raise ValueError("requires grad, which out= and .grad() cannot record; pass its .detach()")
    if tensor.layout is not torch.strided or tensor.is_nested or tensor.is_quantized:
        raise TypeError("is a sparse, nested or quantized tensor; only dense ones are supported")
    if tensor.is_complex():
        raise TypeError(f"is {tensor.dtype}, which is not supported")
    if tensor.is_neg():
        raise ValueError("is negated lazily; pass its .resolve_neg()")
    try:
        return torch.utils.dlpack.to_dlpack(tensor)
    except RuntimeError as error:
        raise TypeError(f"cannot be shared: {error}") from None


def wrap(result: Any) -> Any:
    torch, array = _torch(), np.asarray(result)
    if array.dtype.kind in "biuf":
        return torch.from_numpy(array)
    return torch.from_numpy(array.view(np.int16)).view(torch.bfloat16)


def note_write(tensor: Any) -> None:
    """Lets autograd see that a tensor which it saved has changed."""
    if not tensor.is_inference():
        _torch().autograd.graph.increment_version(tensor)
