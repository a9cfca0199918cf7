"""The recipe for the reader's pattern weights, at tiny counts."""

import json
import random
import subprocess
import sys
from functools import cache
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pytest

from goeval._core.reading import MODELS
from goeval._core.weights import shipped
from goeval.weights import manifest_path, read_weights

sys.path.append(str(Path(__file__).parents[2]))

from training.patterns import selfplay
from training.patterns.fitting import Model, target_of
from training.patterns.recipe import Recipe, fights_for, make, rounds

pytestmark = pytest.mark.parametrize("goal", MODELS)


@cache
def held_out(goal):
    """Read with the shipped weights, from fights that no test trains on."""
    rng = random.Random(99)
    fights = fights_for(goal, [], rng)
    played = (
        selfplay.play_out(getattr(selfplay, goal), f, shipped(goal), 200, rng) for f in fights
    )
    return list(islice(chain.from_iterable(islice(examples, 8) for examples in played), 600))


def train(recipe):
    return list(rounds(recipe))[-1][0]


def predict(goal, weights, example):
    """The value, and the policy's chance for the move that the search chose."""
    _, steps, position_share, move_share = MODELS[goal]
    table = np.frombuffer(weights, np.int8)
    position, *moves = (table[row].sum() / steps for row in example.features)
    bits = position_share * position + move_share * np.log2(np.exp2(moves).sum())
    policy = dict(zip(example.moves, np.exp2(moves) / np.exp2(moves).sum(), strict=True))
    return 1 / (1 + 2**-bits), policy.get(example.search.move, 0)


def test_the_command_in_the_manifest_makes_the_same_bytes(goal, tmp_path):
    recipe, other = (Recipe(goal, seed, 2, 30, 200, 0, 1) for seed in (0, 1))
    make(recipe, path := tmp_path / "weights.bin")
    _, *words = json.loads(manifest_path(path).read_text())["recipe"].split()
    subprocess.run(
        [sys.executable, *words, "--output", again := tmp_path / "again.bin"], check=True
    )
    assert read_weights(path) == read_weights(again) != train(other)


def test_the_examples_describe_what_the_core_computes(goal):
    errors = [predict(goal, shipped(goal), e)[0] - e.search.static_value for e in held_out(goal)]
    assert np.median(np.abs(errors)) < 0.01


def test_self_play_from_nothing_learns_the_value(goal):
    def error(weights):
        return sum(abs(predict(goal, weights, e)[0] - e.search.value) for e in held_out(goal))

    learnt = train(Recipe(goal, rounds=3, examples=300, nodes=100, games=0))
    assert error(learnt) < 0.95 * error(bytes(len(learnt)))


def test_a_good_teachers_policy_carries_over_to_other_fights(goal):
    def hits(weights):
        return sum(predict(goal, weights, e)[1] for e in held_out(goal)[300:])

    model, targets = Model(goal), [target_of(example) for example in held_out(goal)[:300]]
    blank = model.to_bytes()
    for first in list(range(0, 300, 10)) * 5:
        model.learn(targets[first : first + 10])
    assert hits(model.to_bytes()) > 1.3 * hits(blank)
