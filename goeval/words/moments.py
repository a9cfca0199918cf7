"""Why a move was a mistake, in two to four short sentences."""

from collections.abc import Iterator

from goeval.go.board import opponent, player_name
from goeval.words.facts import Ending, Fault, Mistake, Move, Stake, Stones
from goeval.words.moves import gerund, infinitive, present

_SLIGHT = 1.5  # points
_A_STONE = 6  # points; stones that are worth more than this each hold an area
_MOST_OF_IT = 0.7  # of the cost: an area's worth is told only if it is near that
_GROUP = 4  # stones; fewer are not said to live or to be killed
_PLACES = (
    *("in the upper left", "on the upper side", "in the upper right"),
    *("on the left side", "in the centre", "on the right side"),
    *("in the lower left", "on the lower side", "in the lower right"),
)
_EYES: dict[int | None, str] = {0: ", with no eye so far", 1: ", with only one eye so far"}
_HEADLINES = {
    "small": "is too small",
    "needless": "is not needed",
    "overplay": "is an overplay",
    "direction": "is on the wrong side",
    "shape": "is bad shape",
    "bad exchange": "is a bad exchange",
    "sente": "gives up sente",
    "ko": "gives up a ko",
    "atari": "ignores an atari",
    "self-atari": "is a self-atari",
    "ladder": "misreads a ladder",
}
_CAPTURES = {"ladder": " in a ladder", "net": " in a net", "snapback": " in a snapback"}


def name(stones: Stones) -> str:
    """Such as "White's 9 stones at D4", or "around D4" if they are not one string."""
    many = "stone" if len(stones.points) == 1 else f"{len(stones.points)} stones"
    place = "around" if stones.liberties is None else "at"
    return f"{player_name(stones.colour)}'s {many} {place} {stones.points[0]}"


def explanation(found: Mistake) -> str:
    played = f"{player_name(found.played.colour)} {present(found.played)}"
    if found.better.point == found.played.point:
        return f"{played}. No better move was found."
    how = "a little better" if found.points < _SLIGHT else "better"
    reasons = [*(_fight(found, found.stake) if found.stake else _quiet(found))]
    sentences = [f"{played}; {gerund(found.better)} was {how}.", *reasons]
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)


def headline(found: Mistake) -> str:
    """Such as "ignores an atari". It is empty where the kind of mistake says as much."""
    if found.better.point == found.played.point:
        return "loses nothing"
    if not (stake := found.stake):
        if found.fault is None or found.points < _SLIGHT or found.played.point == "PASS":
            return "misses the key point" if found.better.point == found.reply.point else ""
        if found.fault.theme == "overplay" and found.fault.stones:
            return "adds to dead stones"
        return _HEADLINES[found.fault.theme]
    is_own = stake.stones.colour == found.played.colour
    if is_own and stake.setting in ("atari", "self-atari", "ladder"):
        return _HEADLINES[stake.setting]
    if "dead" not in (stake.kept, stake.lost):
        return "leaves a weak group" if is_own else "misses an attack"
    return "misses a capture" if not is_own and len(stake.stones.points) < _GROUP else ""


def _by_number(stones: Stones, one: str, many: str) -> str:
    return one if len(stones.points) == 1 else many


def _spoken(move: Move) -> str:
    return "the pass" if move.point == "PASS" else move.point


def _then(found: Mistake, result: str, then: str = "then ") -> str:
    """Such as "White can then cut at E5 and kill them"."""
    game = ", as in the game," if found.is_punished else ""
    other = player_name(found.reply.colour)
    if result.startswith("capture "):
        return f"{other} can {then}{result} at {found.reply.point}{game.rstrip(',')}."
    return f"{other} can {then}{infinitive(found.reply)}{game} and {result}."


# Fights


def _fight(found: Mistake, stake: Stake) -> Iterator[str]:
    stones, played = stake.stones, _spoken(found.played)
    setting, them = _setting(found, stake), _by_number(stones, "it", "them")
    if stake.dependants and stake.setting in ("atari", "self-atari", "liberties", "weak", "cut"):
        setting += f", and the fate of {name(stake.dependants)} hangs on {them}"
    elif found.area and len(stones.points) < min(_GROUP, found.area.points / _A_STONE):
        setting += f", and the area {_PLACES[found.area.ninth]} hangs on {them}"
    yield f"{setting}."
    if stake.setting == "ladder":
        yield f"Running only adds to the loss: {_then(found, _dying(stake, found.lost, 'dead'))}"
        return
    is_own = stones.colour == found.played.colour
    result = (_living if is_own else _dying)(stake, found.kept, stake.kept, "s")
    is_needed = found.kept.is_told and stake.setting != "settled"
    instead = [f"{found.better.point} {result}."] if is_needed else []
    if not found.lost.is_told:
        yield from instead
    elif not is_own:
        yield from instead
        yield f"After {played}, {_then(found, _living(stake, found.lost, stake.lost), '')}"
    else:
        yield _then(found, _dying(stake, found.lost, stake.lost))
        yield from instead


def _setting(found: Mistake, stake: Stake) -> str:
    stones, rival, vital = stake.stones, stake.rival, found.reply.point
    are, have, were, hang = _by_number(stones, "is has was hangs", "are have were hang").split()
    eyes, counts = _EYES.get(stake.eyes, ""), ""
    if rival and stake.is_plain_race:
        counts = f", with {stones.liberties} liberties each"
    if stake.setting == "self-atari":
        return f"{found.played.point} puts {name(stones)} in atari"
    if stake.setting == "shut in" and vital == found.better.point:
        eyes = f", and {vital} is the vital point"
    state = "safe" if stones.colour == found.played.colour else "dead"
    states = {
        "atari": f"{are} in atari",
        "ladder": f"{are} caught in a ladder",
        "race": f"{are} in a race with {rival and name(rival)}{counts}",
        "cut": f"can be cut off from {stake.friend and name(stake.friend)}",
        "ko": f"{hang} on the ko at {stake.ko}",
        "liberties": f"{have} only {stones.liberties} liberties",
        "shut in": f"are shut in{eyes}",
        "settled": f"{were} {state} without this move",
        "base": "need a base",
        "weak": f"{are} not yet safe{eyes}",
    }
    return f"{name(stones)} {states[stake.setting]}"


def _dying(stake: Stake, end: Ending, fate: str, s: str = "") -> str:
    """Such as "capture them in a net". `s` ends the verb."""
    them, probably = _by_number(stake.stones, "it", "them"), "" if end.is_sure else "probably "
    if end.capture:
        return _capturing(them, end.capture == "at once", s) + _CAPTURES.get(end.capture, "")
    if stake.setting == "base":
        return f"take{s} away their eye space"
    if fate != "dead":
        return f"attack{s} {them}{_by_capturing(end)}"
    if stake.setting == "race":
        return f"{probably}win{s} the race"
    return f"{probably}{'kill' if len(stake.stones.points) >= _GROUP else 'trap'}{s} {them}"


def _capturing(stones: str, at_once: bool, s: str) -> str:
    """Only the move that takes them off the board is said to capture them."""
    if at_once:
        return f"capture{s} {stones}"
    if not s:
        return f"go on to capture {stones}"
    whose = {"it": "its capture", "them": "their capture"}
    return f"leads to {whose.get(stones, f'the capture of {stones}')}"


def _by_capturing(end: Ending) -> str:
    return f" by capturing {name(end.taken)}" if end.taken and end.takes_at_once else ""


def _living(stake: Stake, end: Ending, fate: str, s: str = "") -> str:
    them, probably = _by_number(stake.stones, "it", "them"), "" if end.is_sure else "probably "
    if stake.setting == "base":
        return f"give{s} them room for eyes"
    if fate != "alive":
        return f"give{s} {them} a chance to live"
    if stake.setting == "race" and not end.takes_at_once:
        return f"{probably}win{s} the race"
    if stake.friend and end.links_at_once:
        friend = "" if stake.setting == "cut" else f" with {name(stake.friend)}"
        return f"link{s} {them} up{friend}"
    if "dead" not in (stake.kept, stake.lost):
        result = f"make{s} {them} safe" if end.is_sure else f"strengthen{s} {them}"
        return result + _by_capturing(end)
    eyes = f", with eyes at {' and '.join(end.eyes)}" if end.eyes else ""
    return f"{probably}save{s} {them}{_by_capturing(end) or eyes}"


# Moves that lose only points


def _quiet(found: Mistake) -> Iterator[str]:
    better, kept, lost = _spoken(found.better), found.kept, found.lost
    if found.fault and found.fault.theme == "ko":
        yield f"{better} is a ko threat, which wins back the ko at {found.fault.point}."
        return
    threat = _gain(found, found.reply, lost) if lost.is_told else ""
    is_named = bool(threat and not lost.taken)
    gain = _gain(found, found.better, kept, "s", is_named) if kept.is_told else ""
    if found.fault:
        yield _fault(found, found.fault)
    elif found.better.point == found.reply.point:
        yield f"{better} is the key point for both sides."
    elif not (threat or gain):
        yield "No one fight or area accounts for the loss."
    if threat:
        yield _then(found, threat)
    if gain:
        points = found.area.points if found.area else 0
        is_most = found.points >= _GROUP and _MOST_OF_IT <= points / found.points <= 1 / _MOST_OF_IT
        yield f"{better} {gain}{f': a difference of about {points:.0f} points' if is_most else ''}."


def _gain(found: Mistake, move: Move, end: Ending, s: str = "", is_named: bool = False) -> str:
    """What a move does to stones, and to the area, which an earlier sentence may have named."""
    if end.taken:
        return _capturing(name(end.taken), end.takes_at_once, s)
    deeds, own, other = [], *map(player_name, (move.colour, opponent(move.colour)))
    if move.targets:
        verb, word = ("join", "to") if move.targets[0].colour == move.colour else ("part", "from")
        deeds.append(f"{verb}{s} {f' {word} '.join(map(name, move.targets))}")
    if area := found.area:
        is_won, was_theirs = (area.is_kept, area.is_lost)[:: 1 if move == found.better else -1]
        place = _PLACES[area.ninth]
        first, again = {
            (True, True): (f"take{s} the points around {area.point}", "takes those points first"),
            (True, False): (f"add{s} to {own}'s territory {place}", "protects that territory"),
            (False, True): (f"reduce{s} {other}'s territory {place}", "limits that territory"),
            (False, False): (f"gain{s} ground {place}", "takes that ground first"),
        }[is_won, was_theirs]
        deeds.append(again if is_named else first)
    return ", and so ".join(deeds)


def _fault(found: Mistake, fault: Fault) -> str:
    played, better = _spoken(found.played), _spoken(found.better)
    other, stones = player_name(opponent(found.played.colour)), fault.stones
    is_own = stones is not None and stones.colour == found.played.colour
    match fault.theme:
        case "small" if found.played.point == "PASS":
            return "There were still points to play for."
        case "small" if stones:
            return f"{played} is small: it only {'saves' if is_own else 'takes'} {name(stones)}."
        case "small":
            worth = (
                f"only about {round(fault.worth)} points" if fault.worth > 1.5 else "very little"
            )
            slow = "" if fault.point else f"{other} need not answer it, and "
            return f"{played} is small: {slow}it gains {worth}."
        case "needless" if stones:
            state = f"{_by_number(stones, 'was', 'were')} already {'safe' if is_own else 'dead'}"
            return f"{played} is not needed: {name(stones)} {state}."
        case "overplay" if stones:
            return f"{played} cannot save {name(stones)}, and only adds to the loss."
        case "overplay":
            return f"{played} is an overplay: the stone can be captured."
        case "direction" if stones:
            return f"{played} comes at {name(stones)} from the wrong side."
        case "bad exchange":
            return f"{played} is a bad exchange: the answer at {fault.point} gains more."
        case "ladder" if stones:
            return f"The ladder on {name(stones)} is broken by the stone at {fault.point}."
        case "sente":
            return f"{played} is gote; {better} is sente, as {other} answers at {fault.point}."
        case "shape" if "empty triangle" in found.played.names:
            return f"The empty triangle at {played} is bad shape."
    return f"{played} leaves a cutting point at {found.reply.point}."
