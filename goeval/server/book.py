"""The games and problems of a file. One is open, and the rest wait as SGF with their tries."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from sgfmill import sgf_grammar

from goeval.errors import GoevalError
from goeval.records.finding import Entry, Found
from goeval.records.messages import printable
from goeval.records.problems import problem_lines
from goeval.server.sparring import Sparring
from goeval.server.study import Study


class Book:
    study: Study
    sparring: Sparring | None = None  # if the study is a game against goeval
    number = 0  # of the place that is open, from 1

    def __init__(self, games: list[Entry], left_out: Iterable[GoevalError] = ()) -> None:
        self.games, self._has_changes = games, False
        self._left_out = [f"neither opened nor saved: {cause}" for cause in left_out]
        self.places = [
            (index, problem)
            for index, game in enumerate(games)
            for problem in range(len(problem_lines(game.sgf)) if b")(" in game.sgf else 1)
        ]

    @classmethod
    def read(cls, source: Iterable[Found], game: int | None = None) -> Self:
        """Open at that game, or else at the first that can be read."""
        found = list(source)
        games = [each for each in found if isinstance(each, Entry)]
        causes = [each for each in found if isinstance(each, GoevalError)]
        if not games:
            raise [*causes, GoevalError("the archive holds no records")][0]
        if game is not None and not 1 <= game <= len(games):
            name = printable(games[0].file)
            raise GoevalError(f"{name}: there is no game {game}; the file holds {len(games):,}")
        book = cls(games, causes)
        book._open(n for n, (i, _) in enumerate(book.places, 1) if game in (None, i + 1))
        return book

    @classmethod
    def of(cls, study: Study, sparring: Sparring | None = None) -> Self:
        record = study.record
        book = cls([Entry(record._name, 1, record._sgf, record._repairs)])
        earlier = sum(line <= record._variation for line in problem_lines(record._sgf))
        book.study, book.sparring = study, sparring
        book.number = min(earlier or 1, len(book.places))
        return book

    @property
    def is_saved(self) -> bool:
        return self.study.is_saved and not self._has_changes

    def turn_to(self, number: int) -> None:
        """Or on past it, if it cannot be read."""
        self._put_back()
        end, step = (0, -1) if number < self.number else (len(self.places) + 1, 1)
        self._open(range(number, end, step))

    def save(self) -> bytes:
        self._put_back()
        self._has_changes = False
        return b"".join(_in_utf8(game.sgf) for game in self.games)

    def _put_back(self) -> None:
        index, _ = self.places[self.number - 1]
        self._has_changes = not self.is_saved
        self.games[index].sgf = self.study.save()

    def _open(self, numbers: Iterable[int]) -> None:
        causes: list[str] = []
        for number in numbers:
            index, problem = self.places[number - 1]
            game = self.games[index]
            lines = problem_lines(game.sgf)
            warnings = *game.warnings, *self._left_out, *(f"passed over {c}" for c in causes)
            chosen = (lines[problem], problem + 1) if lines[1:] else ()
            try:
                study = Study(replace(game, warnings=warnings).record(*chosen))
                self.study, self.number = study, number
                return
            except GoevalError as error:
                causes.append(str(error))
        raise GoevalError(causes[0])


def _in_utf8(sgf: bytes) -> bytes:
    """Its text is in UTF-8 already, whatever CA says."""
    tree = sgf_grammar.parse_sgf_game(sgf)
    tree.sequence[0]["CA"] = [b"UTF-8"]
    return bytes(sgf_grammar.serialise_game_tree(tree))
