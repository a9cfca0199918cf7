"""Self-play and fitting in rounds. Each round reads with the weights of the one before."""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from goeval import Board
from goeval.weights import write_weights
from training.patterns import games, positions, selfplay
from training.patterns.fitting import Model, Target, target_of

_BATCH = 32
_KEPT_ROUNDS = 12
_REPLAYS = 2  # earlier examples that are studied beside each new one


@dataclass(frozen=True)
class Recipe:
    """All that the weights depend on."""

    goal: str  # one of MODELS
    seed: int = 0
    rounds: int = 200
    examples: int = 15_000  # a round
    nodes: int = 600  # of a search in a close position
    games: int = 200  # of the built-in network against itself
    hard: int = 0  # more rounds, which read close positions more deeply

    def command(self) -> str:
        options = [f"--{name} {value}" for name, value in asdict(self).items() if name != "goal"]
        return " ".join(["python -m training.patterns", self.goal, *options])


def fights_for(
    goal: str, boards: list[Board], rng: random.Random, *, hard: bool = False
) -> Iterator[positions.Fight]:
    """Endless: from these boards, and made up."""
    if goal == "life":
        return positions.fights(boards, 0.25 if hard else 0.35, rng, hard=hard)
    if goal == "capture":
        return (selfplay.weak_string(fight, rng) for fight in positions.fights(boards, 0.8, rng))
    mixed = positions.fights(boards, 0.9, rng)
    return chain.from_iterable(games.nearby_strings(board, rng) for board, *_ in mixed)


def rounds(recipe: Recipe, root: Path | None = None) -> Iterator[tuple[bytes, str]]:
    """The weights after each round, and their losses. `root` holds a folder of more games."""
    weights = None
    for weights, losses in stage(recipe, root):
        yield weights, losses
    if recipe.hard:
        yield from stage(recipe, root, weights)


def stage(
    recipe: Recipe, root: Path | None, start: bytes | None = None
) -> Iterator[tuple[bytes, str]]:
    """The first rounds, or from their weights the hard ones."""
    hard = start is not None
    rng, model = (
        random.Random(f"{recipe.seed} hard" if hard else recipe.seed),
        Model(recipe.goal, start),
    )
    boards = games.network_positions(recipe.games, rng)
    boards += positions.record_positions(root) if root else []
    goal, fights = getattr(selfplay, recipe.goal), fights_for(recipe.goal, boards, rng, hard=hard)
    recent: deque[Target] = deque(maxlen=_KEPT_ROUNDS * recipe.examples)
    weights = model.to_bytes()
    for _ in range(recipe.hard if hard else recipe.rounds):
        played = (
            selfplay.play_out(goal, fight, weights, recipe.nodes, rng, hard=hard)
            for fight in fights
        )
        new = [target_of(one) for one in islice(chain.from_iterable(played), recipe.examples)]
        order = new + rng.sample(list(recent), min(len(recent), _REPLAYS * len(new)))
        rng.shuffle(order)
        recent += new
        losses = [model.learn(order[i : i + _BATCH]) for i in range(0, len(order), _BATCH)]
        model.end_round()
        weights, (value, policy) = model.to_bytes(), np.mean(losses, axis=0)
        yield weights, f"{value:.3f} bits lost on the value, {policy:.3f} on the policy"


def make(recipe: Recipe, path: Path, root: Path | None = None, credit: str = "") -> None:
    """Writes the weights and their manifest after each round, so it can be stopped at any."""
    data = {
        "positions": f"random fights, and {recipe.games} games of the network against itself",
        "labels": "the reader's own MCTS, starting from weights of zero",
    } | ({"games": credit} if root else {})
    for number, (weights, losses) in enumerate(rounds(recipe, root), 1):
        command = replace(
            recipe, rounds=min(number, recipe.rounds), hard=max(number - recipe.rounds, 0)
        ).command()
        command += " --records ROOT --credit TEXT" if root else ""
        write_weights(path, weights, recipe=command, data=data)
        print(f"round {number}: {losses}", flush=True)
