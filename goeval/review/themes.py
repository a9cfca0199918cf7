"""What a teacher would call a mistake. A fitted model ranks the faults that the board bears out."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from goeval.estimate.chances import LIKELY, SAFE, fate_of
from goeval.estimate.inputs import index_of, move_names
from goeval.go.board import String, opponent
from goeval.go.ladders import ladder_outcome
from goeval.go.names import name_move
from goeval.go.pictures import indices
from goeval.review.comparing import TURNED, Comparison
from goeval.review.following import distance, distances, share, sign
from goeval.review.stakes import NEAR, TOUCHING, is_between, named
from goeval.words.facts import Area, Fault, Stake, Theme

WEIGHTS = Path(__file__).with_name("themes.json")
_LOCAL = 2.3  # a knight's move
_SAME_AREA = 8.0
_NAMES = ("empty triangle", "atari", "capture", "connection", "invasion", "cut", "peep", "push")


def themes_of(move: Comparison, stake: Stake | None, faults: list[Fault]) -> tuple[Theme, ...]:
    """A fight comes before any other fault, and a group that is only weakened after the first."""
    found = [fault.theme for fault in faults]
    if stake:
        is_fight = "dead" in (stake.kept, stake.lost)
        theme = _SETTINGS.get(stake.setting, "life and death" if is_fight else "weak group")
        found.insert(0 if is_fight else 1, theme)
    return tuple(dict.fromkeys(found))


_SETTINGS: dict[str, Theme] = {
    "atari": "atari",
    "self-atari": "atari",
    "ladder": "ladder",
    "race": "race",
    "cut": "cut",
    "ko": "ko",
}


def faults_of(move: Comparison) -> list[Fault]:
    """The likeliest first."""
    if move.better == move.played:
        return []
    if move.played == "PASS":
        return [Fault("small")]
    seen = features(move)
    odds = {t: sum(w[name] * seen[name] for name in w) for t, w in _weights().items()}
    faults = sorted(true_faults(move), key=lambda fault: -odds[fault.theme])
    return [*_broken_ladder(move), *faults, *_sente(move)]


@cache
def _weights() -> dict[str, dict[str, float]]:
    """`training/themes.py` fits them."""
    found = json.loads(WEIGHTS.read_bytes())
    return {t: dict(zip(found["features"], w, strict=True)) for t, w in found["weights"].items()}


def features(move: Comparison) -> dict[str, float]:
    """From single evaluations, so that they are the same with a search or without."""
    board, before, later = move.board, move.before, move.lost.at
    here, away = index_of(board, move.played), distances(board, [move.played])
    mover, stones = sign(move.colour), board.to_array().ravel() * sign(move.colour)
    (row, column), (columns, rows) = indices(board, move.played), board.size
    line, names = (
        min(row, column, rows - 1 - row, columns - 1 - column),
        name_move(board, move.played),
    )
    found = {
        "bias": 1.0,
        "stones": float(np.mean(stones != 0)),
        "opening": float(np.exp(-10 * np.mean(stones != 0))),
        "low": float(line < 2),
        "high": float(line > 3),
        "prior": float(np.log(before.estimate.policy[here] + 1e-4)) / 5,
        "last move near": float(distance(board, move.played, [p for _, p in board.moves[-1:]]) < 3),
        "threat": float(np.tanh(mover * (later.passed.lead - later.estimate.lead) / 20)),
        "urgency": float(np.tanh(mover * (before.estimate.lead - before.passed.lead) / 20)),
    }
    views = {"before": before.estimate, "tenuki": before.passed}
    for view, estimate in (views | {"after": later.estimate, "again": later.passed}).items():
        owners = mover * estimate.ownership.ravel()
        found[f"{view}: point"] = float(owners[here])
        found[f"{view}: around"] = float(owners[away <= _LOCAL].mean())
        for reach in TOUCHING, NEAR, _SAME_AREA:
            found[f"{view}: policy {reach}"] = (
                float(estimate.policy[:-1][away <= reach].sum()) ** 0.5
            )
    for side, colour in ("own", 1), ("enemy", -1):
        for reach in 1, TOUCHING, NEAR:
            found[f"{side} {reach}"] = float(np.log1p(((stones == colour) & (away <= reach)).sum()))
        near = (mover * colour * before.passed.ownership.ravel())[
            (stones == colour) & (away <= NEAR)
        ]
        found[f"{side} safety"] = float(near.mean()) if near.size else 0.0
    return found | {name: float(name in names) for name in _NAMES}


def true_faults(move: Comparison) -> Iterator[Fault]:
    """Each of the six whose fact holds."""
    board, played, colour = move.board, move.played, move.colour
    gap = distance(board, played, [move.better])
    is_answered = distance(board, move.reply, [played]) <= _LOCAL
    away = distances(board, [played])
    near = [s for s in move.swings if min(away[index_of(board, p)] for p in s.stones) <= _LOCAL]
    near.sort(key=lambda s: (distance(board, played, s.stones) > TOUCHING, -len(s.stones)))

    def survival(string: String) -> tuple[float, float]:
        """If the opponent plays here first, and after the better move."""
        views = move.before.passed.ownership.ravel(), move.kept.owners
        first, second = (share(board, view, string.colour, string.stones) for view in views)
        return first, second

    if gap > NEAR and not is_answered:
        gained = [s for s in near if move.swings[s] <= -TURNED]
        yield Fault("small", named(board, gained[:1]) if gained else None)
    if gap > TOUCHING and share(board, move.kept.owners, colour, [played]) > 0.5:
        dead = [s for s in near if s.colour != colour and max(survival(s)) <= 1 - SAFE]
        own = [s for s in near if s.colour == colour]
        safe = own if all(min(survival(s)) >= SAFE for s in own) else []
        if settled := [s for s in near if s in dead + safe]:
            yield Fault("needless", named(board, settled[:1]))
    if share(board, move.lost.owners, colour, [played]) < LIKELY:
        is_lost = fate_of(share(board, move.lost.owners, colour, [played])) == "dead"
        yield Fault("overplay", point=played if is_lost else None)
    if TOUCHING < gap <= 2 * NEAR:
        targets = (
            s
            for s in near
            if s.colour != colour
            and distance(board, move.better, s.stones) <= _LOCAL
            and is_between(board, s.stones[0], [played], [move.better])
        )
        yield Fault("direction", next((named(board, [s]) for s in targets), None))
    if gap <= _LOCAL:
        yield Fault("shape")
    if is_answered and gap > TOUCHING:
        yield Fault("bad exchange")


def _broken_ladder(move: Comparison) -> Iterator[Fault]:
    """The move goes on chasing a string that has just run."""
    board, later = move.board, move.lost.at.board
    for colour, stone in board.moves[-1:]:
        is_chased = colour == opponent(move.colour) and stone != "PASS" and later[stone] == colour
        if is_chased and len((string := board.string(stone)).stones) > 1:
            is_atari = len(later.string(stone).liberties) == 1 and move.played in string.liberties
            if is_atari and (breaker := ladder_outcome(later, stone, False)[1]):
                yield Fault("ladder", named(board, [string]), breaker)


def _sente(move: Comparison) -> Iterator[Fault]:
    """The better move is answered and leaves the mover free, and the one played is not."""
    board, (answer, *later) = move.board, move.kept.line
    is_sente = distance(board, answer, [move.better]) <= _LOCAL
    is_free = bool(later) and distance(board, later[0], [move.better, answer]) > NEAR
    if is_sente and is_free and distance(board, move.reply, [move.played]) > NEAR:
        yield Fault("sente", point=answer)


def area_of(move: Comparison) -> Area | None:
    """Around the point where the better move gains most."""
    board, gains = move.board, move.swing.clip(min=0)
    around = np.array([distances(board, [p]) <= NEAR + 0.5 for p in move_names(board.size)[:-1]])
    weights = gains * around[int(np.argmax(around @ gains))]
    if weights.sum() < 1:
        return None
    kept, lost = (
        fate_of((1 + sign(move.colour) * float(np.average(o.owners, weights=weights))) / 2)
        for o in (move.kept, move.lost)
    )
    places = np.divmod(np.arange(gains.size), board.size[0])
    row, column = (
        int(3 * (np.average(place, weights=weights) + 0.5) / lines)
        for place, lines in zip(places, board.size[::-1], strict=True)
    )
    better, reply = (
        bool(np.average(distances(board, [key]).clip(max=99), weights=weights) <= NEAR + 1.5)
        for key in (move.better, move.reply)
    )
    return Area(3 * row + column, kept, lost, better, reply)
