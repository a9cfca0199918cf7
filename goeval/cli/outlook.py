"""What `goeval analyse` says first: who leads, where to play, and which groups are in trouble."""

import math
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from goeval.cli.tables import padded
from goeval.estimate.chances import SURE
from goeval.estimate.context import Context
from goeval.estimate.search import MOST_VISITS, Candidate
from goeval.go.board import Board, Colour, player_name
from goeval.go.budget import HALF, Budget
from goeval.play.evaluation import search_knowing
from goeval.status.fights import fights_of
from goeval.status.groups import Group, assess
from goeval.words.certainty import PHRASES
from goeval.words.statuses import lead_words

_MOST_GROUPS, _MOST_MOVES, _LONGEST_LINE = 12, 4, 6
_VISITS = 64  # unless the user sets a limit


class Outlook:
    def __init__(self, board: Board, context: Context, budget: Budget, to_the_limit: bool) -> None:
        self.seen = assess(board, context, budget.part(HALF), to_the_limit=to_the_limit)
        self.fights, self._to_play = fights_of(board, self.seen.statuses), board.to_play
        visits = MOST_VISITS if to_the_limit else _VISITS
        self._best = search_knowing(board, self.seen.groups, context, budget, visits)

    def to_json(self) -> dict[str, Any]:
        digits = {"lead": 1, "winrate": 4, "prior": 4}
        return {
            "fights": [*map(asdict, self.fights)],
            "groups": [*map(asdict, self.seen.groups)],
            "ownership": self.seen.ownership.astype(float).round(3).tolist(),
            "lead": round(self._best.lead, 1),
            "moves": [
                move | {name: round(move[name], n) for name, n in digits.items()}
                for move in map(asdict, self._best.moves)
            ],
        }

    def text(self, entropies: Mapping[str, float]) -> str:
        """`entropies` has each stone's."""
        seen, best, to_play = self.seen, self._best, self._to_play
        lines = [lead_words(best.lead)]
        moves = [move for k, move in enumerate(best.moves[:_MOST_MOVES]) if move.visits or not k]
        heads: tuple[str, ...] = (f"Best for {player_name(to_play)}", "Lead", "Wins", "Visits")
        lines += ["", padded([heads, *(_move_row(move, to_play) for move in moves)], left=1)]
        unsafe = [g for g in seen.groups if g.status != "alive" or g.survival < SURE]
        unsafe.sort(key=lambda group: (group.status != "unsettled", -len(group.stones)))
        if not unsafe:
            return "\n".join(lines + ["", "Every group is safe."] * bool(seen.groups))
        heads = (
            "Group",
            "Status",
            "Stones",
            "Survival",
            "Entropy",
            f"{player_name(to_play)}'s move",
        )
        rows = [_row(group, entropies, to_play) for group in unsafe[:_MOST_GROUPS]]
        lines += ["", padded([heads, *rows], left=2)]
        if rest := unsafe[_MOST_GROUPS:]:
            lines.append(
                f"and {len(rest)} more, of {sum(len(g.stones) for g in rest)} stones in all"
            )
        return "\n".join(lines)


def _move_row(move: Candidate, to_play: Colour) -> tuple[str, ...]:
    lead = f"{'B' if move.lead > 0 else 'W'}+{abs(move.lead):.1f}"
    wins = move.winrate if to_play == "b" else 1 - move.winrate
    return " ".join(move.line[:_LONGEST_LINE]), lead, f"{wins:.0%}", str(move.visits)


def _row(group: Group, entropies: Mapping[str, float], to_play: Colour) -> tuple[str, ...]:
    notes = ["ko"] if group.ko else []
    if group.certainty != "estimated":
        notes.append(PHRASES[group.certainty])
    weakest = min(entropies[stone] for stone in group.stones)
    verb, move = ("defend", group.defence) if group.colour == to_play else ("attack", group.attack)
    return (
        f"{player_name(group.colour)} {group.stones[0]}",
        group.status + (f" ({', '.join(notes)})" if notes else ""),
        str(len(group.stones)),
        f"{group.survival:.0%}",
        f"{weakest:.2f}" if math.isfinite(weakest) else "infinite",
        "-" if move == "PASS" else f"{verb} at {move}",
    )
