"""`goeval games tictactoe`."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from typer import Option

from goeval.cli.games.common import DOT, ask, dialogue, encode, print_json, print_table, show
from goeval.cli.options import JSON
from goeval.errors import GoevalError
from goeval.files import write_output
from goeval.games.tictactoe import Square, TicTacToe
from goeval.theory import Choice, End, GameGraph, SearchResult, Solution, alpha_beta, to_dot
from goeval.theory.numbers import Number


def tictactoe(
    board: str = Option(".........", help="Nine of X, O and ., row by row."),
    utility: Literal["win", "speed"] = Option(
        "win", help="A win is worth 1, or 810 divided by the moves played."
    ),
    depth: int | None = Option(
        None, min=1, help="Look only this many moves ahead, then count open lines."
    ),
    play: Literal["x", "o"] | None = Option(
        None, case_sensitive=False, help="Play this side yourself."
    ),
    dot: Path | None = DOT,
    as_json: bool = JSON,
) -> None:
    """Solve a tic-tac-toe position, or play from it."""
    game = TicTacToe(board, utility)
    if dot:
        if depth:
            raise GoevalError("--dot draws the whole game solved, so it cannot go with --depth")
        write_output(dot, to_dot(Solution(GameGraph(game)), label=_picture).encode())
    if play:
        _play(game, "xo".index(play), depth, as_json)
        return
    board, node, graph = game.board, game.node(game.board), GameGraph(game)
    result = _search(game, board, depth)
    after = {
        move: _search(game, game.play(board, move), depth and depth - 1)
        for move in (node.moves if isinstance(node, Choice) else ())
    }
    if as_json:
        print_json(
            value=encode(result.value),
            proved=result.proved,
            board=board,
            to_play="xo"[node.player] if isinstance(node, Choice) else None,
            best=result.best_moves,
            moves=[{"move": move, "value": encode(r.value)} for move, r in after.items()],
            positions=len(graph.states),
            games=graph.plays,
        )
        return
    print(_picture(board), end="\n\n")
    if isinstance(node, End):
        print(f"The game is over: {_outcome(result.value)}. Value for X: {show(result.value)}")
        return
    print(f"{'XO'[node.player]} to move: {_verdict(result)}. Value for X: {show(result.value)}")
    print(f"From here: {len(graph.states):,} positions, {graph.plays:,} games\n")
    print_table(
        ["Move", "Value for X", "Result", ""],
        *[
            [_name(move), show(r.value), _verdict(r), "best" if move in result.best_moves else ""]
            for move, r in after.items()
        ],
    )


def _search(game: TicTacToe, board: str, depth: int | None) -> SearchResult[Square]:
    evaluate = None if depth is None else game.open_lines
    return alpha_beta(game, board, depth=depth, evaluate=evaluate)


def _play(game: TicTacToe, user: int, depth: int | None, as_json: bool) -> None:
    board, value = game.board, None
    with dialogue(as_json), suppress(EOFError):
        while isinstance(node := game.node(board), Choice):
            if node.player == user:
                print(_picture(board))
                moves = {f"{row}{column}": (row, column) for row, column in node.moves}
                move = ask("Your row and column, each 0 to 2", moves)
            else:
                # Under either utility, win at once rather than toy with the user.
                move = _search(TicTacToe(utility="speed"), board, depth).best_moves[0]
                print(f"I play {_name(move)}.")
            board = game.play(board, move)
        value = encode(node.payoffs[0])
        print(f"{_picture(board)}\nThe game is over: {_outcome(node.payoffs[0])}.")
    if as_json:
        print_json(value=value, board=board)


def _picture(board: str) -> str:
    return "\n".join(" ".join(board[start : start + 3]) for start in (0, 3, 6))


def _name(move: Square) -> str:
    return f"({move[0]},{move[1]})"


def _outcome(value: Number) -> str:
    return "a draw" if not value else "X wins" if value > 0 else "O wins"


def _verdict(result: SearchResult[Square]) -> str:
    # The heuristic stays strictly between −1 and 1, so anything beyond it is a forced win.
    return "an estimate" if not result.proved and -1 < result.value < 1 else _outcome(result.value)
