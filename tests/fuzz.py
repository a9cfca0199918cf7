"""Random and mutated input for loading, diagrams, GTP and the searches. `make fuzz` runs this.

A GoevalError is a fair answer. Any other exception, a hang or a sanitizer's report is a fault.
Every case has its own seed, and `--case NAME:SEED` runs one again.
"""

import argparse
import contextlib
import faulthandler
import itertools
import os
import pickle
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

import goeval
from goeval._core import board as core
from goeval.gtp import Engine
from goeval.reading.tactics import attack, defend
from goeval.records.problems import is_problem, marks
from goeval.records.tree import line_nodes, to_sgf

ROOT = Path(__file__).resolve().parent.parent
FILES = [
    path.read_bytes()
    for folder in ("sgf_samples", "tests/records/quirks", "tests/data/faults")
    for path in sorted((ROOT / folder).iterdir())
    if path.suffix in (".sgf", ".gib", ".ngf", ".ugf")
]
HANG_SECONDS = 120
VARIANTS = ("raw", "no-self-atari")
SGF_PIECES = [
    *(bytes([byte]) for byte in b"()[];\\:\n\0\x81\xff"),
    *b"(; ;B[] ;W[tt] AB[aa:ss] AE[aa:cc] AW[ab][ba] SZ[2] SZ[25] SZ[3:25] HA[9] PL[2] C[".split(),
    *b"CA[Big5] CA[sjis] CA[utf-16] KM[375] (;GM[1] ;B[aa];W[ba] \x95\\] \xef\xbb\xbf".split(),
]
SGF_TOKENS = [b" ", *rb"( ) ; [ ] ] \ \] C[ C[ B[ ;B[ ;W[bb] B[aa SZ[ AB[ aa x (;GM[1]".split()]
GTP_WORDS = "b w pass 0 1 2 9 25 26 -1 1e9 nan inf 99999999999999999999 I5 Z25 A0 dead é # game.sgf"


def refusing():
    return contextlib.suppress(goeval.GoevalError)


def mutated(rng, data, pieces):
    for _ in range(rng.choice([1, 1, 2, 4, 12])):
        at, source = rng.randint(0, len(data)), rng.randint(0, len(data))
        new = rng.choice([rng.choice(pieces), rng.randbytes(1), data[source : source + 20], b""])
        data = data[:at] + new * rng.choice([1, 1, 1, 30]) + data[at + rng.choice([0, 0, 1, 9]) :]
    return data[: rng.randint(0, len(data))] if rng.random() < 0.1 else data


def random_board(rng):
    """Random play with few early stops, so that eyes, kos and large strings turn up."""
    columns, rows = (rng.choice([2, 3, 4, 5, 6, 7, 9, 9, 13, 19, 25]) for _ in range(2))
    board = goeval.Board(columns, rows, suicide=rng.random() < 0.2, superko=rng.random() < 0.1)
    black_share = rng.choice([0.5, 0.5, 0.7, 0.95])
    for _ in range(int(columns * rows * rng.uniform(0.1, 2.5))):
        point = rng.randrange(rows), rng.randrange(columns)
        with refusing():
            board.play("b" if rng.random() < black_share else "w", point)
            if rng.random() < 0.05:
                board.undo()
    assert core.is_consistent(board)
    return board


def loading(rng):
    data = mutated(rng, b"".join(rng.choices(FILES, k=rng.choice([1, 1, 1, 3]))), SGF_PIECES)
    if rng.random() < 0.5:  # short, and dense in the cases that the repairs tell apart
        data = b"(;" + b"".join(rng.choices(SGF_TOKENS, k=rng.randint(1, 14)))
    with refusing():
        for game in goeval.load_all(data, on_error=lambda error: None):
            record = game.variation(rng.randint(1, game.variations))
            assert core.is_consistent(record.board(len(record.moves)))
            is_problem(record), marks(record)
            written = to_sgf(line_nodes(game)[0])
            assert goeval.load(written).moves == game.moves
            if rng.random() < 0.05:
                record.entropy_maps(rng.choice(VARIANTS))


def diagrams(rng):
    diagram = random_board(rng).to_diagram().encode()
    text = mutated(rng, diagram, [b"X", b"O", b".", b"\n", b" ", b"x"]).decode(errors="replace")
    if rng.random() < 0.5:  # keep the shape, so that the core sees it
        text = "".join(
            rng.choice("XO.") if c != 10 and rng.random() < 0.1 else chr(c) for c in diagram
        )
    with refusing():
        board = goeval.Board.from_diagram(text)
        assert core.is_consistent(board)
        assert pickle.loads(pickle.dumps(board)) == goeval.Board.from_array(board.to_array())


def gtp(rng):
    board = random_board(rng)
    points = [p for s in board.strings() for p in s.stones[:2] + s.liberties[:1]] or ["A1"]
    Path("game.sgf").write_bytes(mutated(rng, rng.choice(FILES), SGF_PIECES))
    with Engine(nodes=300, table_mb=1) as engine:
        names = engine.execute("list_commands").split()
        engine.execute("rectangular_boardsize {} {}".format(*board.size))
        for colour, vertex in board.moves:
            with refusing():
                engine.execute(f"play {colour} {vertex}")
        for _ in range(20):
            kinds = [points, points, ["b", "w"], GTP_WORDS.split()]
            words = [rng.choice(rng.choice(kinds)) for _ in range(rng.choice([0, 1, 1, 2, 2, 3]))]
            line = " ".join([rng.choice(names), *words]).encode()
            if rng.random() < 0.15:
                line = mutated(rng, line, [b" ", b"\t", b"\0", b"7", b"\r"])
            with refusing():  # without slashes, no command can name a file in another folder
                engine.execute(line.decode(errors="replace").replace("/", ""))
        assert core.is_consistent(engine.board)


def searches(rng):
    board = random_board(rng)
    before = board.copy()
    strings = board.strings()
    goeval.entropy_map(board, rng.choice(VARIANTS))
    goeval.feature_planes(board.to_array()[None])
    for string in rng.sample(strings, min(3, len(strings))):
        point, variant = string.stones[0], rng.choice(VARIANTS)
        if (count := goeval.entropy(board, point, variant)).exact:
            orders = list(itertools.islice(goeval.capture_orders(board, point, variant), 3))
            assert [len(order) for order in orders] == [count.moves] * min(count.orders, 3)
        goeval.search(
            board,
            point,
            rng.choice([0, 1, 4, 10, 30]),
            rng.choice(["entropy", "entropy-no-self-atari", "liberties"]),
            to_play=rng.choice("bw"),
            nodes=500,
        )
    assert board == before


def tactics(rng):
    board = random_board(rng)
    before = board.copy()
    strings = board.strings()
    for string in rng.sample(strings, min(6, len(strings))):
        ask = rng.choice([attack, defend])
        found = ask(board, string.stones[0], nodes=rng.choice([1, 50, 2000]))
        assert found.success == (found.move is not None)
    assert board == before


def fights(rng):
    board = random_board(rng)
    before = board.copy()
    strings = board.strings()
    for string in rng.sample(strings, min(3, len(strings))):
        point = string.stones[0]
        enemies = core.string_at(board, core.stone_of(board, point))[2]
        against = rng.choice([None, *(core.vertex_of(board, enemy) for enemy in enemies[:2])])
        with refusing():
            goeval.solve(
                board,
                point,
                against,
                to_play=rng.choice("bw"),
                region=string.liberties if rng.random() < 0.1 else None,
                nodes=rng.choice([1, 100, 3000]),
                table_mb=1,
            )
    assert board == before


TARGETS = {
    target.__name__: target for target in (loading, diagrams, gtp, searches, tactics, fights)
}


def run_case(name, seed):
    """Says whether it passed."""
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    try:
        TARGETS[name](random.Random(seed))
    except Exception:
        print(f"\nfailed: --case {name}:{seed}\n{traceback.format_exc()}", flush=True)
        return False
    finally:
        faulthandler.cancel_dump_traceback_later()
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time, over all targets")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="the first one")
    parser.add_argument("--only", choices=TARGETS)
    parser.add_argument("--case", metavar="NAME:SEED")
    options = parser.parse_args()
    names = [options.only] if options.only else list(TARGETS)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        if options.case:
            name, seed = options.case.split(":")
            return not run_case(name, int(seed))
        # A crash leaves no time to say anything, so each case is written down beforehand.
        print(f"Using {core.__file__}\nAfter a crash, {folder}/case names the case.", flush=True)
        note = os.open("case", os.O_WRONLY | os.O_CREAT)
        failures = 0
        for name in names:
            end = time.process_time() + options.seconds / len(names)
            seed = options.seed
            while time.process_time() < end:
                os.pwrite(note, f"--case {name}:{seed}".ljust(60).encode(), 0)
                failures += not run_case(name, seed)
                seed += 1
            print(f"{name}: {seed - options.seed:,} cases from seed {options.seed}", flush=True)
        print(f"{failures} failed")
        return failures > 0


if __name__ == "__main__":
    sys.exit(main())
