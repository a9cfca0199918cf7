"""The losses, the optimiser, and a training run that can stop and resume."""

import copy
import logging
from collections.abc import Callable, Iterable
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as F

from training.network.batches import Batch, Library
from training.network.hardware import DEVICE, PRECISION
from training.network.model import Network, Outputs, predict

WEIGHTS = {"policy": 1.0, "ownership": 9.0, "lead": 0.05, "deviation": 0.01, "cost": 0.06}
STONE_WEIGHT = 4  # in the ownership loss, against an empty point
LEARNING_RATE = 0.002
WEIGHT_DECAY = 0.08
WARM_UP = 60  # steps
AVERAGING = 0.9  # what the running average of the weights keeps, every tenth step
CHECKPOINT_EVERY = 500  # steps


Censor = Callable[[Batch], Batch]  # hides some of the inputs


def _outputs(network: Network, batch: Batch) -> Outputs:
    return predict(network, batch.planes, batch.pools, batch.played)


def _policy(outputs: Outputs, batch: Batch) -> Tensor:
    """A window has no pass."""
    return outputs.policy[:, :-1].log_softmax(1) if batch.is_window else outputs.policy


def losses(outputs: Outputs, batch: Batch) -> dict[str, Tensor]:
    weight, chance = 1.0 + (STONE_WEIGHT - 1) * batch.stones, (batch.ownership + 1) / 2
    is_known = batch.cost.isfinite()
    cost = F.smooth_l1_loss(outputs.cost[:, 0], batch.cost.nan_to_num(), beta=8, reduction="none")
    of_score = {
        "lead": F.smooth_l1_loss(outputs.lead, batch.lead, beta=3),
        "deviation": F.smooth_l1_loss(outputs.deviation, batch.deviation, beta=3),
        "cost": (cost * is_known).sum() / is_known.sum().clamp(min=1),
    }
    return {
        "policy": -(batch.policy * _policy(outputs, batch)).sum(1).mean(),
        "ownership": F.binary_cross_entropy_with_logits(outputs.ownership, chance, weight),
        **{name: loss * (not batch.is_window) for name, loss in of_score.items()},
    }


@torch.no_grad()
def validate(network: Network, batches: Iterable[Batch]) -> dict[str, float]:
    """Agreement with the teacher."""
    found: dict[str, list[Tensor]] = {}
    for batch in batches:
        outputs = _outputs(network, batch)
        miss = (outputs.ownership.sigmoid() - (batch.ownership + 1) / 2).abs()
        figures = {
            "first choice": _policy(outputs, batch).argmax(1) == batch.policy.argmax(1),
            "policy loss": -(batch.policy * _policy(outputs, batch)).sum(1),
            "survival error": miss[batch.stones],
        }
        if not batch.is_window:
            figures["lead error"] = (outputs.lead - batch.lead).abs()
            figures["cost error"] = (outputs.cost[:, 0] - batch.cost)[batch.cost.isfinite()].abs()
        for name, values in figures.items():
            found.setdefault(name, []).append(values.float())
    return {name: round(torch.cat(values).mean().item(), 4) for name, values in found.items()}


class Muon(torch.optim.Optimizer):
    """Momentum made orthogonal (Keller Jordan's Muon). PyTorch's own refuses convolutions."""

    def __init__(self, parameters: list[Tensor]) -> None:
        super().__init__(parameters, {"lr": LEARNING_RATE})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for shape in dict.fromkeys(weight.shape for weight in group["params"]):
            alike = [weight for weight in group["params"] if weight.shape == shape]
            gradient = torch.stack([weight.grad for weight in alike]).flatten(2)
            state = self.state[alike[0]]
            momentum = state.setdefault("momentum", torch.zeros_like(gradient)).lerp_(
                gradient, 0.07
            )
            steps = _orthogonal(gradient.lerp(momentum, 0.93)).reshape(-1, *shape)
            size = group["lr"] * 0.2 * max(gradient.shape[1:]) ** 0.5  # as long a step as Adam's
            kept = torch.stack(alike).mul_(1 - group["lr"] * WEIGHT_DECAY)
            for weight, new in zip(alike, kept.sub_(steps, alpha=size), strict=True):
                weight.copy_(new)


def _orthogonal(matrices: Tensor) -> Tensor:
    """By five Newton-Schulz steps."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    x = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(PRECISION)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(
            x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x.float()


class Run:
    """A network in training. With a `checkpoint`, it carries on from there and saves there."""

    def __init__(self, blocks: int, width: int, seed: int, checkpoint: Path | None = None) -> None:
        torch.manual_seed(seed)
        self.seed, self.step, self.checkpoint = seed, 0, checkpoint
        self.network = Network(blocks, width).to(DEVICE, memory_format=torch.channels_last)
        self.average = copy.deepcopy(self.network)
        weights = list(self.network.parameters())
        is_hidden = [weight.ndim > 1 and len(weight) > 4 for weight in weights]
        self.optimisers = [
            Muon([w for w, hidden in zip(weights, is_hidden, strict=True) if hidden]),
            torch.optim.Adam(
                [w for w, hidden in zip(weights, is_hidden, strict=True) if not hidden],
                betas=(0.9, 0.98),
                fused=True,
            ),
        ]
        self._parts = [self.network, self.average, *self.optimisers]
        if checkpoint and checkpoint.exists():
            self.step, states = torch.load(checkpoint, DEVICE)
            for part, state in zip(self._parts, states, strict=True):
                part.load_state_dict(state)

    def train(
        self,
        library: Library,
        until: int,
        cooling: int = 0,
        windows: float = 0.0,
        censor: Censor = lambda batch: batch,
    ) -> None:
        """Up to step `until`. The learning rate falls to nothing over the last `cooling` steps."""
        while self.step < until:
            share = min((self.step + 1) / WARM_UP, (until - self.step) / max(cooling, 1), 1)
            self._learn(censor(library.draw(self.seed, self.step, windows)), share * LEARNING_RATE)
            self.step += 1
            if self.step % 10 == 0:
                pairs = zip(self.average.parameters(), self.network.parameters(), strict=True)
                for average, weight in pairs:
                    average.data.lerp_(weight.data, max(1 - AVERAGING, 50 / (self.step + 50)))
            if self.checkpoint and (self.step % CHECKPOINT_EVERY == 0 or self.step == until):
                partial = self.checkpoint.with_suffix(".part")
                torch.save((self.step, [part.state_dict() for part in self._parts]), partial)
                partial.replace(self.checkpoint)
                logging.info("step %d", self.step)

    def _learn(self, batch: Batch, rate: float) -> None:
        found = losses(_outputs(self.network, batch), batch)
        self.network.zero_grad()
        torch.stack([WEIGHTS[name] * loss for name, loss in found.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 5.0, foreach=True)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
