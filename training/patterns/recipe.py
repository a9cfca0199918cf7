"""Self-play and fitting in rounds. Each round reads with the weights of the one before."""

import random
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import chain, islice
from pathlib import Path

import numpy as np

from goeval.weights import write_weights
from training.patterns import positions, selfplay
from training.patterns.fitting import Model, Target, target_of

_BATCH = 32
_REPLAYED_ROUNDS = 3  # each example is studied in so many rounds


@dataclass(frozen=True)
class Recipe:
    """All that the weights depend on."""

    goal: str  # "life" or "capture"
    seed: int = 0
    rounds: int = 100
    examples: int = 50_000  # a round
    nodes: int = 600  # of a search in a close position
    games: int = 60  # of GNU Go against itself

    def command(self) -> str:
        options = [f"--{name} {value}" for name, value in asdict(self).items() if name != "goal"]
        return " ".join(["python -m training.patterns", self.goal, *options])


def train(recipe: Recipe, report: Callable[[str], None] = print) -> bytes:
    rng, model = random.Random(recipe.seed), Model(recipe.goal)
    if recipe.goal == "life":
        goal, fights = selfplay.life, positions.fights(recipe.games, 0.25, rng)
    else:
        boards = positions.fights(recipe.games, 0.6, rng)
        goal, fights = selfplay.capture, (selfplay.weak_string(board, rng) for board in boards)
    recent: deque[Target] = deque(maxlen=_REPLAYED_ROUNDS * recipe.examples)
    for number in range(1, recipe.rounds + 1):
        weights = model.to_bytes()
        played = (selfplay.play_out(goal, fight, weights, recipe.nodes, rng) for fight in fights)
        recent.extend(map(target_of, islice(chain.from_iterable(played), recipe.examples)))
        order = rng.sample(list(recent), len(recent))
        losses = [model.learn(order[i : i + _BATCH]) for i in range(0, len(order), _BATCH)]
        model.fade()
        value, policy = np.mean(losses, axis=0)
        report(f"round {number}: {value:.3f} bits lost on the value, {policy:.3f} on the policy")
    return model.to_bytes()


def make(recipe: Recipe, path: Path) -> None:
    """Writes the weights, and their manifest beside them."""
    data = {
        "positions": f"random fights, and {recipe.games} games of GNU Go against itself",
        "labels": "the reader's own MCTS, starting from weights of zero",
    }
    write_weights(path, train(recipe), recipe=recipe.command(), data=data)
