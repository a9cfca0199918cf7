"""One line of play, turned from SGF nodes into the steps that the core replays."""

import re
from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import zip_longest

from goeval._core.board import (
    ADD_STONE,
    CLEAR_POINT,
    ORIGIN,
    PASS_POINT,
    PLAY_STONE,
    ROW_STEP,
    replay_line,
)
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, opponent, player_name, vertices
from goeval.go.handicap import fixed_points, opening_handicap
from goeval.records.header import Header, Properties, simple_text
from goeval.records.limits import MAX_SETUP_POINTS
from goeval.records.messages import Warnings, quoted
from goeval.records.points import Size, move_points, odd_move, point_list, sgf_name, tidy

_MOVES: dict[str, Colour] = {"B": "b", "W": "w"}
_SETUP = {"AE": CLEAR_POINT, "AB": ADD_STONE["b"], "AW": ADD_STONE["w"]}
_TRY = re.compile(rb"goeval(-serve)? \d+ (move|end)")  # see notes.py
_PLAYERS: dict[bytes, Colour] = {
    b"b": "b", b"1": "b", b"black": "b", b"w": "w", b"2": "w", b"white": "w"
}  # fmt: skip
_PHRASES = (
    r"\b{0} to (?:play|move|live|kill|capture|win|escape|connect|cut)\b|\b{0}['’]s turn\b"
    r"|\b{0} (?:plays |moves |goes )?first\b|^{0}(?:['’]s move| plays)(?:[.!]|$| and )"
    r"|{1} ?(?:先|番|선|차례)|\b{2} (?:ist )?am zug\b|\b{3} joue\b|\bход {4}"
)
_TO_PLAY: dict[Colour, str] = {  # in English, East Asian languages, German, French and Russian
    "b": _PHRASES.format("(?:black|b)", "[黑黒흑]", "schwarz", "noir", "ч[её]рных"),
    "w": _PHRASES.format("(?:white|w)", "[白백]", "wei(?:ß|ss)", "blanc", "белых"),
}


class _BrokenLineError(Exception):
    """The line cannot be followed past this point."""


class Line:
    """A line's moves and setup. If it breaks off, `fault` says why and `moves` stops there."""

    def __init__(self, nodes: list[Properties], rivals: Iterable[Properties] = ()) -> None:
        """`rivals` are the nodes that the other lines have in place of the first move."""
        self.warnings = Warnings()
        self.fault: str | None = None
        self.moves: list[tuple[Colour, int]] = []
        self.implied_handicap: list[int] = []
        self._turns: dict[int, Colour] = {}  # what PL says, by the number of moves played
        self._setup_points = 0

        self.opening = opening_of(nodes)
        self.header = Header(self.opening, self.warnings)
        board = Board(*self.header.size)
        steps = array("H")
        try:
            self._place_handicap(steps)
            self._follow(nodes, steps)
        except _BrokenLineError as error:
            self.fault = str(error)
        self.steps = steps.tobytes()
        self._check_moves(board)
        if any("AW" in node for node in self.opening):
            self._check_turn(rivals)

    @property
    def is_game(self) -> bool:
        """It is played from an empty board or from handicap stones."""
        return bool(self.moves) and not any("AW" in node for node in self.opening)

    def named_moves(self) -> list[tuple[Colour, str]]:
        names = vertices(Board(*self.header.size), [point for _, point in self.moves])
        return [(colour, name) for (colour, _), name in zip(self.moves, names, strict=True)]

    @cached_property
    def handicap(self) -> tuple[int, int]:
        """The number of stones, and of the moves that place them before the game starts."""
        start, stated = self.board(0), self.header.handicap if self.header.handicap >= 2 else 0
        if self._setup_points and start.to_play == "b" and not stated:  # a problem
            return 0, 0
        return opening_handicap(start, self.named_moves(), stated)

    def board(self, move: int) -> Board:
        board = Board(*self.header.size, suicide=self.header.allows_suicide)
        replay_line(board, self.steps, move)
        board.to_play = self._to_play(move)
        return board

    def boards(self, every: int) -> Iterator[tuple[int, Board]]:
        """The positions after moves 0, `every`, 2 × `every`... on one board, which moves on."""
        steps = memoryview(self.steps).cast("H")
        ends = [i for i, step in enumerate(steps) if step >= PLAY_STONE["b"]] + [len(steps)]
        board = Board(*self.header.size, suicide=self.header.allows_suicide)
        start = 0
        for move in range(0, len(self.moves) + 1, every):
            replay_line(board, steps[start : ends[move]].tobytes(), move)
            start = ends[move]
            board.to_play = self._to_play(move)
            yield move, board

    def _to_play(self, move: int) -> Colour:
        if move in self._turns:
            return self._turns[move]
        if move < len(self.moves):
            return self.moves[move][0]
        if move:
            return opponent(self.moves[-1][0])
        return "w" if self.header.handicap >= 2 and self._setup_points else "b"

    def _place_handicap(self, steps: "array[int]") -> None:
        """HA without stones means the star points, unless Black goes on to play them."""
        stones = self.header.handicap
        black_starts = any(name == "B" for name, _ in moves_in(self.opening[-1])[:1])
        has_setup = any(any(node.get("AB", ())) or "AW" in node for node in self.opening)
        if stones < 2 or black_starts or has_setup:
            return
        places = fixed_points(*self.header.size, stones, japanese=True)
        if len(places) != stones:
            self.warnings.add(f"HA[{stones}] has no stones and no standard place; ignored it")
            return
        self.warnings.add(f"HA[{stones}] has no stones; put them on the star points")
        self.implied_handicap = [ORIGIN + row * ROW_STEP + column for row, column in places]
        steps.extend(ADD_STONE["b"] + point for point in self.implied_handicap)
        self._setup_points = stones

    def _follow(self, nodes: list[Properties], steps: "array[int]") -> None:
        points = move_points(self.header.size)
        for node in nodes:
            if len(node) == 1:  # nearly every node is one well-written move
                ((name, values),) = node.items()
                if name in _MOVES and len(values) == 1 and values[0] in points:
                    colour, point = _MOVES[name], points[values[0]]
                    steps.append(PLAY_STONE[colour] + point)
                    self.moves.append((colour, point))
                    continue
            played = len(self.moves)
            self._read_node(node, steps)
            if "PL" in node:  # beside the first move, it is part of the starting position
                self._set_turn(node["PL"][0], played and len(self.moves))

    def _where(self) -> str:
        return f"after move {len(self.moves)}" if self.moves else "before the first move"

    def _read_node(self, node: Properties, steps: "array[int]") -> None:
        names = [name for name in _SETUP if name in node]
        moves = moves_in(node)
        if len(moves) > 1:
            self.warnings.add(
                f"move {len(self.moves) + 1} shares a node with other moves; played them in turn"
            )
        if not (names and moves):
            if names:
                self._set_up(node, steps)
            self._play(moves, steps)
            return
        # SGF forbids the mix. Writers use it for a starting position, to clear a point for the
        # move, or else to show the move's consequences, such as dead stones.
        point = odd_move(moves[0][1], self.header.size)
        first = not self.moves or any(
            point in (point_list(value, self.header.size) or ()) for value in node.get("AE", ())
        )
        self.warnings.add(
            f"move {len(self.moves) + 1} shares a node with {' and '.join(names)}; "
            f"did the setup {'before' if first else 'after'} the move"
        )
        before = 0 if first else 1
        self._play(moves[:before], steps)
        self._set_up(node, steps)
        self._play(moves[before:], steps)

    def _set_up(self, node: Properties, steps: "array[int]") -> None:
        placed: dict[str, set[int]] = {"AB": set(), "AW": set(), "AE": set()}
        for name in _SETUP:
            for value in node.get(name, ()):
                points = point_list(value, self.header.size)
                if points is None and odd_move(value, self.header.size) == PASS_POINT:
                    self.warnings.add(f"{quoted(name, value)} is no point; ignored it")
                    continue
                if points is None:
                    raise GoevalError(f"{self._where()}, {self._no_point(name, value)}")
                self._setup_points += len(points)
                if self._setup_points > MAX_SETUP_POINTS:
                    raise GoevalError(f"the line sets up more than {MAX_SETUP_POINTS:,} points")
                steps.extend(_SETUP[name] + point for point in points)
                placed[name].update(points)
        if both := placed["AB"] & placed["AW"]:
            self.warnings.add(
                f"{self._where()}, AB and AW both name [{sgf_name(min(both)).decode()}]; "
                "made it white"
            )

    def _play(self, moves: list[tuple[str, bytes]], steps: "array[int]") -> None:
        for name, value in moves:
            number = len(self.moves) + 1
            point = move_points(self.header.size).get(value)
            if point is None:
                point = odd_move(value, self.header.size)
                if point is None:
                    raise _BrokenLineError(f"move {number}: {self._no_point(name, value)}")
                meant = "a pass" if point == PASS_POINT else f"[{sgf_name(point).decode()}]"
                self.warnings.add(f"move {number}: read {quoted(name, value)} as {meant}")
            steps.append(PLAY_STONE[_MOVES[name]] + point)
            self.moves.append((_MOVES[name], point))

    def _no_point(self, name: str, value: bytes) -> str:
        columns, rows = self.header.size
        return f"{quoted(name, value)} is not a point of the {columns}x{rows} board"

    def _set_turn(self, value: bytes, move: int) -> None:
        if tidy(value) in _PLAYERS:
            self._turns[move] = _PLAYERS[tidy(value)]
        else:
            self.warnings.add(f"{quoted('PL', value)} names no colour; ignored it")

    def _check_turn(self, rivals: Iterable[Properties]) -> None:
        """Many problems say whose turn it is only in words, and some have a wrong PL."""
        turn, has_pl = self._to_play(0), 0 in self._turns
        firsts = [moves_in(node) for node in (self.opening[-1], *rivals) if not is_try(node)]
        movers = {_MOVES[moves[0][0]] for moves in firsts if moves}
        if turn in movers or (self.moves and not has_pl):
            return
        named = _named_player([node for node in self.opening if not moves_in(node)])
        against = ["the comment"] * bool(named) + ["every first move"] * bool(movers)
        if named == turn or not against:
            return
        other = player_name(opponent(turn))
        if has_pl:
            self.warnings.add(
                f"PL[{turn.upper()}] disagrees with {' and '.join(against)}; "
                f"followed PL, though {other} may be meant to play"
            )
        elif named:
            self._turns[0] = named
            self.warnings.add(f"there is no PL; took {other} to play, as the comment says")

    def _check_moves(self, board: Board) -> None:
        for number, cause in replay_line(board, self.steps, len(self.moves)):
            if cause == "setup":
                where = f"after move {number}" if number else "before the first move"
                self.warnings.add(f"{where}, setup leaves stones without liberties; removed them")
                continue
            colour, point = self.moves[number - 1]
            move = f"move {number}: {player_name(colour)} {vertices(board, [point])[0]}"
            if cause == "occupied":
                self.fault = f"{move} is on an occupied point"
                del self.moves[number - 1 :]
            elif cause == "ko":
                self.warnings.add(f"{move} retakes the ko at once; played it as recorded")
            elif not self.header.allows_suicide:
                self.warnings.add(f"{move} is suicide; played it as recorded")


def opening_of(nodes: list[Properties]) -> list[Properties]:
    """Up to that of the first move."""
    return nodes[: 1 + next((i for i, n in enumerate(nodes) if "B" in n or "W" in n), len(nodes))]


def moves_in(node: Properties) -> list[tuple[str, bytes]]:
    """Lost semicolons leave several moves in a node, which the grammar groups by colour."""
    by_colour = [
        [(name, value) for value in dict.fromkeys(node[name])] for name in node if name in _MOVES
    ]
    return [move for turn in zip_longest(*by_colour) for move in turn if move]


def standard_nodes(node: Properties, size: Size) -> list[Properties]:
    """The node with its first move, and one for each other move, all spelled as SGF has it."""
    moves = moves_in(node)
    nodes = [{name: node[name] for name in node if name not in _MOVES}, *({} for _ in moves[1:])]
    for one, (name, value) in zip(nodes, moves, strict=False):
        point = None if value in move_points(size) else odd_move(value, size)
        one[name] = [value if point is None else sgf_name(point)]
    return nodes


def is_try(node: Properties) -> bool:
    """Did `serve` or a review add it? Then it is no part of the game, nor of a problem's answer."""
    return any(map(_TRY.fullmatch, node.get("GV", ())))


def _named_player(nodes: list[Properties]) -> Colour | None:
    """Who is to play, by the last text that says: a book's own note comes before its problem's."""
    for node in reversed(nodes):
        for name in "C", "N", "GN", "GC":
            text = simple_text(b" ".join(node.get(name, ()))).lower()
            named = [colour for colour, words in _TO_PLAY.items() if re.search(words, text)]
            if named:
                return named[0] if len(named) == 1 else None
    return None
