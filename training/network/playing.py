"""Lines over the whole board: people's games, and the teacher's and the student's own play."""

from goeval import Board
from goeval.estimate.inputs import index_of
from goeval.go.handicap import fixed_points
from training.network.lines import Line, Material, Position

_RUN = 3  # positions in a row
_OPENING = 20  # moves, which many games share


def record(material: Material) -> Line:
    """Half of a game's positions, in short runs."""
    game, rng = next(material.games), material.rng
    for start in rng.permutation(range(rng.integers(2 * _RUN), game.length, 2 * _RUN)).tolist():
        if start < _OPENING and rng.random() < 0.6:
            continue
        board = game.board(start)
        for turn in range(start, min(start + _RUN, game.length)):
            colour, point = game.move(turn)
            if colour != board.to_play:
                break
            after = board.copy()
            after.play(colour, point)
            move = after.moves[-1][1]
            band = -1 if move == "PASS" else game.band(colour)
            yield Position(board, turn > start, (band, index_of(board, move)))
            board = after


def opening(material: Material) -> Line:
    """From an empty board, a handicap, or a few stones anywhere."""
    board, rng, (columns, rows) = Board(*material.size, superko=True), material.rng, material.size
    if rng.random() < 0.2 and min(columns, rows) >= 9:
        count = int(rng.integers(2, min(columns, rows) // 2 + 1))
        board.setup(black=fixed_points(columns, rows, count))
        board.to_play = "w"
    for _ in range(rng.choice([0, 0, 1, 2, 4, columns // 2])):
        point = int(rng.integers(rows)), int(rng.integers(columns))
        if board.is_legal(board.to_play, point):
            board.play(board.to_play, point)
    yield from _play_on(material, board, int(rng.integers(columns * rows // 4, columns * rows)))


def middle_game(material: Material) -> Line:
    board = material.game_position(0.03, 0.9)
    yield from _play_on(material, board, int(material.rng.integers(4, 24)))


def ending(material: Material) -> Line:
    """Most records stop before the count."""
    board = material.game_position(1.0)
    if (board.to_array() != 0).mean() > 0.5:
        yield from _play_on(material, board, 100)


def _play_on(material: Material, board: Board, moves: int) -> Line:
    """The student plays some moves, so that the teacher's replies show what is wrong with them."""
    rng, passes = material.rng, 0
    temperature, students_share = rng.uniform(0.6, 1.2), rng.choice([0, 0.5, 1])
    for turn in range(moves + 1):
        answer = yield Position(board, follows=turn > 0)
        if passes == 2:
            return
        policy = answer.student if rng.random() < students_share else answer.teacher
        passes = passes + 1 if material.play(board, policy, temperature) == "PASS" else 0
