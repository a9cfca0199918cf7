"""`goeval games tictactoe`."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from goeval.cli.games.common import (
    AsJson,
    DotFile,
    ask,
    dialogue,
    encode,
    print_json,
    print_table,
    show,
    write_dot,
)
from goeval.errors import GoevalError
from goeval.games.tictactoe import Square, TicTacToe
from goeval.theory import Choice, End, GameGraph, SearchResult, Solution, alpha_beta, to_dot
from goeval.theory.numbers import Number, whole_number


class _Utility(StrEnum):
    win = "win"
    speed = "speed"


class _Side(StrEnum):
    x = "x"
    o = "o"


def tictactoe(
    board: Annotated[str, typer.Option(help="Nine of X, O and ., row by row.")] = ".........",
    utility: Annotated[
        _Utility, typer.Option(help="A win is worth 1, or 810 divided by the moves played.")
    ] = _Utility.win,
    depth: Annotated[
        int | None, typer.Option(help="Look only this many moves ahead, then count open lines.")
    ] = None,
    play: Annotated[
        _Side | None, typer.Option(case_sensitive=False, help="Play this side yourself.")
    ] = None,
    dot: DotFile = None,
    as_json: AsJson = False,
) -> None:
    """Solve a tic-tac-toe position, or play from it."""
    game = TicTacToe(board, "speed" if utility is _Utility.speed else "win")
    if depth is not None:
        whole_number(depth, "--depth", 1)
    graph = GameGraph(game)
    if dot:
        if depth:
            raise GoevalError("--dot draws the whole game solved, so it cannot go with --depth")
        write_dot(dot, to_dot(Solution(graph), label=_picture))
    if play:
        _play(game, "xo".index(play), depth, as_json)
    else:
        _analyse(game, graph, depth, as_json)


def _search(game: TicTacToe, board: str, depth: int | None) -> SearchResult[Square]:
    evaluate = None if depth is None else game.open_lines
    return alpha_beta(game, board, depth=depth, evaluate=evaluate)


def _analyse(
    game: TicTacToe, graph: GameGraph[str, Square], depth: int | None, as_json: bool
) -> None:
    board, node = game.board, game.node(game.board)
    result = _search(game, board, depth)
    after = {
        move: _search(game, game.play(board, move), depth and depth - 1)
        for move in (node.moves if isinstance(node, Choice) else ())
    }
    if as_json:
        print_json(
            {
                "value": encode(result.value),
                "proved": result.proved,
                "board": board,
                "to_play": "xo"[node.player] if isinstance(node, Choice) else None,
                "best": result.best_moves,
                "moves": [{"move": move, "value": encode(r.value)} for move, r in after.items()],
                "positions": len(graph.states),
                "games": graph.plays,
            }
        )
        return
    print(_picture(board), end="\n\n")
    if isinstance(node, End):
        print(f"The game is over: {_outcome(result.value)}. Value for X: {show(result.value)}")
        return
    print(f"{'XO'[node.player]} to move: {_verdict(result)}. Value for X: {show(result.value)}")
    print(f"From here: {len(graph.states):,} positions, {graph.plays:,} games\n")
    print_table(
        [["Move", "Value for X", "Result", ""]]
        + [
            [_name(move), show(r.value), _verdict(r), "best" * (move in result.best_moves)]
            for move, r in after.items()
        ]
    )


def _play(game: TicTacToe, user: int, depth: int | None, as_json: bool) -> None:
    out = dialogue(as_json)
    board = game.board
    while isinstance(node := game.node(board), Choice):
        if node.player == user:
            print(_picture(board), file=out)
            parse: Callable[[str], Square | None] = partial(_parse_move, node.moves)
            if (move := ask("Your row and column, each 0 to 2", parse, out)) is None:
                break
        else:
            # Under either utility, win at once rather than toy with the user.
            move = _search(TicTacToe(utility="speed"), board, depth).best_moves[0]
            print(f"I play {_name(move)}.", file=out)
        board = game.play(board, move)
    value = node.payoffs[0] if isinstance(node, End) else None
    if value is not None:
        print(f"{_picture(board)}\nThe game is over: {_outcome(value)}.", file=out)
    if as_json:
        print_json({"value": None if value is None else encode(value), "board": board})


def _parse_move(legal: tuple[Square, ...], text: str) -> Square | None:
    match = re.fullmatch(r"\(?([012])[ ,]*([012])\)?", text)
    move = (int(match[1]), int(match[2])) if match else None
    return move if move in legal else None


def _picture(board: str) -> str:
    return "\n".join(" ".join(board[start : start + 3]) for start in (0, 3, 6))


def _name(move: Square) -> str:
    return f"({move[0]},{move[1]})"


def _outcome(value: Number) -> str:
    return "a draw" if not value else "X wins" if value > 0 else "O wins"


def _verdict(result: SearchResult[Square]) -> str:
    # The heuristic stays strictly between −1 and 1, so anything beyond it is a forced win.
    return "an estimate" if not result.proved and -1 < result.value < 1 else _outcome(result.value)
