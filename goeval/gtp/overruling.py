"""Where `--overrule` departs from the backend: a move that loses a fight, and a proved status."""

from functools import partial

from goeval._core import board as core
from goeval.estimate.estimator import chosen
from goeval.go.board import Colour, vertices
from goeval.go.groups import assess
from goeval.go.position import Position
from goeval.go.status import Fate
from goeval.gtp.game import Game
from goeval.gtp.playing import move_budget
from goeval.gtp.protocol import say
from goeval.review.moment import standing
from goeval.review.one_move import objection
from goeval.review.workers import Workers

_SYMMETRIES = 4


def better_move(game: Game, colour: Colour, move: str) -> tuple[str, str] | None:
    """The move to play in place of this one, and why. None if the limit cuts the reading short."""
    board, budget = game.board.copy(), move_budget(game, colour)
    board.to_play = colour
    estimator = chosen(game.estimator, _SYMMETRIES)
    look = partial(estimator.estimate, rules=game.rules, komi=game.whole_komi)
    moment = objection(board, move.upper(), look, Workers(limit=budget))
    if moment is None or budget.is_spent:
        return None
    return moment.better, f"{moment.title} ({moment.standing}). {moment.explanation}"


def corrected_list(game: Game, wanted: str, listed: list[str], dead: list[str]) -> str | None:
    """The stones whose status is `wanted`, if proofs change the backend's list of them.

    A proof that takes as safe a wall which the backend calls `dead` changes nothing.
    """
    board, position = game.board, Position(game.board)
    seen = assess(board, game.estimator, game.limits.budget(), game.rules, game.whole_komi)
    groups = {stone: group for group in seen.groups for stone in group.stones}
    proofs = [s for s in seen.statuses if s.certainty != "estimated" and s.fate != "unsettled"]
    fates: dict[str, tuple[Fate, str]] = {}
    for proof in sorted(proofs, key=lambda proof: len(proof.walls)):
        walls = vertices(board, (wall.stones[0] for wall in proof.walls))
        if any(fates[w][0] == "dead" if w in fates else w in dead for w in walls):
            continue
        label = standing("reader", proof.certainty)
        for stone in vertices(board, proof.stones):
            if groups[stone].certainty != "estimated":  # the estimator too believes in the walls
                fates[stone] = proof.fate, label
                if proof.fate == "dead" and stone not in dead:
                    # What the backend took for its prisoners stays on the board.
                    for enemy in position.enemies(position.chain(core.point_of(board, stone))):
                        for other in vertices(board, enemy.stones):
                            if groups[other].status == "alive":
                                fates.setdefault(other, ("alive", "they hold dead stones"))
    strings, is_changed = [], False
    for stones in (string.stones for string in board.strings()):
        is_listed = stones[0] in listed
        if stones[0] in fates and is_listed != (fates[stones[0]][0] == wanted):
            fate, why = fates[stones[0]]
            say(f"{' '.join(stones)}: {fate} ({why})")
            is_listed, is_changed = not is_listed, True
        strings += [" ".join(stones)] * is_listed
    return "\n".join(strings) if is_changed else None
