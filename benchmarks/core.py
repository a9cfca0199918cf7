"""The core's speed on 19x19 games, in units of one move of sgfmill, beside OpenSpiel and GNU Go."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from corpus import parse_folder, records
from sgfmill import boards, common

import goeval
from goeval._core.board import replay_line

MOST_GAMES = 40
ROUNDS = 5

Job = Callable[[], int]  # does some work, and says how many times


def is_plain_game(record: goeval.Record) -> bool:
    """What every peer can replay: alternate moves from an empty board, with nothing odd."""
    moves = record.moves
    return (
        record.size == (19, 19)
        and len(moves) >= 100
        and not record.warnings
        and not record.board(0).strings()
        and all(colour == "bw"[i % 2] for i, (colour, _) in enumerate(moves))
        and len(record.board().moves) == len(moves)
    )


def stone_moves(record: goeval.Record) -> list[tuple[str, str]]:
    return [move for move in record.moves if move[1] != "PASS"]


def sgfmill_play(games: list[goeval.Record]) -> Job:
    lines = [[(*common.move_from_vertex(v, 19), c) for c, v in stone_moves(g)] for g in games]

    def job() -> int:
        for line in lines:
            play = boards.Board(19).play
            for row, column, colour in line:
                play(row, column, colour)
        return sum(map(len, lines))

    return job


def native_replay(games: list[goeval.Record]) -> Job:
    lines = [(game._line.steps, len(game.moves)) for game in games]

    def job() -> int:
        for steps, moves in lines:
            replay_line(goeval.Board(19), steps, moves)
        return sum(moves for _, moves in lines)

    return job


def python_play(games: list[goeval.Record]) -> Job:
    lines = [game.moves for game in games]

    def job() -> int:
        for line in lines:
            play = goeval.Board(19).play
            for colour, vertex in line:
                play(colour, vertex)
        return sum(map(len, lines))

    return job


def entropy_maps(games: list[goeval.Record]) -> Job:
    return lambda: sum(len(game.entropy_maps()) for game in games)


def fights(game: goeval.Record) -> list[tuple[int, str]]:
    """(move, stone) for the strings of three stones or more and two to five liberties."""
    return [
        (move, string.stones[0])
        for move in range(100, len(game.moves) + 1, 80)
        for string in game.board(move).strings()
        if len(string.stones) >= 3 and 2 <= len(string.liberties) <= 5
    ]


def search_nodes(games: list[goeval.Record]) -> Job:
    targets = [(game.board(move), stone) for game in games[:8] for move, stone in fights(game)]
    return lambda: sum(goeval.search(board, stone, depth=6).nodes for board, stone in targets)


def openspiel_play(games: list[goeval.Record]) -> Job | None:
    try:
        import pyspiel
    except ImportError:
        return None
    go = pyspiel.load_game("go", {"board_size": 19})
    lines = []
    for game in games:
        points = [common.move_from_vertex(vertex, 19) for _, vertex in game.moves]
        lines.append([r * 19 + c for r, c in points[: [*points, None].index(None)]])

    def job() -> int:
        for line in lines:
            play = go.new_initial_state().apply_action
            for action in line:
                play(action)
        return sum(map(len, lines))

    return job


def gnugo_seconds(games: list[goeval.Record]) -> dict[str, float]:
    """By GNU Go's own clock and counter: a move sent over GTP, and a node of its `attack`."""
    program = shutil.which("gnugo", path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
    if program is None:
        return {}

    def run(commands: list[str]) -> tuple[float, int]:
        script = "\n".join(["cputime", *commands, "cputime", "get_reading_node_counter", ""])
        done = subprocess.run(
            [program, "--mode", "gtp"], input=script, capture_output=True, text=True, check=True
        )
        replies = [reply[1:] for reply in done.stdout.strip().split("\n\n")]
        return float(replies[-2]) - float(replies[0]), int(replies[-1])

    plays, attacks = [], []
    for game in games:
        targets = fights(game)
        plays.append("clear_board")
        attacks.append("clear_board")
        for number, (colour, vertex) in enumerate(game.moves, 1):
            plays.append(f"play {colour} {vertex}")
            attacks += [plays[-1], *(f"attack {s}" for move, s in targets if move == number)]
    playing = run(plays * 10)[0] / 10
    reading, nodes = run(attacks)
    return {
        "GNU Go, play over GTP": playing / len(plays),
        "GNU Go, a node of attack": (reading - playing) / max(1, nodes),
    }


def best_seconds(jobs: dict[str, Job], clock: Callable[[], float]) -> dict[str, float]:
    """For one piece of work. The jobs take turns, so that a busy spell hits them all alike."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            started, done = clock(), 0
            while clock() - started < 0.05:
                done += job()
            best[name] = min(best[name], (clock() - started) / max(1, done))
    return best


def thread_gain(games: list[goeval.Record]) -> float:
    stack = np.array([g.board(m).to_array() for g in games for m in range(0, len(g.moves), 10)])

    def job(threads: int) -> int:
        return len(goeval.feature_planes(stack, threads=threads))

    seconds = best_seconds({"one": partial(job, 1), "two": partial(job, 2)}, time.perf_counter)
    return seconds["one"] / seconds["two"]


def main() -> None:
    folder = parse_folder(__doc__)
    games = [record for record in records(folder) if is_plain_game(record)][:MOST_GAMES]
    if not games:
        raise SystemExit(f"{folder} has no even 19x19 game of 100 moves or more")
    jobs = {
        "sgfmill, Board.play": sgfmill_play(games),
        "goeval, native replay of a move": native_replay(games),
        "goeval, Board.play from Python": python_play(games),
        "goeval, entropy_maps per position": entropy_maps(games),
        "goeval, a node of search": search_nodes(games),
    }
    if openspiel := openspiel_play(games):
        jobs["OpenSpiel, apply_action from Python"] = openspiel
    seconds = best_seconds(jobs, time.process_time) | gnugo_seconds(games)

    print(f"{len(games)} games, {sum(len(game.moves) for game in games):,} moves")
    for name, each in seconds.items():
        units = each / seconds["sgfmill, Board.play"]
        ratio = f"1/{1 / units:.0f}" if 0 < units < 0.2 else f"{units:.2f}"
        print(f"{name:38}{each * 1e9:9,.0f} ns {ratio:>7}")
    for peer in ("OpenSpiel", "GNU Go"):
        if not any(name.startswith(peer) for name in seconds):
            print(f"{peer} is not installed")
    print(f"feature planes, two threads against one: {thread_gain(games):.2f} times as fast")


if __name__ == "__main__":
    main()
