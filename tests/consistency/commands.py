"""Puts a position through every command that judges life, in each of the eight symmetries.

No command may contradict another's proof, and the count of a finished game may not change.
"""

import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from consistency.positions import OTHER

import goeval
from goeval.gtp import Engine

STATUSES, COUNTS = "statuses against proofs", "counts in another symmetry"
WINS, FLIPS = "estimated wins, asked again", "estimated wins that then lose"
NODES = 20_000
_ASKED = 3  # strings
# Does the group die if the attacker starts, and does it if the owner starts?
_DIES = {"alive": (False, False), "seki": (False, False), "unsettled": (True, False)}
_DIES |= {"critical": (True, False), "dead": (True, True)}


class Said(NamedTuple):
    """Of one stone. None says nothing, and so does a ko."""

    command: str
    stone: str
    if_attacked: bool | None
    if_defended: bool | None
    is_proved: bool = False

    def contradicts(self, proof):
        pairs = zip(self[2:4], proof[2:4], strict=True)
        return any(None not in pair and pair[0] != pair[1] for pair in pairs)


def _of_status(command, stones, status, certainty="estimated"):
    """Without a proof, "unsettled" only means that it is not known."""
    is_proved = certainty != "estimated"
    dies = _DIES[status] if is_proved or status != "unsettled" else (None, None)
    return [Said(command, stone, *dies, is_proved) for stone in stones]


def _groups(board):
    for group in goeval.groups(board, nodes=NODES):
        if not group.ko:
            yield from _of_status("groups", group.stones, group.status, group.certainty)


def _score(board, found):
    for string in board.strings():
        stone = string.stones[0]
        if stone not in found.unsettled:
            yield from _of_status(
                "score", string.stones, "dead" if stone in found.dead else "alive"
            )


def _solve(board, stone, tally):
    for mover in "bw":
        found = goeval.solve(board, stone, to_play=mover, nodes=NODES, table_mb=4)
        is_attack, is_proved = mover != found.colour, found.certainty != "estimated"
        if found.ko:
            continue
        dies = found.outcome == ("wins" if is_attack else "loses")
        # What befalls it when its owner starts, or fails to when the attacker does, holds anyway.
        both = dies != is_attack and not board.ko
        said = (dies if is_attack or both else None, dies if not is_attack or both else None)
        yield from (Said("solve", s, *said, is_proved) for s in found.living or dies * found.stones)
        if not is_proved and found.outcome == "wins" and found.move != "PASS":
            _ask_again(board, stone, found, tally)


def _ask_again(board, stone, found, tally):
    after = board.copy()
    if after.is_legal(found.to_play, found.move):
        after.play(found.to_play, found.move)
    if after != board and after[stone]:
        reply = goeval.solve(after, stone, to_play=OTHER[found.to_play], nodes=NODES, table_mb=4)
        kind = "at least 90% sure" if found.confidence >= 0.9 else "less sure"
        tally.other[f"{WINS}, {kind}"] += 1
        tally.other[f"{FLIPS}, {kind}"] += reply.outcome == "wins" and not reply.ko


def _gtp(text, stones):
    engine = Engine(nodes=NODES, table_mb=4)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.sgf").write_text(text)
        engine.execute(f"loadsgf {Path(folder, 'game.sgf')}")
    yield from _of_status(
        "final_status_list", engine.execute("final_status_list dead").split(), "dead"
    )
    for stone in stones:
        # A group lives if any part does, so only its death says anything of this stone.
        if engine.execute(f"dragon_status {stone}") == "dead":
            yield from _of_status("dragon_status", [stone], "dead")


def _review(text):
    review = goeval.review_game(goeval.load(text.encode()), effort=0.3)
    in_ko = {stone for group in review._positions[-1].groups if group.ko for stone in group.stones}
    for track in review.groups:
        if (last := track.history[-1]).status in _DIES and track.point not in in_ko:
            yield from _of_status("review", [track.point], last.status, last.certainty)


def _sgf(position):
    height = len(position.rows)

    def point(vertex):
        column, row = "ABCDEFGHJKLMNOPQRSTUVWXYZ".index(vertex[0]), height - int(vertex[1:])
        return chr(97 + column) + chr(97 + row)

    start = position.__class__(position.rows).board
    stones = {c: [s for x in start.strings() if x.colour == c for s in x.stones] for c in "bw"}
    setup = (f"A{c.upper()}[{']['.join(map(point, own))}]" for c, own in stones.items() if own)
    moves = (f";{c.upper()}[{'' if v == 'PASS' else point(v)}]" for c, v in position.moves)
    return f"(;SZ[{len(position.rows[0])}:{height}]RU[Japanese]KM[0.5]{''.join([*setup, *moves])})"


def examine(case):
    position, tally = case.position, case.tally
    tally.other["positions"] += 1
    others = sorted({string.stones[0] for string in position.strings.values()} - {case.stone})
    asked = [case.stone, *case.rng.sample(others, min(len(others), _ASKED - 1))]
    ended = position.after(position.board.to_play, "PASS")
    ended = ended.after(ended.board.to_play, "PASS")
    said, counts = {}, Counter()
    for way in range(8):
        turned, to = position.turned(way)
        back, board = {there: here for here, there in to.items()}, turned.board
        stones, text = [to[asked[way % len(asked)]]], _sgf(turned)
        found = goeval.score(goeval.load(_sgf(ended.turned(way)[0]).encode()), nodes=NODES)
        counts[found.result, found.finished, len(found.dead), len(found.seki)] += 1
        heard = [
            *_groups(board),
            *_gtp(text, stones),
            *_review(text),
            *_solve(board, *stones, tally),
        ]
        for one in heard + ([] if board.ko else [*_score(board, found)]):
            said.setdefault(back[one.stone], {}).setdefault(
                one._replace(stone=back[one.stone]), way
            )
    case.check(COUNTS, len(counts) == 1, f"{counts}")

    for stone in sorted({string.stones[0] for string in position.strings.values()} & said.keys()):
        for proof in (one for one in said[stone] if one.is_proved):
            for one in (one for one in said[stone] if one.command != proof.command):
                words = (f"{s} in symmetry {said[stone][s]}" for s in (proof, one))
                case.check(STATUSES, not one.contradicts(proof), *words)
