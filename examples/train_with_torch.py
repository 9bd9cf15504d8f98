"""Trains one small network twice, with opmill's activations, norm and loss and with PyTorch's."""

from collections.abc import Callable
from typing import NamedTuple

import opmill
import torch
from torch import Tensor
from torch.nn import functional


class Ops(NamedTuple):
    gelu: Callable[[Tensor], Tensor]
    mish: Callable[[Tensor], Tensor]
    layer_norm: Callable[[Tensor, Tensor, Tensor], Tensor]
    cross_entropy: Callable[[Tensor, Tensor], Tensor]


OPMILL = Ops(
    opmill.gelu,
    opmill.mish,
    opmill.layer_norm,
    lambda logits, one_hot: -opmill.mean(opmill.dot(opmill.log_softmax(logits), one_hot, axis=-1)),
)
PYTORCH = Ops(
    functional.gelu,
    functional.mish,
    lambda x, weight, bias: functional.layer_norm(x, weight.shape, weight, bias),
    functional.cross_entropy,
)


def spirals(points: int = 300, arms: int = 3) -> tuple[Tensor, Tensor]:
    arm = torch.arange(points) % arms
    radius = torch.rand(points)
    angle = 4 * radius + arm * (2 * torch.pi / arms) + 0.2 * torch.randn(points)
    places = torch.stack([radius * angle.cos(), radius * angle.sin()], dim=1)
    return places, functional.one_hot(arm).float()


def train(ops: Ops, steps: int = 100) -> list[float]:
    """The loss before each step."""
    torch.manual_seed(0)
    places, labels = spirals()
    first, second, last = torch.nn.Linear(2, 32), torch.nn.Linear(32, 32), torch.nn.Linear(32, 3)
    norm = torch.nn.LayerNorm(32)  # only for its parameters
    layers = torch.nn.ModuleList([first, norm, second, last])
    optimiser = torch.optim.SGD(layers.parameters(), lr=0.1, momentum=0.9)
    losses = []
    for _ in range(steps):
        hidden = ops.layer_norm(ops.gelu(first(places)), norm.weight, norm.bias)
        loss = ops.cross_entropy(last(ops.mish(second(hidden))), labels)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    return losses


if __name__ == "__main__":
    print("step    opmill   PyTorch")
    for step, (ours, theirs) in list(enumerate(zip(train(OPMILL), train(PYTORCH), strict=True)))[
        ::11
    ]:
        print(f"{step:4}  {ours:.6f}  {theirs:.6f}")
