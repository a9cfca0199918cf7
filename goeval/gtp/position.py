"""The commands that set up and change the position."""

import os
from collections.abc import Sequence

import goeval
from goeval._core import board as core
from goeval.errors import GoevalError, IllegalMoveError
from goeval.go import handicap
from goeval.go.board import Board, Colour, Point, indices, parse_colour, player_name, vertices
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.gtp.protocol import real_number, whole_number

commands = Commands()


@commands.add("boardsize", "rectangular_boardsize")
def boardsize(game: Game, columns: str, rows: str | None = None) -> None:
    if rows is None and ":" in columns:  # as KataGo and SGF write it
        columns, rows = columns.split(":", 1)
    size = whole_number(columns), whole_number(rows or columns)
    try:
        game.start(Board(*size))
    except GoevalError:
        raise GoevalError("unacceptable size") from None


@commands.add("clear_board")
def clear_board(game: Game) -> None:
    game.start(Board(*game.board.size))


@commands.add("komi")
def komi(game: Game, points: str) -> None:
    game.komi = real_number(points)


@commands.add("play")
def play(game: Game, colour: str, vertex: str) -> None:
    try:
        game.board.play(colour, vertex)
    except IllegalMoveError:
        raise GoevalError("illegal move") from None


@commands.add("undo")
def undo(game: Game) -> None:
    try:
        game.board.undo()
    except GoevalError:
        raise GoevalError("cannot undo") from None


@commands.add("fixed_handicap")
def fixed_handicap(game: Game, stones: str) -> str:
    count = whole_number(stones)
    points = handicap.fixed_points(*game.board.size, count)
    if not 2 <= count == len(points):
        raise GoevalError("invalid number of stones")
    return _place_handicap(game, points)


@commands.add("place_free_handicap")
def place_free_handicap(game: Game, stones: str) -> str:
    count, (columns, rows) = whole_number(stones), game.board.size
    if not 2 <= count < columns * rows:
        raise GoevalError("invalid number of stones")
    return _place_handicap(game, handicap.free_points(columns, rows, count))


@commands.add("set_free_handicap")
def set_free_handicap(game: Game, *vertex: str) -> None:
    # One stone is no handicap, but that is how Sabaki sends a problem's only black stone.
    columns, rows = game.board.size
    try:
        points = {indices(game.board, v) for v in vertex}
    except GoevalError:
        points = set()
    if not 0 < len(points) == len(vertex) < columns * rows:
        raise GoevalError("bad vertex list")
    _place_handicap(game, vertex)


def _place_handicap(game: Game, points: Sequence[Point]) -> str:
    board = game.board
    if core.heads(board):
        raise GoevalError("board not empty")
    board.setup(black=points)
    board.to_play, game.handicap = "w", len(points)
    return " ".join(vertices(board, (core.point_of(board, point) for point in points)))


@commands.add("gogui-setup")
def gogui_setup(game: Game, *colour_and_vertex: str) -> None:
    if len(colour_and_vertex) % 2:
        raise GoevalError("syntax error: give a colour and a vertex for each stone")
    stones: dict[Colour, list[str]] = {"b": [], "w": []}
    for colour, vertex in zip(colour_and_vertex[::2], colour_and_vertex[1::2], strict=True):
        stones[parse_colour(colour)].append(vertex)
    game.board.setup(black=stones["b"], white=stones["w"])


@commands.add("gogui-setup_player")
def gogui_setup_player(game: Game, colour: str) -> None:
    game.board.to_play = colour


def path_and_move(*words: str) -> tuple[str, int]:
    """GTP has no quoting, so the words of a path with spaces arrive one by one."""
    whole, most = " ".join(words), " ".join(words[:-1])
    if not os.path.isfile(whole) and os.path.isfile(most):
        return os.path.abspath(most), whole_number(words[-1])
    if not os.path.isfile(whole):  # a pipe or a terminal would block the engine
        raise GoevalError(f"cannot load file: there is no file named {words[0]!r:.200}")
    return os.path.abspath(whole), 0


@commands.add("loadsgf")
def loadsgf(game: Game, file: str, *move: str) -> str:
    path, before = path_and_move(file, *move)
    try:
        record = goeval.load(path)
        moves = record.moves
        board = record.board(before - 1 if 0 < before <= len(moves) + 1 else None)
    except GoevalError as error:
        raise GoevalError(f"cannot load file: {error}") from None
    if 0 < before <= len(moves):
        board.to_play = moves[before - 1][0]
    game.start(board)
    game.handicap = record.handicap
    if record._line.header.named_rules or not game.set_rules:  # a command outranks an inference
        game.recorded_rules = record.terms.rules
    if record.komi is not None:
        game.komi = record.komi
    return player_name(board.to_play).lower()


@commands.add("showboard", "goeval-showboard")
def showboard(game: Game) -> str:
    board = game.board
    taken = board.captures
    footer = (
        f"{player_name(board.to_play)} to play. Komi {game.komi:g}. "
        f"Black (X) has captured {taken['b']}, White (O) {taken['w']}."
    )
    return f"\n{board}\n{footer}"
