import math
import random
from fractions import Fraction

import pytest
from table_game import Subtraction, TableGame, random_dag, random_tree

from goeval import GoevalError
from goeval.theory import (
    Chance,
    Choice,
    End,
    UnsolvableGameError,
    alpha_beta,
    backward_induction,
    iterative_deepening,
    minimax,
)


def estimate(state):
    return Fraction(random.Random(repr(state)).randint(-4, 4), 2)


def textbook(game, state, depth=None, quick=False, ply=0):
    """Plain recursion: ((value, haste), best moves)."""
    node = game.node(state)
    if isinstance(node, End):
        value = node.payoffs[0]
        return (value, quick * ((value > 0) - (value < 0)) * (1000 - ply)), ()
    if ply == depth:
        return (estimate(state), 0), ()
    scores = [textbook(game, game.play(state, m), depth, quick, ply + 1)[0] for m in node.moves]
    best = (max, min)[node.player](scores)
    return best, tuple(m for m, score in zip(node.moves, scores, strict=True) if score == best)


@pytest.mark.parametrize("make", [random_tree, random_dag])
@pytest.mark.parametrize("depth", [None, 3])
@pytest.mark.parametrize("quick", [False, True])
def test_every_search_equals_textbook_minimax(make, depth, quick):
    for seed in range(60):
        game = make(seed)
        score, moves = textbook(game, game.start(), depth, quick)
        options = {"depth": depth, "evaluate": depth and estimate, "quick_wins": quick}
        results = [
            search(game, table=table, **options)
            for search in (minimax, alpha_beta)
            for table in (False, True)
        ]
        assert results[2].nodes <= results[0].nodes
        if depth:
            results.append(iterative_deepening(game, **options))
        for result in results:
            assert (result.value, result.best_moves) == (score[0], moves), seed
            # The line ends in the very leaf that gave the score.
            assert textbook(game, result.line[-1], depth, quick, len(result.line)) == (score, ())


def test_alpha_beta_agrees_with_backward_induction_on_large_dags():
    for seed in range(30):
        game = random_dag(seed, size=150)
        solution, result = backward_induction(game), alpha_beta(game)
        assert (result.value, result.best_moves) == (solution.values()[0], solution.best_moves())
        quick = [search(game, quick_wins=True) for search in (minimax, alpha_beta)]
        assert quick[0].best_moves == quick[1].best_moves
        assert len(quick[0].line) == len(quick[1].line) or not result.value


def test_a_perfectly_ordered_tree_costs_what_knuth_and_moore_say():
    class Uniform:
        leaves = 0

        def start(self):
            return ()

        def node(self, state):
            if len(state) < 4:
                return Choice(len(state) % 2, range(3))
            self.leaves += 1
            value = sum(move * (-1) ** (k + 1) * 10 ** (4 - k) for k, move in enumerate(state))
            return End(value, -value)

        def play(self, state, move):
            return (*state, move)

    alpha_beta(game := Uniform())
    assert game.leaves == 3**2 + 3**2 - 1


@pytest.mark.parametrize("search", [minimax, alpha_beta])
def test_deep_games_need_no_recursion(search):
    assert search(Subtraction(3001)).best_moves == (1,)
    assert len(search(Subtraction(20_000, takes=[1])).line) == 20_000


def test_the_winner_hurries_and_the_loser_holds_out():
    nodes = {"slow": Choice(1, ["won"]), "won": End(1, -1)}
    for player, best in (0, "won"), (1, "slow"):
        game = TableGame({"root": Choice(player, ["slow", "won"])} | nodes)
        assert alpha_beta(game).best_moves == ("slow", "won")
        assert alpha_beta(game, quick_wins=True).best_moves == (best,)


def test_deepening_stops_when_proved_or_out_of_time_or_visits():
    def level(state):
        return 0

    proved = iterative_deepening(Subtraction(7), evaluate=level)
    assert (proved.value, proved.best_moves, proved.proved) == (1, (1,), True)
    assert proved.depth <= 7
    hurried = iterative_deepening(Subtraction(70), evaluate=level, seconds=0)
    assert (hurried.depth, hurried.proved) == (1, False)
    assert 1 < iterative_deepening(Subtraction(70), evaluate=level, limit=200).depth < 20


def test_infinite_estimates_and_constant_sums_are_accepted():
    assert alpha_beta(Subtraction(9), depth=2, evaluate=lambda _: -math.inf).best_moves == (1, 2)
    game = TableGame({0: Choice(1, [1, 2]), 1: End(0.7, 0.3), 2: End(0.1, 0.9)})
    assert alpha_beta(game).value == 0.1


LOOP = {0: Choice(0, [1, 2]), 1: Choice(1, [0]), 2: End(1, -1)}


def test_a_cycle_can_be_searched_to_a_depth():
    assert alpha_beta(TableGame(LOOP), depth=6, evaluate=lambda _: 0).value == 1


@pytest.mark.parametrize("search", [minimax, alpha_beta])
@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        (LOOP, "state 0 can recur"),
        ({0: Chance({1: 1}), 1: End(0, 0)}, "chance moves at state 0"),
        ({0: Choice(0, [1, 2]), 1: End(1, 1), 2: End(0, 0)}, "not zero-sum"),
        ({0: End(1, 2, 3)}, "3 payoffs"),
        ({0: Choice(2, [1]), 1: End(0, 0)}, "player 2 moves"),
    ],
)
def test_games_that_minimax_cannot_handle(search, nodes, message):
    with pytest.raises(UnsolvableGameError, match=message):
        search(TableGame(nodes))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"depth": 2}, "depth and evaluate together"),
        ({"evaluate": estimate}, "depth and evaluate together"),
        ({"depth": -1, "evaluate": estimate}, "0 or more"),
        ({"depth": 1, "evaluate": lambda _: math.nan}, "result of evaluate"),
        ({"depth": 1, "evaluate": lambda _: None}, "result of evaluate"),
        ({"limit": 10}, "more than 10 visits"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(GoevalError, match=message):
        alpha_beta(Subtraction(50), **options)
