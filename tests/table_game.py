"""Games written out as tables, and random ones, for testing the general solvers."""

import random
from fractions import Fraction

from goeval.theory import Chance, Choice, End


class TableGame:
    """`nodes` maps each state to its node, the first being the start. A move is the next state."""

    def __init__(self, nodes):
        self.nodes = nodes

    def start(self):
        return next(iter(self.nodes))

    def node(self, state):
        return self.nodes[state]

    def play(self, state, move):
        return move


class Subtraction:
    """Take one or two from a heap; whoever takes the last wins. Multiples of 3 lose."""

    def __init__(self, heap, takes=(1, 2)):
        self.heap, self.takes = heap, takes

    def start(self):
        return self.heap, 0

    def node(self, state):
        heap, player = state
        if not heap:
            return End(1, -1) if player else End(-1, 1)
        return Choice(player, [take for take in self.takes if take <= heap])

    def play(self, state, take):
        return state[0] - take, 1 - state[1]


def random_odds(rng, moves):
    weights = [rng.randint(1, 5) for _ in moves]
    return {move: Fraction(w, sum(weights)) for move, w in zip(moves, weights, strict=True)}


def random_tree(seed):
    """Uneven depth, many ties, and players who may move twice running."""
    rng, nodes = random.Random(seed), {}

    def grow(state):
        if len(state) == 6 or (state and rng.random() < 0.2):
            nodes[state] = End(payoff := rng.randint(-3, 3), -payoff)
        else:
            children = [(*state, k) for k in range(rng.randint(1, 3))]
            nodes[state] = Choice(rng.randrange(2), children)
            for child in children:
                grow(child)

    grow(())
    return TableGame(nodes)


def random_dag(seed, *, size=18, chance=0.0, players=None):
    """States recur at different depths. Zero-sum for two unless `players` is given."""
    rng, nodes = random.Random(seed), {}
    for state in range(size):
        later = range(state + 1, min(size, state + 7))
        if len(later) < 3 or (state and rng.random() < 0.1):
            payoffs = [rng.randint(-3, 3) for _ in range(players or 1)]
            nodes[state] = End(*payoffs) if players else End(payoffs[0], -payoffs[0])
            continue
        moves = rng.sample(later, rng.randint(1, 3))
        if rng.random() < chance:
            nodes[state] = Chance(random_odds(rng, moves))
        else:
            nodes[state] = Choice(rng.randrange(players or 2), moves)
    return TableGame(nodes)
