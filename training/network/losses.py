"""How far the network is from the teacher: what training lowers, and what it reports."""

import torch
from torch import Tensor
from torch.nn import functional as F

from training.network.model import Network, Outputs, predict
from training.network.shelf import IMPOSSIBLE, Batch, Shelf

WEIGHTS = {
    "policy": 0.4,
    "local policy": 0.6,  # the same loss again, but for a problem among its local moves alone
    "ownership": 9.0,
    "lead": 0.05,
    "deviation": 0.01,
    "cost": 0.08,
    "fall": 0.04,  # in the lead, from one position to the next
    "human": 0.25,
}


def outputs_of(network: Network, batch: Batch, compiled: bool = False) -> Outputs:
    return predict(network, batch.planes, batch.pools, batch.played.clamp(min=0), compiled)


def losses(outputs: Outputs, batch: Batch) -> dict[str, Tensor]:
    """In the order of `WEIGHTS`. A window says nothing about the score."""
    area, quarter = batch.ownership.shape[1], len(batch.lead) // 4
    is_whole, is_played = batch.policy.shape[1] > area, batch.played >= 0
    policy = outputs.policy[:, : batch.policy.shape[1]]
    wanted, local = (
        logits.masked_fill(~batch.local, IMPOSSIBLE) for logits in (batch.policy, policy)
    )
    guessed = _human(outputs, batch).gather(1, batch.human.clamp(min=0)[:, None])[:, 0]
    bias = (
        outputs.lead - batch.lead
    ).mean()  # it swings from step to step, and would drown the rest
    lead = outputs.lead - bias
    fall = lead[:quarter] + lead[-quarter:]
    return {
        "policy": _cross_entropy(policy, batch.policy).mean(),
        "local policy": _mean(_cross_entropy(local, wanted), batch.local.any(1)),
        "ownership": F.binary_cross_entropy_with_logits(
            outputs.ownership, (batch.ownership + 1) / 2, 1.0 + 3 * batch.stones
        ),
        "lead": is_whole * (_huber(lead - batch.lead, 4).mean() + 0.1 * _huber(bias, 2)),
        "deviation": is_whole * _huber(outputs.deviation - batch.deviation, 3).mean(),
        "cost": is_whole * _mean(_huber(outputs.cost[:, 0] - batch.cost, 5), is_played),
        "fall": is_whole * _mean(_huber(fall - batch.cost[:quarter], 4), is_played[:quarter]),
        "human": -_mean(guessed, batch.human >= 0),
    }


@torch.no_grad()
def validate(network: Network, shelf: Shelf, count: int) -> dict[str, float]:
    found: dict[str, list[Tensor]] = {}
    for batch, after in shelf.in_order(count):
        outputs, is_played = outputs_of(network, batch), batch.played >= 0
        wanted, local = (
            logits.masked_fill(~batch.local, IMPOSSIBLE)
            for logits in (batch.policy, outputs.policy)
        )
        survival = outputs.ownership.sigmoid() - (batch.ownership + 1) / 2
        fall = outputs.lead + outputs_of(network, after).lead
        for name, values in {
            "first choice": local.argmax(1) == wanted.argmax(1),
            "policy loss": _cross_entropy(local, wanted),
            "survival error": survival[batch.stones].abs(),
            "lead error": (outputs.lead - batch.lead).abs(),
            "cost error": (outputs.cost[:, 0] - batch.cost)[is_played].abs(),
            "fall error": (fall - batch.cost)[is_played].abs(),
            "human move": (_human(outputs, batch).argmax(1) == batch.human)[batch.human >= 0],
        }.items():
            found.setdefault(name, []).append(values.float())
    joined = {name: torch.cat(parts) for name, parts in found.items()}
    return {name: round(values.mean().item(), 4) for name, values in joined.items() if len(values)}


def _human(outputs: Outputs, batch: Batch) -> Tensor:
    bands = batch.band.clamp(min=0)[:, None, None].expand(-1, 1, outputs.human.shape[2])
    return outputs.human.gather(1, bands)[:, 0]


def _cross_entropy(logits: Tensor, wanted: Tensor) -> Tensor:
    return -(wanted.softmax(1) * logits.log_softmax(1)).sum(1)


def _huber(errors: Tensor, beta: float) -> Tensor:
    return F.smooth_l1_loss(errors, torch.zeros_like(errors), beta=beta, reduction="none")


def _mean(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum() / mask.sum().clamp(min=1)
