"""The index of many reviews, with each game's worst moment."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from goeval.drawing.pages import render
from goeval.errors import GoevalError
from goeval.files import Inputs, check_output, writing
from goeval.go.board import player_name
from goeval.records.messages import printable
from goeval.review.game import Review
from goeval.review.text import lists
from goeval.words.plurals import count


class Entry(NamedTuple):
    name: str
    game: str  # the players and the result
    worst: str
    link: str


class Index:
    """It keeps little of each review, so that a large archive fits in memory."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._moves = self._moments = 0

    def add(self, review: Review, link: str = "") -> None:
        names = {c: printable(name or player_name(c)) for c, name in review.players.items()}
        game = " vs ".join(names.values()) + f", {printable(review.result or '')}" * bool(
            review.result
        )
        worst = [f"move {m.move}: {m.title} ({m.standing})" for m in review.moments[:1]]
        self.entries.append(Entry(review._record._name, game, "".join(worst) or "no moments", link))
        self._moves += review.moves
        self._moments += len(review.moments)

    @property
    def headline(self) -> str:
        return f"{count(self._moments, 'moment')} in {count(self._moves, 'move')}"

    def text(self) -> Iterator[str]:
        games = [f"{entry.name}: {entry.game}; {entry.worst}" for entry in self.entries]
        return lists({f"Index of {len(games)} games": games})

    def page(self) -> bytes:
        return render("review/index.html", index=self).encode(errors="replace")


def page_paths(index: Path, games: int, inputs: Inputs) -> list[Path]:
    """Beside the index. The user has not named them, so only its earlier pages may be replaced."""
    with writing(index):
        earlier = index.read_text("utf-8", "replace") if index.is_file() else ""
    pages = [index.with_stem(f"{index.stem}-{number + 1}") for number in range(games)]
    for page in pages:
        check_output(page, inputs)
        link = f'<a class="card head" href="./{quote(page.name, errors="replace")}">'
        if page.exists() and link not in earlier:
            raise GoevalError(f"{page}: is in the way of a game's page; choose another output")
    return pages
