"""The recipe of the model that ranks a mistake's themes."""

import json
import sys
from pathlib import Path

import numpy as np

import goeval
from goeval.review.themes import WEIGHTS

sys.path.append(str(Path(__file__).parents[2]))

from training.themes import features_of, fit


def test_the_shipped_weights_are_for_the_present_features():
    shipped = json.loads(WEIGHTS.read_bytes())
    assert shipped["features"] == [*features_of(goeval.Board(9), "E5")]


def test_the_fit_finds_a_rare_theme_as_readily_as_a_common_one():
    labels = np.array([0] * 360 + [1] * 40)
    values = 100 + 10 * (labels + np.random.default_rng(0).normal(0, 0.4, labels.size))
    rows = np.stack([np.ones_like(values), values], 1)
    guesses = (rows @ fit(rows, labels)).argmax(1)
    assert all((guesses[labels == label] == label).mean() > 0.8 for label in (0, 1))
