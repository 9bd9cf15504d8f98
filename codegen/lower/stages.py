"""Cuts a long body into stages, each of which gets a loop of its own over a few registers.

A CPU overlaps a loop's turns only as far as its scheduler can hold their waiting instructions. One
maths function fits several times over, but a chain of two does not, and runs at half speed.
"""

from collections.abc import Sequence

from .instructions import Instruction

# In the units of a primitive's cost: the longest chain that a stage should hold, and the least
# work that repays a stage's loads and stores.
_LONGEST_CHAIN = 24
_LEAST_WORK = 6


def stage_numbers(instructions: Sequence[Instruction]) -> list[int]:
    """Each instruction's stage. They keep their order."""
    numbers: list[int] = []
    chains: dict[int, int] = {}
    stage, work, left = 0, 0, sum(each.cost for each in instructions)
    for index, each in enumerate(instructions):
        chain = each.cost + max((chains.get(arg, 0) for arg in each.args), default=0)
        if chain > _LONGEST_CHAIN and min(work, left) >= _LEAST_WORK:
            stage, work, chain, chains = stage + 1, 0, each.cost, {}
        chains[index] = chain
        work, left = work + each.cost, left - each.cost
        numbers.append(stage)
    return numbers
