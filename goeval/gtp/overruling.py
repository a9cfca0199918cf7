"""Where `--overrule` departs from the backend: a move that loses a fight, and a proved status."""

from goeval.errors import GoevalError
from goeval.estimate.chances import Fate
from goeval.go.board import Colour, vertices
from goeval.go.position import stones_of
from goeval.gtp.game import Game
from goeval.gtp.playing import move_budget
from goeval.gtp.protocol import say
from goeval.review.one_move import objection
from goeval.review.workers import Workers
from goeval.status.groups import assess
from goeval.words.certainty import PHRASES


def better_move(game: Game, colour: Colour, move: str) -> tuple[str, str] | None:
    """The move to play in place of this one, and why. None if the limit cuts the reading short."""
    board, budget = game.board.copy(), move_budget(game, colour)
    board.to_play = colour
    try:
        moment = objection(board, move.upper(), game.context, Workers(limit=budget))
    except GoevalError as error:  # the backend has played, so the game must go on
        say(f"{move} was not checked: {error}")
        return None
    if moment is None or budget.is_spent:
        return None
    why = f"{moment.title} ({moment.standing}). {moment.explanation}"
    return moment.better, f"{moment.better} in place of {move}. {why}"


def corrected_list(game: Game, wanted: str, listed: list[str], dead: list[str]) -> str | None:
    """The stones whose status is `wanted`, if proofs change the backend's list of them."""
    fates, strings, is_changed = _proved_fates(game, dead), [], False
    for stones in (string.stones for string in game.board.strings()):
        is_listed = stones[0] in listed
        fate, why = fates.get(stones[0], (None, ""))
        if fate and is_listed != (fate == wanted):
            say(f"the status of {' '.join(stones)} is {fate} ({why})")
            is_listed, is_changed = not is_listed, True
        strings += [" ".join(stones)] * is_listed
    return "\n".join(strings) if is_changed else None


def _proved_fates(game: Game, dead: list[str]) -> dict[str, tuple[Fate, str]]:
    """Less those of which the backend's `dead` have a wall, unless that is proved alive."""
    board, fates = game.board, dict[str, tuple[Fate, str]]()
    seen = assess(board, game.context, game.limits.anew())
    living = {s for group in seen.groups if group.status == "alive" for s in group.stones}
    for proof in sorted(seen.statuses, key=lambda proof: len(proof.walls)):
        walls = vertices(board, stones_of(proof.walls))
        is_doubted = any(fates[w][0] == "dead" if w in fates else w in dead for w in walls)
        if not proof.is_proved or is_doubted or proof.fate == "unsettled":
            continue
        why = PHRASES[proof.certainty]
        fates |= dict.fromkeys(vertices(board, proof.stones), (proof.fate, why))
        if proof.fate == "dead":  # then what the backend took for its prisoners stays
            enemies = (e for chain in proof.group for e in seen.judge.position.enemies(chain))
            for stone in living.intersection(vertices(board, stones_of(enemies))):
                fates.setdefault(stone, ("alive", "the stones around it are proved dead"))
    return fates
