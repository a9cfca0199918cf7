"""goeval in front of another engine: forwards commands, and keeps the two boards in step.

A command that changes the position is tried on goeval's board first, and taken back if the backend
refuses it. Where the backend chooses the stones, goeval follows its reply. A backend that can list
its stones has the last word, which covers commands that goeval has never heard of.
"""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property

from goeval._core import board as core
from goeval.errors import GoevalError, IllegalMoveError
from goeval.go.board import Board, parse_colour
from goeval.gtp.backend import Backend, BackendError
from goeval.gtp.command import Command
from goeval.gtp.game import Game
from goeval.gtp.protocol import Stream, real_number, whole_number

_SHARED = ["boardsize", "rectangular_boardsize", "clear_board", "komi", "loadsgf"]
_SHARED += ["gogui-setup", "gogui-setup_player", "time_settings", "time_left"]


class Hook:
    def __init__(
        self, command: str | Sequence[str], game: Game, own: Mapping[str, Command]
    ) -> None:
        self._backend, self._game, self._own = Backend(command), game, own
        self._has_met = False
        self._followers: dict[str, Callable[..., str]] = {
            **dict.fromkeys(_SHARED, self._share),
            **dict.fromkeys(["play", "play_sequence", "gogui-play_sequence"], self._play),
            **dict.fromkeys(["genmove", "genmove_debug", "kgs-genmove_cleanup"], self._genmove),
            **dict.fromkeys(["undo", "gg-undo", "gogui-undo"], self._undo),
            **dict.fromkeys(["fixed_handicap", "place_free_handicap"], self._take_handicap),
            "set_free_handicap": self._give_handicap,
            "set_position": self._set_position,
        }
        self.commands = {"goeval-genmove": Command("goeval-genmove", self._own_genmove, "")}

    def meet(self) -> None:
        """Once: the backend's own options may have set a size, a komi or a position."""
        if self._has_met:
            return
        self._has_met = True
        with suppress(GoevalError):
            if "get_komi" in self._known:
                self._game.komi = real_number(self._ask("get_komi"))
        self._catch_up()

    def forward(self, name: str, *words: str) -> str | Stream:
        if name not in self._followers:
            return self._relay(name, *words)
        try:
            return self._followers[name](name, *words)
        finally:
            self._catch_up()

    def names(self) -> frozenset[str]:
        # GoGui interrupts with a comment, and comments are not forwarded.
        return self._known - {"gogui-interrupt"}

    def menu(self) -> str:
        name = "gogui-analyze_commands"
        return self._ask(name) if name in self._known else ""

    def close(self) -> None:
        self._backend.close()

    @cached_property
    def _known(self) -> frozenset[str]:
        try:
            return frozenset(self._ask("list_commands").split())
        except BackendError:
            raise
        except GoevalError:
            return frozenset()

    def _ask(self, *words: str) -> str:
        return self._backend.ask(" ".join(words))

    @contextmanager
    def _rehearsal(self) -> Iterator[None]:
        game = self._game
        before = game.board.copy(), game.komi, dict(game.clocks)
        try:
            yield
        except BaseException:
            game.board, game.komi, game.clocks = before
            raise

    def _share(self, name: str, *words: str) -> str:
        with self._rehearsal():
            self._own[name](*words)
            return self._ask(name, *words)

    def _play(self, name: str, *words: str) -> str:
        """The backend's rules decide on suicide and ko."""
        if len(words) % 2 or (name == "play" and len(words) != 2):
            raise GoevalError(f"syntax error: use {name} COLOUR VERTEX")
        with self._rehearsal():
            try:
                for colour, vertex in zip(words[::2], words[1::2], strict=True):
                    core.force(self._game.board, colour, vertex)
            except IllegalMoveError:
                raise GoevalError("illegal move") from None
            return self._ask(name, *words)

    def _genmove(self, name: str, *words: str) -> str:
        if not words:
            raise GoevalError(f"syntax error: use {name} COLOUR")
        colour = parse_colour(words[0])
        reply = self._ask(name, *words)
        self._follow_move(colour, reply.strip())
        return reply

    def _follow_move(self, colour: str, move: str) -> None:
        if move.lower() not in ("resign", "cancelled"):
            try:
                core.force(self._game.board, colour, move)
            except GoevalError as error:
                raise GoevalError(f"the backend chose an impossible move: {error}") from None

    def _own_genmove(self, colour: str) -> str:
        with self._rehearsal():
            move = str(self._own["genmove"](colour))
            self._ask("play", colour, move)
            return move

    def _undo(self, name: str, *words: str) -> str:
        count = whole_number(words[0]) if words and name != "undo" else 1
        with self._rehearsal():
            if count <= len(self._game.board.moves):
                for _ in range(count):
                    self._game.board.undo()
            elif "list_stones" not in self._known:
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
        with self._rehearsal():
            self._own[name](*words)
            try:
                return self._ask(name, *words)
            except GoevalError:
                self._ask("clear_board")  # GNU Go keeps the stones of a handicap that it refuses
                raise

    def _set_position(self, name: str, *words: str) -> str:
        with self._rehearsal():
            self._own["clear_board"]()
            self._own["gogui-setup"](*words)
            return self._ask(name, *words)

    def _relay(self, name: str, *words: str) -> Stream:
        """Any command may turn out to be a stream, so each is treated as one."""
        backend, lock = self._backend, threading.Lock()
        is_open, was_stopped = True, False

        def lines() -> Iterator[str]:
            nonlocal is_open
            for line in backend.rest():
                if "genmove_analyze" in name and line.startswith("play "):
                    named = [w for w in words[:1] if w.lower() in ("b", "w", "black", "white")]
                    self._follow_move(named[0] if named else self._game.board.to_play, line[5:])
                yield line
            with lock:
                is_open = False
            if was_stopped:
                with suppress(GoevalError):
                    backend.reply()
            self._catch_up()

        def stop() -> None:
            # Input ends a stream. Any other reply is finished first, so no harm is done.
            nonlocal is_open, was_stopped
            with lock:
                if is_open:
                    is_open, was_stopped = False, True
                    backend.send("protocol_version")

        backend.send(" ".join([name, *words]))
        try:
            return Stream(lines(), stop, backend.opening())
        except GoevalError:
            self._catch_up()
            raise

    def _catch_up(self) -> None:
        """Takes over the backend's position, if it can show it and it differs."""
        with suppress(GoevalError):
            if "query_boardsize" in self._known:
                size = whole_number(self._ask("query_boardsize"))
                if size != self._game.board.size[0]:
                    self._game.start(Board(size))
            if "list_stones" in self._known:
                shown = Board(*self._game.board.size)
                shown.setup(
                    black=self._ask("list_stones", "black").split(),
                    white=self._ask("list_stones", "white").split(),
                )
                if shown != self._game.board:
                    self._game.board = _one_step(self._game.board, shown) or shown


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
