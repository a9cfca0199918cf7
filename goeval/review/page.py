"""A review as one HTML file. The page holds no Go rules: every position is spelt out for it."""

from collections.abc import Hashable
from pathlib import PurePath
from typing import Any, Generic, TypeVar

from goeval.drawing.pages import grid_data, render
from goeval.estimate.chances import Fate, fate_of
from goeval.estimate.tree import Values
from goeval.go.board import Board, String
from goeval.review.following import GamePosition, after, share
from goeval.review.game import Review
from goeval.review.moment import Moment
from goeval.review.strings import facts
from goeval.review.text import cards, corrections, players_mistakes, story
from goeval.review.tracks import Track
from goeval.words.statuses import StatusWords, in_a_line, status_words

Item = TypeVar("Item", bound=Hashable)
Shown = list[int]  # a position: for each string, its number and then that of its status


class _Numbers(dict[Item, int], Generic[Item]):
    """Numbers each distinct item, since most are the same from one position to the next."""

    def __missing__(self, item: Item) -> int:
        return self.setdefault(item, len(self))


class _Positions:
    def __init__(self, review: Review) -> None:
        self._game = review._positions
        self.strings = _Numbers[tuple[Any, ...]]()
        self.statuses = _Numbers[StatusWords]()

    def of_game(self, at: GamePosition) -> Shown:
        words = {
            stone: status_words(group.status, group.certainty, group.survival, at.board.to_play)
            for group in at.groups
            for stone in group.stones
        }
        return self._shown(at.board, {s: words[s.stones[0]] for s in at.board.strings()})

    def of_moment(self, moment: Moment) -> dict[str, list[Shown]]:
        board, (kept, lost) = self._game[moment.move - 1].board, moment._owners
        return {
            "better": self._of_line(board, moment.line, kept),
            "played": self._of_line(board, (moment.played, *moment.punishment), lost),
        }

    def _of_line(self, board: Board, line: tuple[str, ...], owners: Values) -> list[Shown]:
        """By the ownership that the moment's words rest on, so that the two agree."""
        boards = [after(board, *line[:length]) for length in range(1, len(line) + 1)]

        def fate(string: String) -> Fate:
            if boards[-1][string.stones[0]] != string.colour:
                return "dead"
            old = [stone for stone in string.stones if board[stone] == string.colour]
            return fate_of(share(board, owners, string.colour, old or string.stones))

        return [self._shown(b, {s: in_a_line(fate(s)) for s in b.strings()}) for b in boards]

    def _shown(self, board: Board, statuses: dict[String, StatusWords]) -> Shown:
        shown = []
        for string, status in statuses.items():
            shown += [self.strings[(*facts(board, string).items(),)], self.statuses[status]]
        return shown


def html_page(review: Review, index: str = "") -> bytes:
    """`index` is the name of the page that lists it among other games."""
    record, positions = review._record, _Positions(review)
    data = {
        "grid": grid_data(*record.size),
        "moves": record.moves,
        "game": [*map(positions.of_game, review._positions)],
        "lead": review.lead,
        "moments": [moment_data(m) | {"positions": positions.of_moment(m)} for m in cards(review)],
        "groups": [*map(_track_data, review.groups)],
        "strings": [*map(dict, positions.strings)],
        "statuses": [status._asdict() for status in positions.statuses],
    }
    page = render(
        "review/page.html",
        review=review,
        record=record,
        name=PurePath(record._name).name,
        index=index,
        story=[*story(review)],
        cards=cards(review),
        kinds=[*players_mistakes(review)],
        corrections=[*corrections(review)],
        data=data,
    )
    return page.encode(errors="replace")


def moment_data(moment: Moment) -> dict[str, Any]:
    """As moments.js takes it."""
    return {
        "move": moment.move,
        "stones": moment.stones + moment.against,
        "lines": {
            "better": moment.better_moves,
            "played": [(moment.colour, moment.played), *moment.punishing_moves],
        },
    }


def _track_data(track: Track) -> dict[str, Any]:
    history = [
        {
            "move": state.move,
            "status": state.status,
            "isEstimate": state.certainty == "estimated",
            "entropy": state.entropy,
            "resists": state.effective_liberties,
        }
        for state in track.history
    ]
    return {"colour": track.colour, "point": track.point, "history": history}
