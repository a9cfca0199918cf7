"""Fits the weights with which `goeval solve` guesses a problem's question and its answer.

    python benchmarks/fit_problems.py --credit TEXT FOLDER BOOK.sgf enclosed.tst ...

It studies each problem with the present weights, and writes those that make the right first moves
likeliest. What is read depends on the weights, so a second run may gain a little more. No problem
says what its question is: that is a hidden variable, summed over.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from composing import Problem
from numpy.typing import NDArray
from problems import parser_of, problems_of

from goeval._core.board import point_of
from goeval.go.budget import Budget
from goeval.tsumego.odds import WEIGHTS, Traits
from goeval.tsumego.solver import study_of
from goeval.tsumego.study import Study

_DECAY = 0.3  # of the squared weights
_FAULTY = 0.01  # the chance that a problem's answers are past explaining
_STEPS, _RATE = 1500, 0.05

Choices = list[tuple[Traits, float]]  # each with how right it is, from 0 to 1


class Example(NamedTuple):
    targets: list[Traits]
    guesses: Choices
    target_of: list[int | None]  # each guess's


def example_of(study: Study, answers: set[int]) -> Example:
    number = {candidate: i for i, candidate in enumerate(study.traits)}
    return Example(
        list(study.traits.values()),
        [(guess.traits, guess.move in answers) for _, guess in study.guesses],
        [number.get(guess.candidate) for _, guess in study.guesses],
    )


def studied(problem: Problem, nodes: int) -> Example:
    study, _ = study_of(problem.board, Budget(nodes=nodes))
    return example_of(study, {point_of(problem.board, move) for move in problem.answers})


def fit(cases: Sequence[Choices]) -> tuple[dict[str, float], list[NDArray[np.float64]]]:
    """The weights, by Adam, and for each case the chance of each choice being the right one."""
    names = list(dict.fromkeys(name for case in cases for traits, _ in case for name in traits))
    rows = [choice for case in cases for choice in case]
    x = np.array([[traits.get(name, 0) for name in names] for traits, _ in rows], float)
    right = np.array([rightness for _, rightness in rows], float)
    case = np.repeat(np.arange(len(cases)), [len(one) for one in cases])
    weights, mean, square = np.zeros((3, len(names)))
    for step in range(1, _STEPS + 1):
        odds = np.exp(x @ weights)
        chances = odds / np.bincount(case, odds)[case]
        hits = np.bincount(case, chances * right)[case]
        slope = (chances * (right - hits) / (hits + _FAULTY)) @ x - 2 * _DECAY * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights += _RATE * (1 - step / _STEPS) * mean / np.sqrt(square + 1e-9)
    shares = np.split(chances * right / (hits + _FAULTY), np.flatnonzero(np.diff(case)) + 1)
    return dict(zip(names, weights.round(2).tolist(), strict=True)), shares


def weights_of(examples: Sequence[Example]) -> dict[str, dict[str, float]]:
    """A target is as right as it is likely to be the one that the right move answers."""
    examples = [example for example in examples if example.guesses]
    of_guesses, shares = fit([example.guesses for example in examples])
    cases = []
    for example, its_shares in zip(examples, shares, strict=True):
        rightness = np.zeros(len(example.targets))
        for target, share in zip(example.target_of, its_shares, strict=True):
            if target is not None:
                rightness[target] += share
        if rightness.sum() > 0.5:
            cases.append(list(zip(example.targets, rightness / rightness.max(), strict=True)))
    return {"target": fit(cases)[0], "guess": of_guesses}


def main() -> None:
    parser = parser_of(__doc__)
    parser.add_argument("--credit", required=True, help="whose problems they are")
    options = parser.parse_args()
    examples = [studied(problem, options.nodes or 160_000) for problem in problems_of(options)]
    fitted = {"data": options.credit, "problems": len(examples), "weights": weights_of(examples)}
    WEIGHTS.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
