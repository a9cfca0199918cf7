"""The script that fits the solver's weights."""

import random
from pathlib import Path


def test_it_finds_the_trait_that_tells_the_right_choice(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    from fit_problems import fit

    rng = random.Random(1)
    cases = []
    for _ in range(40):
        choices = [{"size": rng.random(), "noise": rng.random()} for _ in range(4)]
        largest = max(one["size"] for one in choices)
        cases.append([(one, one["size"] == largest) for one in choices])
    weights, _ = fit(cases)
    assert weights["size"] > 4 * abs(weights["noise"])
