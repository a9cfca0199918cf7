"""Why a move was a mistake, in two to four short sentences."""

from collections.abc import Iterator

from goeval.go.board import opponent, player_name
from goeval.words.facts import Area, Ending, Fault, Mistake, Move, Stake, Stones
from goeval.words.moves import gerund, infinitive, present

_SLIGHT = 1.5  # points
_A_STONE = 6  # points; stones that are worth more than this each hold an area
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
    "bad exchange": "is a bad exchange",
    "sente": "gives up sente",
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
            return ""
        if found.fault.theme == "overplay" and found.fault.stones:
            return "adds to dead stones"
        return _HEADLINES.get(found.fault.theme, "misses the key point")
    is_own = stake.stones.colour == found.played.colour
    if "dead" not in (stake.kept, stake.lost):
        return "leaves a weak group" if is_own else "misses an attack"
    if is_own and stake.setting in _HEADLINES:
        return _HEADLINES[stake.setting]
    return "misses a capture" if not is_own and len(stake.stones.points) < _GROUP else ""


def _by_number(stones: Stones, one: str, many: str) -> str:
    return one if len(stones.points) == 1 else many


def _spoken(move: Move) -> str:
    return "the pass" if move.point == "PASS" else move.point


def _then(found: Mistake, result: str, then: str = "then ") -> str:
    """Such as "White can then cut at E5 and kill them"."""
    game = ", as in the game," if found.is_punished else ""
    other = player_name(found.reply.colour)
    return f"{other} can {then}{infinitive(found.reply)}{game} and {result}."


# Fights


def _fight(found: Mistake, stake: Stake) -> Iterator[str]:
    stones, played, other = stake.stones, _spoken(found.played), player_name(found.reply.colour)
    setting, them = _setting(found, stake), _by_number(stones, "it", "them")
    if stake.dependants and stake.setting in ("atari", "self-atari", "liberties", "weak"):
        setting += f", and {name(stake.dependants)} depend on {them}"
    elif found.at_better and len(stones.points) < min(_GROUP, found.points / _A_STONE):
        setting += f", and the area {_PLACES[found.at_better.ninth]} hangs on {them}"
    yield f"{setting}."
    if stake.setting == "ladder":
        yield f"Running only adds to the loss: {_then(found, _dying(stake, found.lost, 'dead'))}"
    elif stones.colour != found.played.colour:
        yield from _instead(found, stake, _dying(stake, found.kept, stake.kept, "s"))
        if found.lost.key == found.reply.point:
            yield f"After {played}, {_then(found, _living(stake, found.lost, stake.lost), '')}"
        else:
            they = _by_number(stones, "it", "they")
            yield f"After {played}, {they} {'should' if stake.lost == 'alive' else 'may'} live."
    else:
        if found.lost.capture == "at once":
            game = ", as in the game" if found.is_punished else ""
            yield f"{other} can then capture {them} at {found.reply.point}{game}."
        elif found.lost.key == found.reply.point:
            yield _then(found, _dying(stake, found.lost, stake.lost))
        else:
            yield f"After {played}, {other} will {_dying(stake, found.lost, stake.lost)}."
        yield from _instead(found, stake, _living(stake, found.kept, stake.kept, "s"))


def _instead(found: Mistake, stake: Stake, result: str) -> Iterator[str]:
    """A move elsewhere gets no credit for the stones, and settled ones needed no move."""
    if stake.setting == "settled" or not (key := found.kept.key):
        return
    if key == found.better.point:
        yield f"{key} {result}."
    else:
        yield f"The better line comes back to {_by_number(stake.stones, 'it', 'them')} with {key}."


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
        "weak": f"{are} not yet safe{eyes}",
    }
    return f"{name(stones)} {states[stake.setting]}"


def _dying(stake: Stake, end: Ending, fate: str, s: str = "") -> str:
    """Such as "capture them in a net". `s` ends the verb."""
    them, probably = _by_number(stake.stones, "it", "them"), "" if end.is_sure else "probably "
    if fate != "dead":
        return f"attack{s} {them}{_by_capturing(end)}"
    if end.capture:
        return _capturing(them, end.capture == "at once", s) + _CAPTURES.get(end.capture, "")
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
    if found.fault:
        yield _fault(found, found.fault)
    reply, better = found.at_reply, found.at_better
    is_answered = found.fault is not None and found.fault.point == found.reply.point
    if reply or found.lost.taken or is_answered or not better:
        yield _then(found, _gain(found.reply, found.lost, reply))
    if better or found.kept.taken:
        told = reply.ninth if reply else None
        yield f"{_spoken(found.better)} {_gain(found.better, found.kept, better, 's', told)}."


def _gain(move: Move, end: Ending, area: Area | None, s: str = "", told: int | None = None) -> str:
    """The most concrete thing that a move achieves. A ninth of the board is `told` only once."""
    targets = [*map(name, move.targets)]
    if end.taken:
        return _capturing(name(end.taken), end.takes_at_once, s)
    if targets and move.targets[0].colour != move.colour:
        return f"part{s} {' from '.join(targets)}"
    if area is None:
        return f"keep{s} the initiative"
    if stones := area.stones:
        return f"{'defend' if stones.colour == move.colour else 'attack'}{s} {name(stones)}"
    if "peep" in move.names:
        return f"threaten{s} to cut"
    if area.ninth == told:
        return f"joins {' to '.join(targets)}" if targets else "gets there first"
    place, own, other = _PLACES[area.ninth], *map(player_name, (move.colour, opponent(move.colour)))
    if area.is_contested:
        return f"{f'take{s} over' if area.is_won else f'reduce{s}'} {other}'s area {place}"
    return f"secure{s} {own}'s area {place}" if area.is_won else f"gain{s} ground {place}"


def _fault(found: Mistake, fault: Fault) -> str:
    played, better, reply = _spoken(found.played), _spoken(found.better), found.reply
    other, stones = player_name(opponent(found.played.colour)), fault.stones
    is_own = stones is not None and stones.colour == found.played.colour
    match fault.theme:
        case "small" if found.played.point == "PASS":
            return "There were still points to play for."
        case "small" if stones:
            return f"{played} is small: it only {'saves' if is_own else 'takes'} {name(stones)}."
        case "small" if fault.point:
            return f"{played} is small: there is more to gain elsewhere."
        case "small":
            return f"{played} is too slow: {other} need not answer it."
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
        case "shape" if "cut" in reply.names:
            return f"{played} leaves a cutting point at {reply.point}."
    if fault.point != found.better.point:
        way = "shape" if fault.theme == "shape" else "direction"
        return f"In that area, {fault.point} looks a better {way} than {played}."
    return f"{played} is in the right area, but on the wrong point."
