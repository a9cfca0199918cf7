"""KataGo's view of positions, with the komi set so that the game is even.

At a fixed komi most amateur games are long decided, and a side that is far ahead gives stones away.
"""

import torch
from torch import Tensor

from training.network.hardware import DEVICE
from training.network.katago_inputs import PLANES, RULES
from training.network.katago_model import Answers, KataGoModel

_KOMI = 7.5
_MOST_KOMI = 80 / 361  # for each point of the board


def even_komi(lead: Tensor, black_to_play: Tensor, area: int) -> Tensor:
    """What the mover gets, given a guess at their lead. It is an even way from the usual komi."""
    usual, most = torch.where(black_to_play, -_KOMI, _KOMI), max(_MOST_KOMI * area, 8)
    return usual + 2 * ((-lead.nan_to_num().clamp(-most, most) - usual) / 2).round()


def ask(teacher: KataGoModel, packed: Tensor, komi: Tensor) -> Answers:
    """`komi` is what the mover gets. The lead is the mover's, by area and before komi."""
    bits = torch.arange(8, device=DEVICE, dtype=torch.uint8)
    planes = (packed[..., None] >> bits & 1).flatten(3)[..., :PLANES].contiguous()
    rules = torch.zeros(len(komi), RULES, device=DEVICE)
    past_a_draw = (komi - planes.shape[1] * planes.shape[2]) % 2  # by area, a draw has a parity
    rules[:, 5], rules[:, 18] = komi / 20, torch.where(past_a_draw < 1, 0.5, -0.5)
    answers = teacher(planes, rules)
    return answers._replace(lead=answers.lead - komi)
