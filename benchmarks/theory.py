"""The game theory solvers against OpenSpiel and Nashpy, in CPU time."""

import argparse
import time
from collections.abc import Callable

import nashpy
import numpy as np
import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

from goeval.games import TicTacToe
from goeval.theory import MatrixGame, alpha_beta


def compare(name: str, ours: Callable[[], float], peer: Callable[[], float], repeats: int) -> None:
    """Takes turns, so that a busy machine slows both alike, and checks that the values agree."""
    best, values = [np.inf, np.inf], [0.0, 0.0]
    for _ in range(repeats):
        for side, solve in enumerate((ours, peer)):
            start = time.process_time()
            values[side] = float(solve())
            best[side] = min(best[side], time.process_time() - start)
    if abs(values[0] - values[1]) > 1e-6:
        raise SystemExit(f"{name}: goeval finds {values[0]} and the peer {values[1]}")
    print(f"{name:<46} {best[0] * 1e3:7.1f} ms {best[1] * 1e3:7.1f} ms {best[1] / best[0]:6.2f}×")


def nashpy_value(payoffs: np.ndarray) -> float:
    row, column = nashpy.Game(payoffs).linear_program()
    return row @ payoffs @ column


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="take the best of this many runs")
    repeats = parser.parse_args().repeats
    print(f"{'':<46} {'goeval':>10} {'peer':>10} {'speed':>7}")

    peer_game = pyspiel.load_game("tic_tac_toe")
    for name, table in ("tic-tac-toe", True), ("tic-tac-toe without the table", False):
        compare(
            f"{name}, OpenSpiel",
            lambda table=table: alpha_beta(TicTacToe(), table=table).value,
            lambda: alpha_beta_search(peer_game)[0],
            repeats,
        )

    rng = np.random.default_rng(0)
    for name, payoffs in (
        ("200×200 floats", rng.normal(size=(200, 200))),
        ("200×200 integers", rng.integers(-100, 101, (200, 200))),
        ("200×200 of 0 and 1", rng.integers(0, 2, (200, 200))),
        ("50×50 integers, solved exactly", rng.integers(-100, 101, (50, 50))),
    ):
        compare(
            f"{name}, Nashpy",
            lambda payoffs=payoffs: MatrixGame(payoffs).solve().value,
            lambda payoffs=payoffs: nashpy_value(payoffs),
            repeats,
        )


if __name__ == "__main__":
    main()
