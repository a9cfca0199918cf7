"""What a teacher would call a mistake. A fitted model ranks the faults that the board bears out."""

import json
import math
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import get_args

import numpy as np

from goeval.estimate.chances import LIKELY, SAFE, SURE
from goeval.estimate.estimator import Estimate
from goeval.estimate.inputs import index_of, vertex_at
from goeval.go.board import String, indices, opponent
from goeval.go.names import name_move
from goeval.go.tesuji import ladder_outcome
from goeval.review.areas import AROUND, swing_around
from goeval.review.comparing import COSTLY, NEAR, TURNED, Comparison
from goeval.review.following import after, distance, distances, share, sign
from goeval.review.lines import Line
from goeval.review.sides import TOUCHING
from goeval.review.stakes import is_between, is_ko_threat, named
from goeval.words.facts import Fault, Stake, Stones, Theme

WEIGHTS = Path(__file__).with_name("themes.json")
_LOCAL = 2.3  # a knight's move
_SAME_AREA = 8.0
_SMALL = 0.7  # of what the better move gains
_LIKELY_THEME = 0.13  # the model's chance
_LIKELY_ANSWER = 0.05  # the policy's
_SETTINGS: dict[str, Theme] = {"self-atari": "atari", **{t: t for t in get_args(Theme)}}
_NAMES = ("empty triangle", "atari", "capture", "connection", "invasion", "cut", "peep", "push")


def themes_of(stake: Stake | None, faults: list[Fault]) -> tuple[Theme, ...]:
    found = [fault.theme for fault in faults]
    if stake:
        is_fight = "dead" in (stake.kept, stake.lost)
        found.insert(
            0, _SETTINGS.get(stake.setting, "life and death" if is_fight else "weak group")
        )
    return tuple(dict.fromkeys(found))


def faults_of(move: Comparison, stake: Stake | None) -> list[Fault]:
    """The likeliest first. But a costly move needs a fight, or a fault that accounts for it."""
    if move.played in (move.better, "PASS"):
        return [] if move.played == move.better else [Fault("small")]
    seen = features(move)
    odds = {t: math.exp(sum(w[name] * seen[name] for name in w)) for t, w in _weights().items()}
    found = sorted(true_faults(move), key=lambda each: -odds[each[0].theme])
    causes, least = [f for f, is_cause in found if is_cause], _LIKELY_THEME * sum(odds.values())
    likely = [fault for fault, _ in found if odds[fault.theme] >= least]
    first = causes[:1] if move.points >= COSTLY and not stake else []
    ko = [Fault("ko", point=move.board.ko)] if is_ko_threat(move) else []
    return [*_broken_ladder(move), *ko, *_sente(move), *first, *(likely or causes)]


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
    line = min(row, column, rows - 1 - row, columns - 1 - column)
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
            mass = float(estimate.policy[:-1][away <= reach].sum())
            found[f"{view}: policy {reach}"] = mass**0.5
    for side, colour in ("own", 1), ("enemy", -1):
        for reach in 1, TOUCHING, NEAR:
            found[f"{side} {reach}"] = float(np.log1p(((stones == colour) & (away <= reach)).sum()))
        near = before.passed.ownership.ravel()[(stones == colour) & (away <= NEAR)]
        found[f"{side} safety"] = mover * colour * float(near.mean()) if near.size else 0.0
    names = name_move(board, move.played)
    return found | {name: float(name in names) for name in _NAMES}


def true_faults(move: Comparison) -> Iterator[tuple[Fault, bool]]:
    """Each of the six whose fact holds, and whether the engine's two lines show it."""
    board, played, colour, better = move.board, move.played, move.colour, move.better
    away, gap = distances(board, [played]), distance(board, played, [better])
    is_answered = distance(board, move.reply, [played]) <= _LOCAL
    steps = {s: min(away[index_of(board, p)] for p in s.stones) for s in move.swings}
    near = sorted(
        (s for s in steps if steps[s] <= _LOCAL), key=lambda s: (steps[s], -len(s.stones))
    )
    own, gained = (
        [s for s in near if s.colour == colour],
        [s for s in near if move.swings[s] <= -2 * TURNED],
    )
    # With the opponent to move first, and after the better move.
    views = move.before.passed.ownership.ravel(), move.kept.owners
    safe = [s for s in own if all(share(board, v, s.colour, s.stones) >= SAFE for v in views)]
    dead = [s for s in near if all(share(board, v, s.colour, s.stones) <= 1 - SAFE for v in views)]

    def first(strings: list[String]) -> Stones | None:
        return named(board, strings[:1]) if strings else None

    def likeliest(estimate: Estimate, least: float, most: float, prior: float) -> str | None:
        policy = estimate.policy[:-1] * (least < away) * (away <= most)
        return vertex_at(board, int(policy.argmax())) if policy.max() > prior else None

    if gap > NEAR or not is_answered:
        answer = move.reply if is_answered else None
        is_all = sum(played in s.liberties for s in own) < 2  # a connection does more than save
        yield (
            Fault("small", first(gained) if is_all else None, answer, -swing_around(move, played)),
            gap > NEAR and not is_answered,
        )
    settled = [s for s in near if s in own or s in dead]
    is_atari = any(s in own and len(s.liberties) == 1 for s in settled[:1])
    if (
        settled
        and safe == own
        and not (gained or is_atari)
        and share(board, views[1], colour, [played]) > 0.5
    ):
        yield Fault("needless", first(settled)), gap > TOUCHING
    if (chance := share(board, move.lost.owners, colour, [played])) < SURE:
        lost = [s for s in dead if s in own and played in s.liberties and chance <= 1 - SAFE]
        yield Fault("overplay", first(lost)), chance < LIKELY
    prior = float(move.before.estimate.policy[index_of(board, played)])
    ataris = [s for s in near if s.colour != colour and {*s.liberties} == {played, better}]
    if ataris or TOUCHING < gap <= 2 * NEAR:
        enemies = (s for s in near if s.colour != colour)
        targets = [s for s in enemies if all(_comes_at(move, p, s) for p in (played, better))]
        passed = [s for s in targets if is_between(board, s.stones[0], [played], [better])]
        yield Fault("direction", first(ataris + passed), better), True
    elif other := likeliest(move.before.estimate, TOUCHING, _SAME_AREA, prior):
        yield Fault("direction", point=other), False
    if other := better if gap <= _LOCAL else likeliest(move.before.estimate, 0, _LOCAL, prior):
        yield Fault("shape", point=other), other == better
    if (
        answer := move.reply
        if is_answered
        else likeliest(move.lost.at.estimate, 0, _LOCAL, _LIKELY_ANSWER)
    ):
        yield Fault("bad exchange", point=answer), is_answered and gap > TOUCHING


def _comes_at(move: Comparison, point: str, string: String) -> bool:
    """It touches the string, or approaches it with no other stone nearer."""
    gap = distance(move.board, point, string.stones)
    nearest = distance(move.board, point, [p for each in move.swings for p in each.stones])
    return gap <= TOUCHING or gap <= min(nearest, _LOCAL)


def told_fault(move: Comparison, faults: list[Fault], line: Line, punishment: Line) -> Fault | None:
    """The first of these that is shown, or else any other cause that is."""
    is_rated = move.played not in (move.better, "PASS")
    causes = (fault for fault, is_cause in true_faults(move) if is_cause) if is_rated else ()
    return next((f for f in chain(faults, causes) if _is_shown(move, f, line, punishment)), None)


def _is_shown(move: Comparison, fault: Fault, line: Line, punishment: Line) -> bool:
    """Do the board and the two lines that the player sees bear it out?"""
    board, played = move.board, move.played
    match fault.theme:
        case "small" if not fault.stones and played != "PASS":
            is_apart = distance(board, played, [move.better]) > AROUND and played not in line
            return is_apart and fault.worth < min(COSTLY, _SMALL * swing_around(move, move.better))
        case "small" | "needless":
            is_apart = distance(board, played, [move.better]) > NEAR or move.better == "PASS"
            return played == "PASS" or (is_apart and played not in line[2::2])
        case "overplay":
            is_taken = after(board, played, *punishment)[played] != move.colour
            is_sound = played in line[2::2] or "connection" in name_move(board, played)
            return not is_sound and (bool(fault.stones) or is_taken)
        case "ko":
            return line[2] == fault.point
        case "direction":
            return bool(fault.stones)
        case "shape":
            is_cut = "cut" in name_move(move.lost.at.board, move.reply)
            is_near = distance(board, played, [move.reply]) <= TOUCHING
            is_triangle = "empty triangle" in name_move(board, played)
            return (is_triangle and fault.point == move.better) or (is_cut and is_near)
        case "bad exchange":
            return fault.point == move.reply and swing_around(move, played) >= move.points / 2
    return True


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
    """The better move is answered, and the mover then gets to the place of the one played."""
    board, (answer, *later) = move.board, move.kept.line
    is_answered = distance(board, answer, [move.better]) <= _LOCAL
    is_gote = distance(board, move.played, [move.reply, move.better]) > NEAR
    if is_answered and is_gote and distance(board, move.played, later[:1]) <= _LOCAL:
        yield Fault("sente", point=answer)
