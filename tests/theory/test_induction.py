import random
from fractions import Fraction

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.minimax import expectiminimax
from table_game import Subtraction, TableGame, random_dag, random_odds

from goeval import GoevalError
from goeval.theory import (
    Chance,
    Choice,
    End,
    GameGraph,
    UnsolvableGameError,
    alpha_beta,
    backward_induction,
    power_utility,
    to_dot,
)


def textbook(game, state):
    node = game.node(state)
    if isinstance(node, End):
        return node.payoffs
    values = [textbook(game, move) for move in node.moves]
    if isinstance(node, Choice):
        return max(values, key=lambda value: value[node.player])
    return tuple(np.dot(node.probabilities, values))


def test_random_games_of_three_players_and_chance():
    for seed in range(100):
        game = random_dag(seed, chance=0.4, players=3)
        solution = backward_induction(game)
        assert solution.exact
        assert solution.values() == textbook(game, 0)


def test_affine_rescaling_changes_no_choice():
    for seed in range(60):
        rng, game = random.Random(seed), random_dag(seed, chance=0.4, players=3)
        maps = [(Fraction(rng.randint(1, 99), 7), rng.randint(-50, 50)) for _ in range(3)]
        plain = backward_induction(game)
        scaled = backward_induction(
            game, utilities=[lambda x, a=a, b=b: a * x + b for a, b in maps]
        )
        for state in plain.graph.states:
            assert scaled.best_moves(state) == plain.best_moves(state)
        assert scaled.values() == tuple(
            a * value + b for (a, b), value in zip(maps, plain.values(), strict=True)
        )


def test_a_risk_averse_player_takes_the_sure_thing():
    game = TableGame(
        {
            "root": Choice(0, ["bet", "sure"]),
            "bet": Chance({"won": "1/2", "lost": "1/2"}),
            "sure": End(36),
            "won": End(100),
            "lost": End(0),
        }
    )
    assert backward_induction(game).best_moves() == ("bet",)
    averse = backward_induction(game, utilities=[power_utility("1/2")])
    assert (averse.best_moves(), averse.values(), averse.values("bet")) == (("sure",), (6,), (5,))


def test_random_cycles_match_a_dense_linear_solve():
    for seed in range(40):
        rng, size = random.Random(seed), 12
        nodes = {
            state: Chance(random_odds(rng, sorted({state + 1, *rng.sample(range(size + 2), 2)})))
            for state in range(size)
        }
        step = np.zeros((size, size + 2))
        for state, node in nodes.items():
            step[state, list(node.moves)] = node.probabilities
        expected = np.linalg.solve(np.eye(size) - step[:, :size], step[:, size:] @ [3, -1])
        for ends in (3, -1), (3.0, -1.0):
            solution = backward_induction(TableGame(nodes | {12: End(ends[0]), 13: End(ends[1])}))
            values = [solution.values(state)[0] for state in range(size)]
            assert values == pytest.approx(expected)
            assert {type(value) for value in values} == {Fraction if solution.exact else float}


def test_gamblers_ruin_after_a_choice():
    walk = {k: Chance({k + 1: "3/5", k - 1: "2/5"}) for k in range(1, 300)}
    game = TableGame({"root": Choice(0, [1, 10])} | walk | {0: End(0), 300: End(1)})
    solution, odds = backward_induction(game), Fraction(2, 3)
    assert solution.values() == ((1 - odds**10) / (1 - odds**300),)
    assert solution.best_moves() == (10,)


def test_rounding_does_not_break_a_tie():
    nodes = {0: Choice(0, [1, 2]), 1: End(0.3), 2: End(0.1 + 0.2)}
    assert backward_induction(TableGame(nodes)).best_moves() == (1, 2)


def test_deep_games_need_no_recursion():
    assert backward_induction(Subtraction(6000)).values() == (-1, 1)


class Spiel:
    """An OpenSpiel game as a Game. The state is the history."""

    def __init__(self, name):
        self.states = {(): pyspiel.load_game(name).new_initial_state()}

    def start(self):
        return ()

    def node(self, history):
        state = self.states[history]
        if state.is_terminal():
            return End(*state.returns())
        if state.is_chance_node():
            return Chance(dict(state.chance_outcomes()))
        return Choice(state.current_player(), state.legal_actions())

    def play(self, history, move):
        self.states[*history, move] = self.states[history].child(move)
        return (*history, move)


def test_a_dice_game_agrees_with_openspiel():
    game = Spiel("pig(winscore=4,diceoutcomes=3,horizon=5)")
    expected, _ = expectiminimax(game.states[()], 99, None, 0)
    assert 0 < expected < 1
    assert backward_induction(game).values()[0] == pytest.approx(expected)


def test_nim_agrees_with_openspiel():
    for heaps in "1;2;3", "2;2;1":
        game = Spiel(f"nim(pile_sizes={heaps})")
        assert alpha_beta(game).value == expectiminimax(game.states[()], 99, None, 0)[0]


def test_counting_paths():
    graph = GameGraph(Subtraction(10))
    assert graph.plays == 89  # a Fibonacci number
    assert graph.tree_size == sum([1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89])
    assert graph.paths(depth=99) == graph.paths()
    looping = GameGraph(TableGame({0: Chance({0: "1/2", 1: "1/2"}), 1: End(1)}))
    assert (looping.tree_size, looping.plays, looping.paths(depth=3)) == (None, None, {0: 4, 1: 3})
    with pytest.raises(UnsolvableGameError, match="needs a depth"):
        looping.paths()


def test_dot_shows_values_and_best_moves_and_quotes_text():
    odd = 'a "b" \\ &lt;'
    nodes = {0: Choice(0, [1, odd]), 1: Chance({odd: "1/3", 2: "2/3"}), odd: End(0), 2: End(1)}
    solution = backward_induction(TableGame(nodes))
    dag = to_dot(solution)
    assert '0 [shape=box, label="0\\n(2/3)\\nplayer 0"];' in dag
    assert '0 -> 1 [label="1", style=bold];' in dag
    assert '1 -> 2 [label="a \\"b\\" \\\\ &amp;lt;: 1/3"];' in dag
    drawings = dag, to_dot(solution, tree=True), to_dot(solution, depth=1)
    assert [text.count("shape=") for text in drawings] == [4, 5, 3]
    looping = backward_induction(TableGame({0: Chance({0: "1/2", 1: "1/2"}), 1: End(1)}))
    assert "0 -> 0" in to_dot(looping)
    with pytest.raises(GoevalError, match="more than 20,000 nodes"):
        to_dot(looping, tree=True)


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        (
            {0: Choice(0, [1, 2]), 1: Chance({0: 1}), 2: End(1)},
            "choice at state 0, which can recur",
        ),
        ({0: Chance({1: "1/2", 2: "1/2"}), 1: Chance({1: 1}), 2: End(1)}, "state 1.*for ever"),
        ({0: Chance({0: 1})}, "never ends"),
        ({0: Choice(0, [1, 2]), 1: End(1), 2: End(1, 2)}, "state 2 has 2 payoffs"),
        ({0: Choice(1, [1]), 1: End(1)}, "player 1 moves at state 0"),
        ({0: (1, -1)}, "at state 0: node.. must return"),
        ({0: Choice(0, [None])}, "a state is None"),
    ],
)
def test_games_that_cannot_be_solved(nodes, message):
    with pytest.raises(GoevalError, match=message):
        backward_induction(TableGame(nodes))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Chance({1: "1/2", 2: "1/3"}), "sum to 5/6, not 1"),
        (lambda: Chance({1: 0.5, 2: 0.499}), "sum to 0.999, not 1"),
        (lambda: Chance({1: -1, 2: 2}), "between 0 and 1, not -1"),
        (lambda: Chance([1, 2]), "move: probability"),
        (lambda: Choice(0, [[1]]), "list of hashable moves"),
        (lambda: backward_induction(Subtraction([3])), "state .* not hashable"),
        (lambda: Choice(0, []), "needs a move"),
        (lambda: Choice("x", [1]), "numbered from 0"),
        (lambda: End(), "payoff for each"),
        (lambda: End(float("nan")), "finite"),
        (lambda: End("1e999999999"), "exponent"),
        (lambda: End("1/0"), "divides by zero"),
        (lambda: backward_induction(Subtraction(10**9), limit=99), "more than 99 states"),
        (lambda: backward_induction(Subtraction(3), utilities=[abs]), "2 utilities"),
        (lambda: backward_induction(Subtraction(3)).values((7, 0)), "cannot be reached"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(GoevalError, match=message):
        make()
