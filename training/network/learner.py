"""A network in training. On a GPU each step, from drawing the batch on, is one CUDA graph."""

import copy
from collections.abc import Callable
from functools import partial

import torch

from training.network.hardware import DEVICE, HAS_GPU
from training.network.lines import Size
from training.network.losses import WEIGHTS, losses, outputs_of
from training.network.model import Network
from training.network.optimiser import Optimiser
from training.network.shelf import Shelf

_WARM_UP = 300  # steps
_COMPILED = (19, 19), (13, 13)  # any other size would take longer to compile than it saves


class Learner:
    def __init__(self, network: Network, batch: int) -> None:
        self._network = network.to(DEVICE, memory_format=torch.channels_last)
        self.average = copy.deepcopy(self._network)  # over the last few hundred steps
        self.steps, self._batch = 0, batch
        self._weights: list[torch.Tensor] = list(self._network.parameters())
        self._optimiser = Optimiser(self._weights)
        self._graphs: dict[tuple[Shelf, Size], torch.cuda.CUDAGraph] = {}

    def step(self, shelf: Shelf, size: Size, rate: float) -> None:
        """On the shelf's whole boards, or on windows of a smaller `size`."""
        self.steps += 1
        self._optimiser.rate.fill_(rate * min(self.steps / _WARM_UP, 1))
        if not HAS_GPU:
            self._step(shelf, size)
            return
        if (shelf, size) not in self._graphs:
            self._graphs[shelf, size] = self._capture(partial(self._step, shelf, size))
        self._graphs[shelf, size].replay()

    def _step(self, shelf: Shelf, size: Size) -> None:
        batch = shelf.draw(self._batch // (1 + (max(size) > 19)), size)
        torch.backends.cudnn.benchmark = size in _COMPILED
        found = losses(outputs_of(self._network, batch, size in _COMPILED), batch)
        total = torch.stack([WEIGHTS[name] * loss for name, loss in found.items()]).sum()
        self._optimiser.step(torch.autograd.grad(total, self._weights))
        torch.backends.cudnn.benchmark = False
        with torch.no_grad():
            torch._foreach_lerp_(list(self.average.parameters()), self._weights, 0.004)

    def _capture(self, step: Callable[[], None]) -> torch.cuda.CUDAGraph:
        side, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):  # compiling and planning must come before the capture
            step()
            step()
        torch.cuda.current_stream().wait_stream(side)
        memory = next((other.pool() for other in self._graphs.values()), None)
        with torch.cuda.graph(graph, memory, capture_error_mode="thread_local"):
            step()
        return graph
