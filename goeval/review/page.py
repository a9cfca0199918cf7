"""A review as one HTML file. The page holds no Go rules: every position is spelt out for it."""

from collections.abc import Hashable, Mapping
from pathlib import PurePath
from typing import Any, Generic, TypeVar

from goeval._core import board as core
from goeval.drawing.pages import grid_data, render
from goeval.estimate.chances import Fate, fate_of
from goeval.estimate.choosing import chosen
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board, Colour, String
from goeval.go.pictures import indices
from goeval.review.game import Review
from goeval.review.moment import Moment
from goeval.review.moment import standing as basis_of
from goeval.review.positions import GamePosition
from goeval.review.strings import facts
from goeval.review.text import corrections, players_mistakes
from goeval.review.tracks import Track
from goeval.words.statuses import StatusWords, status_words

Item = TypeVar("Item", bound=Hashable)
Shown = list[int]  # a position: for each string, its number and then that of its status
Moves = list[tuple[Colour, str]]

_IN_A_LINE: dict[Fate, str] = {
    "alive": "It survives in this line",
    "seki": "This line ends in seki",
    "unsettled": "This line leads to a ko",
    "dead": "It is lost in this line",
}


class _Numbers(dict[Item, int], Generic[Item]):
    """Numbers each distinct item, since most are the same from one position to the next."""

    def __missing__(self, item: Item) -> int:
        return self.setdefault(item, len(self))


class _Positions:
    def __init__(self, review: Review, estimator: Estimator | None) -> None:
        self._game, self._rules = review._positions, review._record.terms.rules
        self._estimator = chosen(estimator, symmetries=1)
        self.strings = _Numbers[tuple[Any, ...]]()
        self.statuses = _Numbers[StatusWords]()

    def of_game(self, at: GamePosition) -> Shown:
        statuses = {}
        for string in at.board.strings():
            stones = [core.point_of(at.board, stone) for stone in string.stones]
            group = at.by_stone[stones[0]]
            statuses[string] = status_words(
                group.fate, group.certainty, at.survival(group.stones), at.board.to_play
            )
        return self._shown(at.board, statuses)

    def of_moment(self, moment: Moment) -> dict[str, list[Shown]]:
        before, after = self._game[moment.move - 1 : moment.move + 1]
        fates, fates_after = moment._fates
        punishment = self._of_line(after.board, moment.punishing_moves, fates_after, moment)
        return {
            "better": self._of_line(before.board, moment.better_moves, fates, moment),
            "played": [self.of_game(after), *punishment],
        }

    def _of_line(
        self, board: Board, moves: Moves, fates: Mapping[str, Fate], moment: Moment
    ) -> list[Shown]:
        """The stones at stake have the fate that was read, and the others the estimator's."""
        boards = [board]
        for colour, vertex in moves:
            boards.append(boards[-1].copy())
            boards[-1].play(colour, vertex)
        positions, basis = [], basis_of(moment.basis, moment.certainty)
        estimates = self._estimator.estimate(boards[1:], self._rules)
        for now, estimate in zip(boards[1:], estimates, strict=True):
            fates = {stone: fate for stone, fate in fates.items() if now[stone]}
            statuses, safe = {}, now.pass_alive()
            for string in now.strings():
                owner = float(estimate.ownership[indices(now, string.stones[0])])
                statuses[string] = _guess(
                    (1 + (owner if string.colour == "b" else -owner)) / 2, now
                )
                if string.stones[0] in safe and core.has_plain_rules(now):
                    statuses[string] = status_words("alive", "proved", 1, now.to_play)
                elif fate := next((fates[p] for p in string.stones if p in fates), None):
                    statuses[string] = StatusWords(fate, fate, f"{_IN_A_LINE[fate]} ({basis}).")
            positions.append(self._shown(now, statuses))
        return positions

    def _shown(self, board: Board, statuses: Mapping[String, StatusWords]) -> Shown:
        shown = []
        for string, status in statuses.items():
            shown += [self.strings[(*facts(board, string).items(),)], self.statuses[status]]
        return shown


def _guess(survival: float, board: Board) -> StatusWords:
    return status_words(fate_of(survival), "estimated", survival, board.to_play)


def html_page(review: Review, estimator: Estimator | None = None) -> bytes:
    """The `estimator` judges the positions inside the moments' lines."""
    record, positions = review._record, _Positions(review, estimator)
    data = {
        "grid": grid_data(*record.size),
        "moves": record.moves,
        "game": [*map(positions.of_game, review._positions)],
        "lead": review.lead,
        "moments": [
            moment_data(moment) | {"positions": positions.of_moment(moment)}
            for moment in review.moments
        ],
        "groups": [*map(_track_data, review.groups)],
        "strings": [*map(dict, positions.strings)],
        "statuses": [status._asdict() for status in positions.statuses],
    }
    page = render(
        "review/page.html",
        review=review,
        record=record,
        name=PurePath(record._name).name,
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
