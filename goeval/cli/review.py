"""`goeval review`."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from goeval.cli import options
from goeval.cli.inputs import games_of, open_records
from goeval.cli.options import OUTPUT, option
from goeval.cli.running import Estimating, Worker
from goeval.cli.streams import say
from goeval.errors import GoevalError
from goeval.files import writing_together
from goeval.records.finding import files_under
from goeval.records.record import Record
from goeval.review.game import MOST_MOMENTS, Review, check_options, review_game
from goeval.review.index import Index, page_paths
from goeval.review.notes import annotated_sgf
from goeval.review.page import html_page
from goeval.review.text import report


@dataclass
class Command(Estimating[tuple[Review, str, bytes]]):
    """Find the moves that cost the most in a game, and say why."""

    output: Path | None = option("OUT", "An .sgf file, or an .html page.", *OUTPUT)
    game: int | None = options.GAME
    variation: int | None = options.VARIATION
    colour: str | None = options.COLOUR
    player: str | None = options.PLAYER
    rank: str | None = options.RANK
    moves: str | None = option("50-120", "Only these moves.")
    most: int = option("N", "The most moments for a game.", default=MOST_MOMENTS)
    effort: float = options.EFFORT

    def work(self, record: Record, worker: Worker) -> tuple[Review, str, bytes]:
        """With its text or its file, which need the positions that a pickle leaves behind."""
        found = review_game(record, player=self.player, **self._asked, **worker)
        if not self._suffix:
            return found, "\n".join(report(found)), b""
        data = annotated_sgf(found) if self._suffix == ".sgf" else html_page(found, self._index)
        return found, "", data

    def report(self) -> None:
        self._asked: dict[str, Any] = {
            n: getattr(self, n) for n in ("colour", "rank", "most", "effort")
        }
        self._asked["moves"] = None if self.moves is None else _span(self.moves)
        check_options(**self._asked)
        output, pages = self.output, list[Path]()
        self._suffix: str = self.writes(output, ".sgf", ".html", ".htm")
        records = games_of(self.player, open_records(self.files, self.game, self.variation))
        if output and self._suffix != ".sgf":
            records = games = list(records)
            inputs = [path for file in self.files for path in files_under(file)]
            pages = page_paths(output, len(games), inputs) if games[1:] else []
        self._index: str = output.name if output and pages else ""
        index, written = Index(), list[bytes]()
        with writing_together() as write:
            for found, text, data in self.each("reviewing", records):
                if self.as_json:
                    self.show(found.to_json() | {"name": found._record._name})
                elif output is None:
                    self.show(text)
                if page := pages[len(index.entries)] if pages else None:
                    write(page, data)
                elif output:
                    written.append(data)
                index.add(found, page.name if page else "")
            if output is not None and index.entries:
                write(output, b"".join(written) or index.page())
        if output is not None and index.entries:
            names = ", ".join(map(str, [output, *pages[: len(index.entries)]]))
            say(f"wrote {names}: {index.headline}")
        elif len(index.entries) > 1 and not self.as_json:
            self.show("\n".join(index.text()).lstrip())


def _span(text: str) -> tuple[int, int]:
    """Of 50-120, 50- or -120."""
    found = re.fullmatch(r"(\d{0,9})-(\d{0,9})|(\d{1,9})", text.strip())
    if not found:
        raise GoevalError(f"--moves takes a range such as 50-120, not {text!r:.40}")
    return int(found[1] or found[3] or 1), int(found[2] or found[3] or sys.maxsize)
