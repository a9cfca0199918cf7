"""Whole games of the built-in network against itself, and the tactical questions in them."""

import random
from collections.abc import Iterator

from goeval import Board
from goeval.estimate.network import Network
from training.patterns.positions import Fight

_SIDES = (9, 11, 13, 13, 15)
_TEMPERATURES = (1.0, 1.5, 2.0)  # a careless player leaves more to read
_OPENING = 0.12  # of the points: so many moves are too few to fight over
_PAIR_DISTANCES = (2, 2, 2, 3, 3, 3, 4, 4, 5, 7)


def network_game(seed: int) -> list[Board]:
    """The positions after the opening. Moves are drawn from the policy."""
    rng, network = random.Random(seed), Network()
    side, power = rng.choice(_SIDES), 1 / rng.choice(_TEMPERATURES)
    board, positions = Board(side), list[Board]()
    for _ in range(int(0.8 * side * side)):
        policy = network.estimate([board])[0].policy
        if policy[-1] > 0.5:
            break
        move = rng.choices(range(side * side), policy[:-1].round(3) ** power)[0]
        board.play(board.to_play, divmod(move, side))
        positions.append(board.copy())
    return positions[int(_OPENING * side * side) :]


def network_positions(games: int, rng: random.Random) -> list[Board]:
    return [board for _ in range(games) for board in network_game(rng.randrange(1 << 30))]


def nearby_strings(board: Board, rng: random.Random) -> Iterator[Fight]:
    """Two strings of one colour that might be cut apart, if a few tries find any."""
    columns, rows = board.size
    for _ in range(50):
        row, column, far = rng.randrange(rows), rng.randrange(columns), rng.choice(_PAIR_DISTANCES)
        down = rng.randint(0, far)
        other = row + down, column + rng.choice([-1, 1]) * (far - down)
        is_on_board = other[0] < rows and 0 <= other[1] < columns
        if is_on_board and board[other] and board[other] == board[row, column]:
            first, second = (board.string(p).stones for p in rng.sample([(row, column), other], 2))
            if first != second:
                yield board, rng.choice(first), rng.choice(second)
                return
