"""A result in a player's words."""

import math
from collections.abc import Sequence
from dataclasses import replace

from goeval.go.board import Colour, opponent, player_name
from goeval.reading.counting import LibertyCount, RaceCount
from goeval.status.solution import Solution, fate_from, worth
from goeval.words.certainty import sentence
from goeval.words.plurals import count

_UNSURE = 0.7  # a confidence
_SOURCES = {
    "named": "As named",
    "marks": "From the marks",
    "inferred": "Guessed",
    "most-urgent": "The most urgent fight",
}
# The task, what the side to move cannot do if it fails, and what it does if it wins.
_GOALS = {
    "live": ("save {}", "live", "lives"),
    "kill": ("kill {}", "kill", "kills"),
    "race": ("", "", "wins the race"),
    "connect": ("connect {} to safety", "connect", "connects"),
    "capture": ("capture {}", "capture", "captures"),
    "capture-either": ("capture one of two strings", "", "captures one or the other"),
    "save": ("save {}", "save the stones", "saves the stones"),
    "escape": ("escape with {}", "escape", "escapes"),
    "points": ("gain the most points here", "", "gains about {}"),
}


def _stones(colour: Colour, stones: Sequence[str]) -> str:
    name = player_name(colour)
    if len(stones) == 1:
        return f"{name}'s stone at {stones[0]}"
    return f"{name}'s {len(stones)} stones at {stones[0]}"


def _link(found: Solution) -> str:
    return "connect" if found.colour == found.to_play else "cut"


def task(found: Solution, stones: str) -> str:
    """Such as "capture the marked stones", with those words as `stones`. Not for a race."""
    if found.connect:
        return f"{_link(found)} {' and '.join(found.connect)}"
    return _GOALS[found.goal or "points"][0].format(stones)


def target(found: Solution) -> str:
    owner = found.colour or "b"
    stones = sorted(found.stones, key=lambda stone: stone not in found.living)  # not by a lost one
    what = _stones(owner, stones) if stones else ""
    if found.against:
        what = f"a race between {what} and {_stones(opponent(owner), found.against)}"
    else:
        what = f"{player_name(found.to_play)} is to {task(found, what)}"
    return f"{_SOURCES[found.target]}: {what}."


def outcome(found: Solution) -> str:
    mover, defends = player_name(found.to_play), found.colour == found.to_play
    if found.outcome == "loses":
        if found.connect:
            return f"{mover} cannot {_link(found)}."
        verb = _GOALS[found.goal or "points"][1]
        if found.move != "PASS":
            return f"No move was found that works. {mover}'s best try is {found.move}."
        whole = "" if defends or found.living == found.stones else " the whole group"
        return f"{mover} loses the race." if found.against else f"{mover} cannot {verb}{whole}."
    if found.move == "PASS":
        return f"{mover} needs no move, and {_gets(found)}."
    if found.ko:
        return f"{mover} plays {found.move}. Ko; {_taker(found)} takes first."
    return f"{mover} plays {found.move} and {_gets(found)}."


def _taker(found: Solution) -> str:
    return player_name(found.to_play if found.ko == "good" else opponent(found.to_play))


def gain(found: Solution) -> str:
    """Such as "Black lives in seki"."""
    return f"{player_name(found.to_play)} {_gets(found)}"


def _gets(found: Solution) -> str:
    other, defends = player_name(opponent(found.to_play)), found.colour == found.to_play
    if found.connect:
        done = "is connected" if defends else "has cut"
        gets = done if found.move == "PASS" else f"{_link(found)}s"
    elif found.outcome == "wins":
        gets = _GOALS[found.goal or "points"][2].format(count(int(found.points or 0), "point"))
    elif found.outcome == "both-live":
        gets = "lives, and so does " + other
    else:
        gets = "lives in seki" if defends or found.against else "cannot kill, but gets seki"
    if found.sente is not None:
        return f"{gets} in {'sente' if found.sente else 'gote'}"
    return f"{gets} by ko; {_taker(found)} takes first" if found.ko else gets


def caption(found: Solution) -> str:
    return f"{outcome(found)} {sentence(found.certainty)}"


def prospect(found: Solution) -> str:
    """With best play, whoever is asked: such as "Black lives"."""
    if found.ko or found.outcome in ("seki", "both-live"):
        return "it is ko" if found.ko else "it is seki" if found.outcome == "seki" else "both live"
    owner = found.colour or "b"
    wins = worth(found, owner) > 0
    if found.against:
        return f"{player_name(owner if wins else opponent(owner))} wins the race"
    verbs = ("is cut", "connects") if found.connect else ("dies", "lives")
    return f"{player_name(owner)} {verbs[wins]}"


def summary(defence: Solution, attack: Solution) -> str:
    """Of a fight that was read with the stones' owner to play, and with the opponent."""
    fate = fate_from(defence, attack)
    if fate is None:
        return "unclear, as the two readings disagree"
    if defence.outcome == attack.outcome == "both-live":
        return "both live"
    if fate in ("alive", "dead") and defence.against:
        return prospect(defence)
    if fate in ("alive", "dead") and defence.connect:
        return "connected" if fate == "alive" else "cut apart"
    return "ko" if fate == "unsettled" and defence.ko and attack.ko else fate


def survivors(found: Solution) -> list[str]:
    """Nothing, unless a group lives only in part."""
    lives = (found.outcome == "loses") != (found.colour == found.to_play) or found.outcome == "seki"
    lost = [stone for stone in found.stones if stone not in found.living]
    if found.against or found.connect or found.points is not None or not (lives and lost):
        return []
    if not found.living:
        return ["Only a part of the group lives: any one of its strings can be captured."]
    attacker = player_name(opponent(found.colour or "b"))
    return [f"{attacker} can capture {' '.join(lost)}. What lives is {' '.join(found.living)}."]


def moves(first: Colour, line: Sequence[str]) -> str:
    turns = (first, opponent(first))
    return ", ".join(f"{turns[i % 2].upper()} {vertex}" for i, vertex in enumerate(line))


def certainty(found: Solution) -> str:
    if found.guessed and found.certainty != "estimated":
        return f"{_certainty(found)} The question itself was guessed."
    if found.guessed and found.confidence < _UNSURE:
        return f"{_certainty(found)} If other stones are at stake, mark them, or name one of them."
    return _certainty(found)


def _certainty(found: Solution) -> str:
    if found.certainty == "proved":
        return "Proved."
    if found.certainty == "estimated":
        shut_in = ", which takes it that nothing can run out into the open" if found.shut_in else ""
        return f"An estimate, {found.confidence:.0%} sure{shut_in}."
    walls = f", with the strings at {' '.join(found.walls)} taken as safe" if found.walls else ""
    if found.zone:
        return f"Proved{walls}."
    return f"Proved for play on the {len(found.region)} points around it{walls}."


def _liberties(name: str, side: LibertyCount) -> str:
    words = f"{name} has {side.outside - side.approach} outside"
    if side.approach:
        words += f", {count(side.approach, 'approach move')}"
    if not side.eye_size:
        return f"{words} and no eye"
    if math.isinf(side.eye):
        return f"{words} and {side.eye_size} points of eye space, enough to live"
    return f"{words} and an eye of {side.eye_size} worth {side.eye:g}"


def arithmetic(found: Solution) -> list[str]:
    """A race's count, with approach moves if it needs them. Nothing unless it gives the outcome."""
    if (race := found.race) is None or found.ko:
        return []
    sides = race.black, race.white
    plain = [replace(side, approach=0) for side in sides]
    slowed = [replace(side, outside=side.outside + side.approach) for side in sides]
    for black, white in plain, slowed:
        tally = replace(race, black=black, white=white)
        own, other = tally.lead(found.to_play), tally.lead(opponent(found.to_play))
        counted = ("wins",) if own >= 0 else ("loses",) if other > 0 else ("seki", "both-live")
        if found.outcome in counted:
            return [_arithmetic(tally, found.to_play)]
    return []


def _arithmetic(race: RaceCount, mover: Colour) -> str:
    words = (
        f"Liberties: {_liberties('Black', race.black)}; {_liberties('White', race.white)}; "
        f"{race.shared or 'none'} {'are' if race.shared > 1 else 'is'} shared."
    )
    own, other = race.lead(mover), race.lead(opponent(mover))
    if math.isfinite(own) and math.isfinite(other):
        if own == other == 0:
            words += " The count is level, so whoever plays first wins."
        elif own > 0 or other > 0:
            leader = player_name(mover if own > 0 else opponent(mover))
            words += f" {leader} leads by {max(own, other):g}."
        elif own == 0 or other == 0:
            attacker = player_name(mover if own == 0 else opponent(mover))
            words += f" {attacker} captures by playing first; otherwise it is seki."
        else:
            words += " Neither has enough to capture."
    return words
