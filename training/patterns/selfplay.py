"""The reader plays fights against itself, and what MCTS finds becomes training examples."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress

from goeval import Board, GoevalError
from goeval._core.board import PASS_POINT, indices_of, stone_of, vertex_of
from goeval._core.reading import (
    THREATS,
    CaptureReader,
    ConnectionReader,
    Example,
    LifeReader,
    Reader,
)
from goeval.go.position import stones_of
from goeval.reading.fight import REACH
from goeval.reading.named import fight_at
from training.patterns.positions import Fight

# Makes the reader for a position, or None if there is nothing in it to learn from.
Goal = Callable[[Fight, bytes], Reader | None]

_LONGEST = 7  # positions from one fight
_LOPSIDED = 0.12
_THREATS = (-THREATS, -THREATS, 0, THREATS, THREATS)
_FEW_THREATS = (-1, 0, 0, 0, 0, 1)  # for weights that do not see them, and so expect none
_RANDOM_STONES = (0, 0, 0, 2, 4, 8, 16)
_LARGEST_REGION = 80  # points; larger fights are slow, and teach little more
_ENOUGH_VISITS = 0.04  # of a search, for a position of its tree to be an example
_READ_DEEPLY, _DEEPER = 0.2, 4  # of the close positions of a hard round, and by how much
_PROBED = 0.02  # of the others, since the weights are needed most where MCTS has hardly looked


def life(position: Fight, weights: bytes) -> Reader | None:
    fight = fight_at(*position)
    if fight.inside:
        return None
    region = fight.regions[fight.owner]
    if len(region.defender) > _LARGEST_REGION:
        return None
    targets, rivals = map(stones_of, fight.sides(fight.owner))
    reader = LifeReader(position[0], targets, rivals, 2, weights)
    reader.set_region(region.attacker, region.defender, region.exits)
    reader.set_pruning(True, True, 0 if region.closed else REACH)
    return reader


def capture(position: Fight, weights: bytes) -> Reader | None:
    board, stone, _ = position
    return CaptureReader(board, stone_of(board, stone), weights)


def connection(position: Fight, weights: bytes) -> Reader | None:
    board, first, second = position
    assert second
    return ConnectionReader(board, stone_of(board, first), stone_of(board, second), 2, weights)


def weak_string(position: Fight, rng: random.Random) -> Fight:
    """Any string that the capture goal could be asked about, or else the fight's own."""
    board, stone, _ = position
    weak = [string.stones[0] for string in board.strings() if len(string.liberties) < 6]
    stone = rng.choice(weak or [stone])
    return disturbed(board, stone, rng), stone, None


def disturbed(board: Board, stone: str, rng: random.Random) -> Board:
    """With random stones near this one: games have too few kos, throw-ins and tight races."""
    changed, centre = board.copy(), indices_of(board, stone_of(board, stone))
    for _ in range(rng.choice(_RANDOM_STONES)):
        row, column = (round(rng.gauss(at, 2)) for at in centre)
        with suppress(GoevalError):
            changed.play(rng.choice("bw"), (row, column))
    return changed if changed[stone] == board[stone] else board


def tree_examples(
    reader: Reader, visits: list[tuple[int, int]], enough: int, rng: random.Random, depth: int = 0
) -> Iterator[Example]:
    """From the positions that these (move, visits) lead to, and on down the tree."""
    for move, count in visits if depth < 40 else ():
        is_probed = count < enough and rng.random() < _PROBED
        if count < enough and not is_probed:
            continue
        reader.push(move)
        example = reader.example()
        if example and example.features and example.moves:
            if is_probed:
                yield example._replace(search=reader.mcts(None, 2 * enough))
            else:
                yield example
                # A transposition may know far more than came this way.
                share = min(1, count / example.search.visits)
                onward = [(edge.move, int(edge.visits * share)) for edge in example.search.edges]
                yield from tree_examples(reader, onward, enough, rng, depth + 1)
        reader.pop()


def play_out(
    goal: Goal,
    position: Fight,
    weights: bytes,
    nodes: int,
    rng: random.Random,
    *,
    hard: bool = False,
) -> Iterator[Example]:
    """A side that would lose even with the move plays again, so that the fight stays close."""
    board, stone, rival = position[0].copy(), position[1], position[2]
    colours = ("b", "w") if board[stone] == "b" else ("w", "b")  # the defender first
    for _ in range(_LONGEST):
        if board[stone] != colours[0] or (rival and board[rival] != position[0][rival]):
            return
        reader = goal((board, stone, rival), weights)
        if reader is None:
            return
        threats, values = rng.choice(_THREATS if goal is life else _FEW_THREATS), []
        seki_lives = goal is not life or rng.random() > 0.06
        for attacker_first in (False, True):
            reader.begin(attacker_first, threats, 0, seki_lives)
            found = reader.mcts(None, max(nodes // 6, 1))
            if 0.04 < found.value < 0.96:
                found = reader.mcts(None, nodes)
            if hard and 0.1 < found.value < 0.9 and rng.random() < _READ_DEEPLY:
                found = reader.mcts(None, _DEEPER * nodes)
            values.append(found.value)
            tried = [(edge.move, edge.visits) for edge in found.edges]
            yield from tree_examples(reader, tried, max(round(_ENOUGH_VISITS * nodes), 8), rng)

        turn, plies = values.index(min(values)), 1
        if min(values) >= _LOPSIDED:
            turn, plies = rng.randrange(2), rng.choice([2, 2, 3, 4])
        reader.begin(bool(turn), threats, 0, seki_lives)
        if not all(_play(reader, board, colours[(turn + i) % 2], rng) for i in range(plies)):
            return


def _play(reader: Reader, board: Board, colour: str, rng: random.Random) -> bool:
    """One of the better moves, on both the reader and the board. False if there is none."""
    edges = [edge for edge in reader.mcts(None, 30).edges if edge.move != PASS_POINT]
    with suppress(GoevalError):  # a ko
        if edges:
            move = rng.choices(edges, [e.visits * (e.value + 1e-3) for e in edges])[0].move
            board.play(colour, vertex_of(board, move))
            reader.push(move)
            return True
    return False
