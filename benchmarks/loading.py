"""How long reading SGF takes: against sgfmill, and as a collection grows."""

import argparse
import contextlib
import time
from pathlib import Path

from sgfmill import sgf, sgf_moves

import goeval

SAMPLES = Path(__file__).parent.parent / "sgf_samples"


def sgfmill_replay(data):
    board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(data))
    for colour, point in moves:
        if point:
            board.play(*point, colour)
    return len(moves)


def games_in(folder):
    """The bytes of each 19x19 game of 100 moves or more that sgfmill can replay."""
    games = []
    for path in sorted(folder.rglob("*.sgf")):
        with contextlib.suppress(ValueError):
            data = path.read_bytes()
            if sgfmill_replay(data) >= 100 and goeval.load(data).size == (19, 19):
                games.append(data)
    return games


def cpu_seconds(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SAMPLES)
    games = games_in(parser.parse_args().folder)
    some = (games * 200)[: max(200, len(games))]
    theirs = cpu_seconds(lambda: [sgfmill_replay(data) for data in some])
    ours = cpu_seconds(lambda: [goeval.load(data).board() for data in some])
    print(f"{len(games)} games: load().board() takes {ours / theirs:.2f} of sgfmill's time")

    def collection(count):
        data = b"\n".join((games[:100] * count)[:count])
        return cpu_seconds(lambda: sum(1 for _ in goeval.load_all(data)), repeats=2)

    print(f"10,000 games take {collection(10_000) / collection(1_000):.1f} times as long as 1,000")


if __name__ == "__main__":
    main()
