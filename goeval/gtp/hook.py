"""goeval in front of another engine: forwards commands, and keeps the two boards in step.

A command that changes the position is tried on goeval's board first, and taken back if the backend
refuses it. Where the backend chooses the stones, goeval follows its reply. A backend that can show
its stones has the last word, which covers commands that goeval has never heard of.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import goeval
from goeval._core import board as core
from goeval.errors import GoevalError, IllegalMoveError
from goeval.go.board import Board, Colour, before_its_moves, parse_colour
from goeval.gtp.backend import Backend, RefusalError
from goeval.gtp.command import PREFIX, Command
from goeval.gtp.diagram import read_diagram
from goeval.gtp.game import Game
from goeval.gtp.gnugo_menu import MENU
from goeval.gtp.position import path_and_move
from goeval.gtp.protocol import Stream, real_number, say, whole_number

_SHARED = ["clear_board", "komi", "gogui-setup", "gogui-setup_player"]
_SHARED += ["time_settings", "kgs-time_settings", "time_left"]
_NO_MOVES = ("resign", "cancelled")


class Hook:
    def __init__(
        self, command: str | Sequence[str], game: Game, own: Mapping[str, Command], overrules: bool
    ) -> None:
        self.backend, self._game, self._own = Backend(command), game, own
        self._ask, self._overrules = self.backend.ask, overrules
        # Once: the backend's own options may have set a size, a komi or a position.
        self.meet = cache(self._catch_up)
        self._followers: dict[str, Callable[..., str | Stream]] = {
            **dict.fromkeys(_SHARED, self._share),
            **dict.fromkeys(["kgs-rules", "kata-set-rules"], self._set_rules),
            **dict.fromkeys(["play", "play_sequence", "gogui-play_sequence"], self._play),
            **dict.fromkeys(["genmove", "genmove_debug", "kgs-genmove_cleanup"], self._genmove),
            **dict.fromkeys(["undo", "gg-undo", "gogui-undo"], self._undo),
            **dict.fromkeys(["fixed_handicap", "place_free_handicap"], self._take_handicap),
            **dict.fromkeys(["boardsize", "rectangular_boardsize"], self._resize),
            "loadsgf": self._load,
            "set_free_handicap": self._give_handicap,
            "set_position": self._set_position,
        }
        if overrules:
            self._followers |= {"reg_genmove": self._genmove, "final_status_list": self._list}
        self.commands = {name: each for name, each in own.items() if name.startswith(PREFIX)}
        for name in (name for name in self.commands if "genmove" in name):
            self._followers[name] = self._own_genmove
            self.commands[name] = own[name]._replace(handler=partial(self.forward, name))

    def forward(self, name: str, *words: str) -> str | Stream:
        if name not in self._followers:
            return self._relay(name, *words)
        game = self._game
        before = game.board.copy(), game.komi, dict(game.clocks)
        try:
            return self._followers[name](name, *words)
        except BaseException:
            game.board, game.komi, game.clocks = before
            raise
        finally:
            self._catch_up()

    def names(self) -> frozenset[str]:
        # GoGui interrupts with a comment, and comments are not forwarded.
        return self._known - {"gogui-interrupt"}

    def menu(self) -> str:
        name = "gogui-analyze_commands"
        if name in self._known:
            return self._ask(name)
        if "name" not in self._known or self._ask("name") != "GNU Go":
            return ""
        lines = MENU.splitlines()
        return "\n".join(line for line in lines if line.split("/")[2].split()[0] in self._known)

    @cached_property
    def _known(self) -> frozenset[str]:
        with suppress(RefusalError):
            return frozenset(self._ask("list_commands").split())
        return frozenset()

    @cached_property
    def _draws(self) -> bool:
        """Asked once, since some engines draw their board on standard error."""
        return "showboard" in self._known and read_diagram(self._ask("showboard")) is not None

    def _share(self, name: str, *words: str) -> str:
        self._own[name](*words)
        return self._ask(name, *words)

    def _set_rules(self, name: str, *words: str) -> str:
        reply = self._ask(name, *words)
        with suppress(GoevalError):  # the backend may know rules that goeval cannot count by
            self._own[name](*words)
        return reply

    def _resize(self, name: str, *words: str) -> str:
        reply = self._share(name, *words)
        self._ask("clear_board")  # KataGo keeps its stones if the size is the same
        return reply

    def _load(self, name: str, *words: str) -> str:
        """What only goeval can read, such as GIB or a path with spaces, goes on as plain SGF."""
        with suppress(RefusalError):
            return self._share(name, *words)
        path, before = path_and_move(*words)
        with TemporaryDirectory() as folder:
            copy = Path(folder, "game.sgf")
            copy.write_bytes(goeval.load(path)._sgf)
            return self._ask(name, str(copy), *[str(before)] * bool(before))

    def _play(self, name: str, *words: str) -> str:
        """The backend's rules decide on suicide and ko."""
        if len(words) % 2 or (name == "play" and len(words) != 2):
            raise GoevalError(f"syntax error: use {name} COLOUR VERTEX")
        try:
            for colour, vertex in zip(words[::2], words[1::2], strict=True):
                core.force(self._game.board, colour, vertex)
        except IllegalMoveError:
            raise GoevalError("illegal move") from None
        return self._ask(name, *words)

    def _genmove(self, name: str, *words: str) -> str:
        if not words:
            raise GoevalError(f"syntax error: use {name} COLOUR")
        colour, reply = parse_colour(words[0]), self._ask(name, *words)
        if name != "reg_genmove":
            return self._follow_move(colour, reply)
        if found := self._objection(colour, reply.strip()):
            say(found[1])
        return found[0] if found else reply

    def _follow_move(self, colour: Colour, reply: str) -> str:
        """The reply to a command that made the backend play: its own, unless it is overruled."""
        if (move := reply.strip()).lower() in _NO_MOVES:
            return reply
        if found := self._objection(colour, move):
            self._take_back()
            try:
                self._ask("play", colour, found[0])
            except RefusalError:  # its rules decide
                self._ask("play", colour, move)
            else:
                say(found[1])
                reply = move = found[0]
        try:
            core.force(self._game.board, colour, move)
        except GoevalError as error:
            raise GoevalError(f"the backend chose an impossible move: {error}") from None
        return reply

    def _objection(self, colour: Colour, move: str) -> tuple[str, str] | None:
        if not self._overrules or move.lower() in _NO_MOVES:
            return None
        from goeval.gtp.overruling import better_move  # NumPy is too slow for start-up

        return better_move(self._game, colour, move)

    def _take_back(self) -> None:
        """The move that only the backend has played. Without `undo` it is told the game again."""
        with suppress(GoevalError):
            self._ask("undo")
            return
        start, moves = before_its_moves(self._game.board), self._game.board.moves
        stones = [(string.colour, p) for string in start.strings() for p in string.stones]
        self._ask("clear_board")
        if len(stones) == self._game.handicap > 1 and "set_free_handicap" in self._known:
            self._ask("set_free_handicap", *(point for _, point in stones))
            stones = []
        for colour, vertex in [*stones, *moves]:
            self._ask("play", colour, vertex.replace("PASS", "pass"))

    def _list(self, name: str, *words: str) -> str:
        reply, wanted = self._ask(name, *words), " ".join(words).lower()
        if wanted not in ("alive", "dead", "seki"):
            return reply
        from goeval.gtp.overruling import corrected_list

        dead = reply if wanted == "dead" else self._ask(name, "dead")
        found = corrected_list(self._game, wanted, reply.upper().split(), dead.upper().split())
        return reply if found is None else found

    def _own_genmove(self, name: str, *words: str) -> str | Stream:
        """The backend is told of the move, if one was played."""
        played = len(self._game.board.moves)
        reply = self._own[name](*words)
        if isinstance(reply, Stream):  # its move is played only as it ends
            reply = reply._replace(lines=iter([*reply.lines]))
        for colour, vertex in self._game.board.moves[played:]:
            self._ask("play", colour, vertex.lower())
        return reply

    def _undo(self, name: str, *words: str) -> str:
        count = whole_number(words[0]) if words and name != "undo" else 1
        if count <= len(self._game.board.moves):
            for _ in range(count):
                self._game.board.undo()
        elif self._shown() is None:
            raise GoevalError("cannot undo")
        return self._ask(name, *words)

    def _take_handicap(self, name: str, *words: str) -> str:
        if core.heads(self._game.board):
            raise GoevalError("board not empty")
        reply = self._ask(name, *words)
        if stones := reply.split():
            self._own["set_free_handicap"](*stones)
        return reply

    def _give_handicap(self, name: str, *words: str) -> str:
        try:
            return self._share(name, *words)
        except RefusalError:
            self._ask("clear_board")  # GNU Go keeps the stones of a handicap that it refuses
            raise

    def _set_position(self, name: str, *words: str) -> str:
        self._own["clear_board"]()
        self._own["gogui-setup"](*words)
        return self._ask(name, *words)

    def _relay(self, name: str, *words: str) -> Stream:
        """Any command may turn out to be a stream, so each is treated as one."""

        def lines() -> Iterator[str]:
            move = None
            for line in self.backend.rest():
                if "genmove_analyze" in name and line.startswith("play "):
                    move = line[5:]  # the reply must end before the move can be taken back
                else:
                    yield line
            if move is not None:
                named = [w for w in words[:1] if w.lower() in ("b", "w", "black", "white")]
                colour = parse_colour(named[0]) if named else self._game.board.to_play
                yield f"play {self._follow_move(colour, move)}"
            self._catch_up()

        try:
            first = self.backend.begin(name, *words, is_interruptible=True)
        except GoevalError:
            self._catch_up()
            raise
        return Stream(lines(), self.backend.interrupt, first)

    def _catch_up(self) -> None:
        """Takes over the backend's komi and position, if it can show them and they differ."""
        game = self._game
        with suppress(GoevalError):
            if "get_komi" in self._known:
                game.komi = real_number(self._ask("get_komi"))
        with suppress(GoevalError):
            if "query_boardsize" in self._known:
                size = whole_number(self._ask("query_boardsize"))
                if (size, size) != game.board.size and "rectangular_boardsize" not in self._known:
                    game.start(Board(size))
            shown = self._shown()
            if shown is not None and shown.size != game.board.size:
                game.start(Board(*shown.size))
            if shown is not None and shown != game.board:
                game.board = _one_step(game.board, shown) or shown

    def _shown(self) -> Board | None:
        if "list_stones" not in self._known:
            return read_diagram(self._ask("showboard")) if self._draws else None
        shown = Board(*self._game.board.size)
        shown.setup(
            black=self._ask("list_stones", "black").split(),
            white=self._ask("list_stones", "white").split(),
        )
        return shown


def _one_step(board: Board, goal: Board) -> Board | None:
    """`board` after the one move or undo that leads to `goal`, so that its ko and history last."""
    trial = board.copy()
    for string in goal.strings():
        for stone in string.stones:
            if trial[stone] is None:
                core.force(trial, string.colour, stone)
                if trial == goal:
                    return trial
                trial.undo()
    if trial.moves:
        trial.undo()
    return trial if trial == goal else None
