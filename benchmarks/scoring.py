"""How often goeval agrees with GNU Go on the dead stones, in games GNU Go plays against itself."""

import argparse
import random
from contextlib import closing
from itertools import product

from sgfmill.common import format_vertex

from goeval import GoevalError
from goeval.gtp import Engine
from goeval.gtp.backend import Backend


def play_out(peer: Backend, engine: Engine, size: int, chance: random.Random) -> None:
    def tell_both(command: str) -> None:
        peer.ask(command)
        engine.execute(command)

    tell_both(f"boardsize {size}")
    tell_both("clear_board")
    inner = [format_vertex(point) for point in product(range(2, size - 2), repeat=2)]
    for colour, vertex in zip("bwbw", chance.sample(inner, 4), strict=True):
        tell_both(f"play {colour} {vertex}")
    while [move for _, move in engine.board.moves[-2:]] != ["PASS", "PASS"]:
        colour = engine.board.to_play
        engine.execute(f"play {colour} {peer.ask(f'genmove {colour}')}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gnugo", default="gnugo", help="the program's path")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--size", type=int, default=9, choices=range(7, 20), metavar="7..19")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="draw the boards where they differ")
    options = parser.parse_args()
    command = [options.gnugo, "--mode", "gtp", "--level", "1", "--never-resign", "--seed", "1"]
    engine, chance = Engine(), random.Random(options.seed)
    agreed = with_dead = 0
    try:
        with closing(Backend(command)) as peer:
            for _ in range(options.games):
                play_out(peer, engine, options.size, chance)
                theirs = set(peer.ask("final_status_list dead").split())
                ours = set(engine.execute("final_status_list dead").split())
                agreed += ours == theirs
                with_dead += bool(theirs)
                if options.show and ours != theirs:
                    print(engine.execute("showboard"))
                    print("Only goeval:", *ours - theirs, "Only GNU Go:", *theirs - ours)
    except GoevalError as error:
        parser.exit(2, f"{error}\n")
    print(f"the same dead stones in {agreed} of {options.games} games; {with_dead} had some")


if __name__ == "__main__":
    main()
