"""The CPU time of each command, Python function and GTP question, the worst against its peer first.

    python benchmarks/interfaces.py [GAMES] [--katago MODEL] [--only PATTERN]

Each has a small and a large input, and its default limit. The rows that count by the move, the
position or the node use the 19x19 games in the folder GAMES. GNU Go is a peer if it is on the PATH.
"""

import argparse
import inspect
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, closing
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

import nashpy
import numpy as np
import pyspiel
from corpus import GENERATED, records
from open_spiel.python.algorithms.minimax import alpha_beta_search
from sgfmill import boards, common, sgf, sgf_moves
from timers import Engine, Timer, best, call, clock_of, command, newest_child

import goeval
from goeval import games, theory
from goeval.cli import COMMANDS

SAMPLES = Path(__file__).parents[1] / "sgf_samples"
GOEVAL = sys.executable, "-m", "goeval"
ONE_THREAD = dict.fromkeys(["numAnalysisThreads", "numEigenThreadsPerModel", "nnMaxBatchSize"], 1)
# It keeps its readings, and its last count.
GNU_GO_FORGETS = "boardsize 3", "clear_board", "final_score", "clear_cache"


class Row(NamedTuple):
    name: str
    given: str
    ours: Timer
    peer: str = ""
    theirs: Timer | None = None


class Position(NamedTuple):
    """In a game: a string that is short of liberties, and a friend and an enemy near it."""

    size: str
    file: Path
    move: int
    stone: str
    friend: str
    enemy: str


POSITIONS = (
    Position("9x9", SAMPLES / "game-9x9.sgf", 40, "A5", "C6", "A6"),
    Position("19x19", SAMPLES / "game-19x19-handicap.sgf", 215, "C17", "C15", "C16"),
)
PROBLEMS = {"a corner problem": "problems.sgf", "a big-eye race": "race-big-eye.sgf"}


class Peers:
    def __init__(self, stack: ExitStack, model: str | None) -> None:
        self.gnugo_path, self._stack, self._model = shutil.which("gnugo"), stack, model
        self.goeval = stack.enter_context(closing(Engine(*GOEVAL, "gtp")))
        self._gnugo = self.gnugo_path and stack.enter_context(
            closing(Engine(self.gnugo_path, "--mode", "gtp", forget=GNU_GO_FORGETS))
        )
        self._katago = cache(self._start_katago)

    def gnugo(self, at: Position, question: str) -> tuple[str, Timer] | tuple[()]:
        return ("GNU Go", self._gnugo.question(at.file, at.move, question)) if self._gnugo else ()

    def katago(self, positions: list[goeval.Board]) -> tuple[str, Timer] | tuple[()]:
        """One evaluation of each. The komi is always new, so that its cache does not answer."""

        def timer() -> float:
            engine, clock, komis = self._katago(max(positions[0].size))
            start = clock()
            engine.estimate(positions, komi=next(komis) % 120 / 2 - 30)
            return clock() - start

        return (f"KataGo, {len(positions)} evaluated", timer) if self._model else ()

    def _start_katago(self, size: int) -> tuple[goeval.KataGo, Timer, Iterator[int]]:
        settings = ONE_THREAD | {"maxBoardSizeForNNBuffer": size}
        engine = self._stack.enter_context(goeval.KataGo(self._model, settings=settings))
        engine.estimate([goeval.Board(size)])
        return engine, newest_child(), iter(range(10**9))


def sgfmill_replay(data: bytes) -> None:
    board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(data))
    for colour, point in moves:
        if point:
            board.play(*point, colour)


def by_the_move(folder: Path) -> Iterator[Row]:
    played = (r for r in records(folder) if r.size == (19, 19) and len(r.moves) >= 100)
    played = list(islice((r for r in played if not (r.warnings or r.board(0).strings())), 40))
    lines = [[move for move in record.moves if move[1] != "PASS"] for record in played]
    points = [[(*common.move_from_vertex(v, 19), c) for c, v in line] for line in lines]
    moves, given = sum(map(len, lines)), f"{len(played)} games"

    def replay(start: Callable[[], Callable[..., object]], lines: list[list[tuple]]) -> None:
        for line in lines:
            play = start()
            for move in line:
                play(*move)

    unit = "a move of sgfmill", call(partial(replay, lambda: boards.Board(19).play, points), moves)
    ours = call(partial(replay, lambda: goeval.Board(19).play, lines), moves)
    yield Row("Board.play", given, ours, *unit)
    yield Row(
        "Record.board, a move", given, call(lambda: [r.board() for r in played], moves), *unit
    )
    positions = sum(len(record.moves) + 1 for record in played)
    ours = call(lambda: [record.entropy_maps()[0, 0, 0] for record in played], positions)
    yield Row("Record.entropy_maps, a position", given, ours, *unit)

    later = [r.board(move) for r in played[:8] for move in range(100, len(r.moves) + 1, 80)]
    targets = [
        (board, string.stones[0])
        for board in later
        for string in board.strings()
        if len(string.stones) >= 3 and 2 <= len(string.liberties) <= 5
    ]

    def node(depth: int, evaluator: str) -> float:
        start = time.process_time()
        nodes = sum(goeval.search(*target, depth, evaluator).nodes for target in targets)
        return (time.process_time() - start) / nodes

    given = f"{len(targets)} strings"
    yield Row("search, a node", f"{given}, 6 plies", partial(node, 6, "entropy"), *unit)
    ours, raw = partial(node, 4, "entropy-no-self-atari"), partial(node, 4, "entropy")
    yield Row("search, a no-self-atari node", f"{given}, 4 plies", ours, "a raw node", raw)


def in_a_game(at: Position, peers: Peers) -> Iterator[Row]:
    record, data, stone = goeval.load(at.file), at.file.read_bytes(), at.stone
    board, every = record.board(at.move), [record.board(m) for m in range(len(record.moves) + 1)]
    colour, move = record.moves[at.move]
    end = at._replace(move=len(record.moves))
    look, looks = peers.katago([board]), peers.katago(every)
    functions = {
        "load": (lambda: goeval.load(data).board(), "sgfmill", call(partial(sgfmill_replay, data))),
        "load_all": (lambda: list(goeval.load_all(data * 100)),),
        "entropy": (lambda: goeval.entropy(board, stone),),
        "entropy, alternating": (lambda: goeval.entropy(board, stone, "alternating"),),
        "entropy_map": (lambda: goeval.entropy_map(board),),
        "capture_orders": (lambda: list(islice(goeval.capture_orders(board, stone), 100)),),
        "feature_planes": (lambda: goeval.feature_planes(every, threads=1),),
        "search": (lambda: goeval.search(board, stone),),
        "attack": (lambda: goeval.attack(board, stone), *peers.gnugo(at, f"attack {stone}")),
        "defend": (lambda: goeval.defend(board, stone), *peers.gnugo(at, f"defend {stone}")),
        "connect": (
            lambda: goeval.connect(board, stone, at.friend, to_play=board[stone]),
            *peers.gnugo(at, f"connect {stone} {at.friend}"),
        ),
        "solve": (
            lambda: goeval.solve(board, stone, to_play=board[stone]),
            *peers.gnugo(at, f"owl_defend {stone}"),
        ),
        "fights": (lambda: goeval.fights(board),),
        "groups": (lambda: goeval.groups(board), *peers.gnugo(at, f"dragon_status {stone}")),
        "ownership": (lambda: goeval.ownership(board), *look),
        "evaluate, one visit": (lambda: goeval.evaluate(board, nodes=1), *look),
        "human_moves": (lambda: goeval.human_moves(board, rank="10k"), *look),
        "name_move": (lambda: goeval.name_move(board, move),),
        "score": (lambda: goeval.score(record), *peers.gnugo(end, "final_score")),
        "review_move": (lambda: goeval.review_move(board, move),),
        "review_game": (lambda: goeval.review_game(record, threads=1), *looks),
    }
    for name, (work, *peer) in functions.items():
        yield Row(name, at.size, call(work), *peer)

    shared = [f"{name} {stone}" for name in ("attack", "defend", "owl_attack", "owl_defend")]
    shared += [f"connect {stone} {at.friend}", f"disconnect {stone} {at.friend}", "showboard"]
    shared += [f"dragon_status {stone}", f"analyze_semeai {stone} {at.enemy}", f"genmove {colour}"]
    shared += [f"play {colour} {move}", f"loadsgf {at.file}"]
    own = [f"goeval-entropy {stone}", f"goeval-search {stone}", f"goeval-solve {colour} {stone}"]
    own += ["goeval-heat_map", "goeval-labels", "goeval-pass_alive"]
    asked = [(at, text) for text in shared + own]
    for where, text in [*asked, (end, "final_score"), (end, "final_status_list dead")]:
        ours = peers.goeval.question(at.file, where.move, text)
        peer = () if text in own else peers.gnugo(where, text)
        yield Row(f"GTP {text.split()[0]}", at.size, ours, *peer)

    def run(*words: object) -> Timer:
        return command(*GOEVAL, words[0], at.file, *words[1:])

    count = peers.gnugo_path and command(peers.gnugo_path, "--score", "finish", "-l", at.file)
    yield Row("goeval score", at.size, run("score"), *(("GNU Go", count) if count else ()))
    yield Row("goeval analyse", at.size, run("analyse", "--move", at.move))
    yield Row("goeval solve", at.size, run("solve", "--move", at.move, "--at", stone))
    yield Row("goeval serve", at.size, partial(first_page, at.file))
    yield Row("goeval review", at.size, run("review"), *looks)
    if at is POSITIONS[0]:  # each is a review, and a little more
        player = record.players["b"]
        yield Row("study", at.size, call(lambda: goeval.study([record], player)), *looks)
        yield Row("problems", at.size, call(lambda: list(goeval.problems(record))), *looks)
        found = cache(lambda: goeval.study([record], player))
        yield Row("study_page", at.size, lambda: call(partial(goeval.study_page, found()))())
        yield Row("goeval study", at.size, run("study", "--player", player), *looks)
        yield Row("goeval problems", at.size, run("problems", "-o", "drills.sgf"), *looks)


def first_page(file: Path) -> float:
    words = [*GOEVAL, "serve", file, "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            urlopen(server.stdout.readline().decode().strip()).close()
            return clock_of(server.pid)()
        finally:
            server.terminate()


def in_a_problem(given: str, file: Path) -> Iterator[Row]:
    record = next(iter(goeval.load_all(file)))
    solution = goeval.solve(board := record.board(0))
    proof, tree = goeval.export_proof(board, solution), goeval.answer_tree(record)
    answers = goeval.load(tree.to_sgf())
    functions = {
        "solve": lambda: goeval.solve(board),
        "export_proof": lambda: goeval.export_proof(board, solution),
        "verify": lambda: goeval.verify(proof),
        "answer_tree": lambda: goeval.answer_tree(record),
        "what_if": lambda: goeval.what_if(record, solution.line[:1]),
        "check": lambda: goeval.check(answers),
        "problem_sheet": lambda: goeval.problem_sheet([tree]),
        "problem_deck": lambda: goeval.problem_deck([tree]),
    }
    yield from (Row(name, given, call(work)) for name, work in functions.items())
    Path("proof.sgf").write_bytes(proof)
    Path("answers.sgf").write_bytes(tree.to_sgf())
    yield Row("goeval verify", given, command(*GOEVAL, "verify", "proof.sgf"))
    yield Row("goeval check", given, command(*GOEVAL, "check", "answers.sgf"))


def corpora() -> Iterator[Row]:
    data = (SAMPLES / "game-19x19.sgf").read_bytes()
    for count in 100, 2000:
        Path("games.sgf").write_bytes(data * count)
        ours = command(*GOEVAL, "batch", "games.sgf", "-o", "rows.csv", "--jobs", 1, "--quiet")
        theirs = call(partial(sgfmill_replay, data), 1 / count)
        yield Row("goeval batch", f"{count:,} games", ours, "sgfmill's replay", theirs)
    numpy = "importing NumPy", command(sys.executable, "-c", "import numpy")
    yield Row("goeval --version", "", command(*GOEVAL, "--version"), *numpy)
    yield Row("goeval gtp", "to its first reply", command(*GOEVAL, "gtp", typed="name\n"), *numpy)


def game_theory() -> Iterator[Row]:
    spiel = "OpenSpiel", call(partial(alpha_beta_search, pyspiel.load_game("tic_tac_toe")))
    noughts, given = games.TicTacToe(), "tic-tac-toe"
    for name, solve in {
        "alpha_beta": theory.alpha_beta,
        "alpha_beta, table=False": partial(theory.alpha_beta, table=False),
        "minimax": theory.minimax,
        "iterative_deepening": partial(theory.iterative_deepening, evaluate=noughts.open_lines),
        "backward_induction": theory.backward_induction,
    }.items():
        peer = spiel if name.startswith("alpha_beta") else ()
        yield Row(f"theory.{name}", given, call(partial(solve, noughts)), *peer)
    race = call(lambda: theory.backward_induction(games.Race(200, p="3/5")))
    yield Row("theory.backward_induction", "a race to 200", race)

    rng = np.random.default_rng(0)
    for given, payoffs in {
        "10x10 integers, exactly": rng.integers(-100, 101, (10, 10)),
        "50x50 integers, exactly": rng.integers(-100, 101, (50, 50)),
        "200x200 floats": rng.normal(size=(200, 200)),
    }.items():
        ours = call(lambda payoffs=payoffs: theory.MatrixGame(payoffs).solve())
        theirs = call(nashpy.Game(payoffs).linear_program)
        yield Row("theory.MatrixGame.solve", given, ours, "Nashpy, in floats", theirs)
        np.savetxt("payoffs.csv", payoffs, "%g", ",")
        yield Row("theory.read_matrix", given, call(lambda: theory.read_matrix("payoffs.csv")))
    for words in "tictactoe", "chaos", "race --to 4", "race --to 200", "rps", "lottery":
        yield Row("goeval games", words, command(*GOEVAL, "games", *words.split()))
    yield Row("goeval games", "matrix, 200x200", command(*GOEVAL, "games", "matrix", "payoffs.csv"))


def rows(folder: Path, peers: Peers) -> Iterator[Row]:
    yield from by_the_move(folder)
    for at in POSITIONS:
        yield from in_a_game(at, peers)
    for given, name in PROBLEMS.items():
        yield from in_a_problem(given, SAMPLES / name)
    yield from corpora()
    yield from game_theory()


def shown(seconds: float) -> str:
    scale, unit = next(
        (s, u) for s, u in ((1, "s"), (1e3, "ms"), (1e6, "µs"), (1e9, "ns")) if seconds * s >= 1
    )
    return f"{seconds * scale:.3g} {unit}"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("games", nargs="?", type=lambda p: Path(p).resolve(), default=GENERATED)
    parser.add_argument("--katago", metavar="MODEL", type=lambda path: Path(path).resolve())
    parser.add_argument("--only", metavar="PATTERN", default="", help="that a row's name must hold")
    options, results, names = parser.parse_args(), [], set()
    with ExitStack() as stack:
        stack.enter_context(chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        for row in rows(options.games, Peers(stack, options.katago)):
            names.add(row.name.partition(",")[0])
            if re.search(options.only, row.name):
                ours, *theirs = best(*filter(None, [row.ours, row.theirs]))
                results.append((ours / theirs[0] if theirs else 0, ours, row))

    print("| What | Input | CPU time | Of the peer's | Peer |\n" + "|---" * 5 + "|")
    for ratio, seconds, row in sorted(results, key=lambda result: result[:2], reverse=True):
        share = f"{ratio:.3g}" if ratio else ""
        print("|", " | ".join([row.name, row.given, shown(seconds), share, row.peer]), "|")
    public = {name for name in goeval.__all__ if inspect.isfunction(getattr(goeval, name))}
    if missed := (public - {"serve"} | {f"goeval {name}" for name in COMMANDS}) - names:
        sys.exit(f"Not timed: {', '.join(sorted(missed))}")


if __name__ == "__main__":
    main()
