"""Plays a match between two GTP engines, or against a random player.

    python benchmarks/match.py --games 100
    python benchmarks/match.py --opponent "gnugo --mode gtp --level 1 --chinese-rules \\
        --capture-all-dead --never-resign"

Colours alternate, and each side's first stone is placed at random, off the two outer lines, so that
games differ. sgfmill counts the final board by area with every stone alive, so engines must capture
dead stones. An illegal move or a failure loses. The random player spares its own real eyes.
"""

import argparse
import math
import random
import shlex
import statistics
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from sgfmill import boards, common, sgf

from goeval import Board, GoevalError
from goeval.gtp.backend import Backend

COLOURS = ("b", "w")


@dataclass
class Player:
    name: str
    engine: Backend | None  # None plays at random
    seconds: list[float] = field(default_factory=list)

    def tell(self, command: str) -> None:
        if self.engine:
            self.engine.ask(command)

    def move(self, board: Board, colour: str, chance: random.Random) -> str:
        if not self.engine:
            return random_move(board, colour, chance)
        start = time.perf_counter()
        move = self.engine.ask(f"genmove {colour}")
        self.seconds.append(time.perf_counter() - start)
        return move.strip().upper()


def is_real_eye(board: Board, colour: str, row: int, column: int) -> bool:
    size = board.size[0]

    def around(steps: list[tuple[int, int]]) -> list[str | None]:
        points = ((row + down, column + across) for down, across in steps)
        return [board[r, c] for r, c in points if 0 <= r < size and 0 <= c < size]

    diagonals = around([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    spoilers = diagonals.count(common.opponent_of(colour)) + (len(diagonals) < 4)
    return set(around([(-1, 0), (1, 0), (0, -1), (0, 1)])) == {colour} and spoilers < 2


def random_move(board: Board, colour: str, chance: random.Random, margin: int = 0) -> str:
    size = board.size[0]
    points = list(product(range(margin, size - margin), repeat=2))
    chance.shuffle(points)
    for row, column in points:
        if board.is_legal(colour, (row, column)) and not is_real_eye(board, colour, row, column):
            return common.format_vertex((size - 1 - row, column))
    return "PASS"


def play_game(
    players: dict[str, Player], size: int, komi: float, chance: random.Random
) -> tuple[str, Board]:
    """The result as SGF writes it, and the final board."""
    board, passes = Board(size), 0
    for player in players.values():
        for command in (f"boardsize {size}", "clear_board", f"komi {komi}"):
            player.tell(command)
    for turn in range(6 * size * size):  # a long cycle must end somewhere
        colour, other = COLOURS[turn % 2], COLOURS[1 - turn % 2]
        at_fault = colour
        try:
            if turn < 2:
                move = random_move(board, colour, chance, margin=2)
                players[colour].tell(f"play {colour} {move}")
            else:
                move = players[colour].move(board, colour, chance)
            if move == "RESIGN":
                return f"{other.upper()}+R", board
            board.play(colour, move)
            at_fault = other
            players[other].tell(f"play {colour} {move}")
        except GoevalError as error:
            print(f"{players[at_fault].name} forfeits: {error}", file=sys.stderr)
            return f"{common.opponent_of(at_fault).upper()}+F", board
        passes = passes + 1 if move == "PASS" else 0
        if passes == 2:
            break
    counted = boards.Board(size)
    for string in board.strings():
        for stone in string.stones:
            counted.play(*common.move_from_vertex(stone, size), string.colour)
    lead = counted.area_score() - komi
    return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0", board


def save(path: Path, board: Board, players: dict[str, Player], komi: float, result: str) -> None:
    game = sgf.Sgf_game(board.size[0])
    facts = {"PB": players["b"].name, "PW": players["w"].name, "KM": komi, "RE": result}
    for name, value in facts.items():
        game.get_root().set(name, value)
    for colour, move in board.moves:
        game.extend_main_sequence().set_move(colour, common.move_from_vertex(move, board.size[0]))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(game.serialise())


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    z = statistics.NormalDist().inv_cdf(0.975)
    half = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    low, high = ((wins + z * z / 2 + side) / (games + z * z) for side in (-half, half))
    return max(low, 0.0), high


def play_match(first: Player, second: Player, options: argparse.Namespace) -> None:
    wins, margins = 0, []
    for number in range(1, options.games + 1):
        own, other = COLOURS if number % 2 else COLOURS[::-1]
        players = {own: first, other: second}
        chance = random.Random(f"{options.seed} {number}")
        size = options.size[(number - 1) // 2 % len(options.size)]
        result, board = play_game(players, size, options.komi, chance)
        has_won = result[0] == own.upper()
        wins += has_won
        if result[-1].isdigit():
            margins.append(float(result[2:] or 0) * (1 if has_won else -1))
        game = f"game {number}, {size}x{size}"
        print(f"{game}: as {own.upper()}, {result} in {len(board.moves)} moves", flush=True)
        if options.sgf:
            save(options.sgf / f"{number:03}.sgf", board, players, options.komi, result)
    print(f"{first.name} won {wins} of {options.games} against {second.name}")
    low, high = interval(wins, options.games)
    print(f"that is {wins / options.games:.0%}, with a 95% interval of {low:.0%} to {high:.0%}")
    if margins:
        print(f"mean margin {statistics.mean(margins):+.1f} in {len(margins)} counted games")
    for player in first, second:
        if player.seconds:
            mean, most = statistics.mean(player.seconds), max(player.seconds)
            print(f"{player.name}: {mean:.3f} s a move, at most {most:.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    goeval = shlex.join([sys.executable, "-m", "goeval", "gtp", "--time", "0.1"])
    parser.add_argument("--engine", default=goeval, help="goeval at 0.1 s a move by default")
    parser.add_argument("--opponent", default="random", help='a command, or "random" (default)')
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--size", type=int, nargs="+", default=[9], help="two games each in turn")
    parser.add_argument("--komi", type=float, default=7.5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sgf", type=Path, metavar="FOLDER", help="keep the games here")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be 1 or more")
    with ExitStack() as stack:
        try:
            players = []
            for command in options.engine, options.opponent:
                if command == "random":
                    players.append(Player(command, None))
                else:
                    engine = stack.enter_context(closing(Backend(command)))
                    players.append(Player(engine.ask("name"), engine))
            play_match(players[0], players[1], options)
        except (OSError, GoevalError) as error:
            parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
