"""Why a move was a mistake, in two to four short sentences."""

from collections.abc import Iterator

from goeval.go.board import opponent, player_name
from goeval.words.facts import Area, Ending, Fault, Mistake, Move, Stake, Stones
from goeval.words.moves import gerund, infinitive, present
from goeval.words.plurals import count

_SLIGHT = 1.5  # points
_GROUP = 4  # stones; fewer are not said to live or to be killed
_PLACES = (
    *("in the upper left", "on the upper side", "in the upper right"),
    *("on the left side", "in the centre", "on the right side"),
    *("in the lower left", "on the lower side", "in the lower right"),
)
_EYES: dict[int | None, str] = {0: ", with no eye so far", 1: ", with only one eye so far"}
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
    yield _setting(found, stake)
    if stake.setting == "ladder":
        yield f"Running only adds to the loss: {_then(found, 'capture them all')}"
    elif stake.stones.colour == found.played.colour:
        yield _punished(found, stake)
        if stake.setting != "settled":
            yield _saved(found, stake)
    else:
        if stake.setting != "settled":
            yield _attacked(found, stake)
        yield _let_off(found, stake)


def _setting(found: Mistake, stake: Stake) -> str:
    stones, rival = stake.stones, stake.rival
    subject, are = name(stones), _by_number(stones, "is", "are")
    match stake.setting:
        case "atari":
            more = f", and {stake.more} more hang on {_by_number(stones, 'it', 'them')}"
            return f"{subject} {are} in atari{more if stake.more > 1 else ''}."
        case "self-atari":
            return f"{found.played.point} puts {subject} in atari."
        case "ladder":
            return f"{subject} {are} caught in a ladder."
        case "race" if rival:
            counts = f", {stones.liberties} liberties against {rival.liberties}"
            is_counted = stones.liberties and rival.liberties and stake.is_plain_race
            return f"{subject} {are} in a race with {name(rival)}{counts if is_counted else ''}."
        case "cut" if stake.friend:
            return f"{subject} can be cut off from {name(stake.friend)}."
        case "ko":
            return f"{subject} {_by_number(stones, 'hangs', 'hang')} on the ko at {stake.ko}."
        case "liberties":
            have = _by_number(stones, "has", "have")
            return f"{subject} {have} only {count(stones.liberties or 0, 'liberty')}."
        case "shut in":
            is_vital = found.better.point == found.reply.point
            vital = f", and {found.reply.point} is the vital point"
            return f"{subject} are shut in{vital if is_vital else _EYES.get(stake.eyes, '')}."
        case "settled":
            state = "safe" if stones.colour == found.played.colour else "dead"
            return f"{subject} {_by_number(stones, 'was', 'were')} {state} without this move."
    return f"{subject} {are} not yet safe{_EYES.get(stake.eyes, '')}."


def _dying(stake: Stake, end: Ending, fate: str, s: str = "") -> str:
    """Such as "capture them in a net". `s` ends the verb."""
    them = _by_number(stake.stones, "it", "them")
    if fate != "dead":
        return f"attack{s} {them}" if fate == "alive" else f"put{s} {them} in danger"
    if end.capture:
        return f"capture{s} {them}{_CAPTURES.get(end.capture, '')}"
    if stake.setting == "race":
        return f"win{s} the race"
    return f"kill{s} {them}" if len(stake.stones.points) >= _GROUP else f"trap{s} {them}"


def _living(stake: Stake, end: Ending, fate: str, s: str = "") -> str:
    them = _by_number(stake.stones, "it", "them")
    if fate != "alive":
        return f"give{s} {them} a chance to live"
    if end.taken and stake.rival and end.taken.points[0] in stake.rival.points:
        return f"save{s} {them} by capturing {name(end.taken)}"
    if stake.setting == "race":
        return f"win{s} the race"
    if stake.friend:
        friend = "" if stake.setting == "cut" else f" with {name(stake.friend)}"
        return f"link{s} {them} up{friend}"
    if stake.kept == stake.lost:
        return f"strengthen{s} {them}"
    if stake.rival:
        return f"save{s} {them} by trapping {name(stake.rival)}"
    eyes = f", with eyes at {' and '.join(end.eyes)}" if end.eyes else ""
    return f"save{s} {them}{eyes}" if "dead" in (stake.kept, stake.lost) else f"make{s} {them} safe"


def _state(stones: Stones, fate: str) -> str:
    """Such as "they die"."""
    one, many = {
        "alive": ("it lives", "they live"),
        "dead": ("it is lost", "they are lost"),
    }.get(fate, ("its fate is open", "their fate is open"))
    return _by_number(stones, one, many)


def _punished(found: Mistake, stake: Stake) -> str:
    if found.lost.capture == "at once":
        them, other = _by_number(stake.stones, "it", "them"), player_name(found.reply.colour)
        game = ", as in the game" if found.is_punished else ""
        return f"{other} can then capture {them} at {found.reply.point}{game}."
    if found.lost.is_local:
        return _then(found, _dying(stake, found.lost, stake.lost))
    state = _state(stake.stones, stake.lost) if stake.lost != "alive" else "the weakness remains"
    return f"After {_spoken(found.played)} {state}."


def _saved(found: Mistake, stake: Stake) -> str:
    if found.kept.is_local:
        return f"{_spoken(found.better)} {_living(stake, found.kept, stake.kept, 's')}."
    return f"In the line from {_spoken(found.better)} {_state(stake.stones, stake.kept)}."


def _attacked(found: Mistake, stake: Stake) -> str:
    if found.kept.is_local:
        return f"{_spoken(found.better)} {_dying(stake, found.kept, stake.kept, 's')}."
    state = _state(stake.stones, stake.kept) if stake.kept != "alive" else "the attack is still on"
    return f"In the line from {_spoken(found.better)} {state}."


def _let_off(found: Mistake, stake: Stake) -> str:
    if not found.lost.is_local:
        return f"After {_spoken(found.played)} {_state(stake.stones, stake.lost)}."
    result = _living(stake, found.lost, stake.lost)
    return f"After {_spoken(found.played)}, {_then(found, result, then='')}"


# Moves that lose only points


def _quiet(found: Mistake) -> Iterator[str]:
    if found.fault and found.points >= _SLIGHT:
        yield _fault(found, found.fault)
    area, better = found.area, _spoken(found.better)
    loss, gain = _area(found, area) if area else ("keep the initiative", "")
    if not area or area.is_at_reply:
        if found.lost.taken:
            loss = f"capture {name(found.lost.taken)}"
        elif "cut" in found.reply.names and found.reply.targets:
            loss = f"part {_pair(found.reply, 'from')}"
        yield _then(found, loss)
    if area and area.is_at_better:
        if found.kept.taken:
            gain = f"leads to the capture of {name(found.kept.taken)}"
        elif "cut" in found.better.names and found.better.targets:
            gain = f"parts {_pair(found.better, 'from')}"
        elif area.is_at_reply:
            gain = f"joins {_pair(found.better, 'to')}" if found.better.targets else ""
        yield f"{better} {gain or 'gets there first'}."
    elif area and not area.is_at_reply:
        yield f"The line from {better} {gain}."


def _pair(move: Move, word: str) -> str:
    return f" {word} ".join(map(name, move.targets))


def _fault(found: Mistake, fault: Fault) -> str:
    played, better, reply = _spoken(found.played), _spoken(found.better), found.reply
    other, stones = player_name(opponent(found.played.colour)), fault.stones
    is_own = stones is not None and stones.colour == found.played.colour
    match fault.theme:
        case "small" if found.played.point == "PASS":
            return "There were still points to play for."
        case "small" if stones:
            return f"{played} is small: it only {'saves' if is_own else 'takes'} {name(stones)}."
        case "small":
            return f"{played} is too slow: {other} need not answer it."
        case "needless" if stones:
            state = f"{_by_number(stones, 'was', 'were')} already {'safe' if is_own else 'dead'}"
            return f"{played} is not needed: {name(stones)} {state}."
        case "overplay":
            fate = "is likely to be lost" if fault.point else "will be hard to save"
            return f"{played} is an overplay: the stone {fate}."
        case "direction" if stones:
            return f"{played} comes at {name(stones)} from the wrong side."
        case "bad exchange":
            return f"It is a bad exchange: {other} gains more by answering at {reply.point}."
        case "ladder" if stones:
            return f"The ladder on {name(stones)} is broken by the stone at {fault.point}."
        case "sente":
            return f"{better} is sente, since {other} answers at {fault.point}; {played} is gote."
        case "shape" if "empty triangle" in found.played.names:
            return f"The empty triangle at {played} is bad shape."
        case "shape" if "cut" in reply.names:
            return f"{played} leaves a cutting point at {reply.point}."
    return f"{played} is in the right area, but on the wrong point."


def _area(found: Mistake, area: Area) -> tuple[str, str]:
    """What the reply can do there, and what the better move does."""
    place = _PLACES[area.ninth]
    own, other = (f"{player_name(m.colour)}'s area {place}" for m in (found.played, found.reply))
    if area.kept == "alive":
        return f"{'take over' if area.lost == 'dead' else 'reduce'} {own}", f"secures {own}"
    if area.lost == "dead":
        return f"build up {other}", f"reduces {other}"
    return f"gain ground {place}", f"gains ground {place}"
