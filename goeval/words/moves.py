"""A move by its name: "hane at D4", "hanes at D4" or "cutting at E5"."""

from goeval.words.facts import Move

_VERBS = {
    "3-3 invasion": "play the 3-3 invasion at",
    "approach": "approach at",
    "atari": "give atari at",
    "attachment": "attach at",
    "block": "block at",
    "cap": "cap at",
    "capture": "capture at",
    "clamp": "clamp at",
    "connection": "connect at",
    "cut": "cut at",
    "descent": "descend to",
    "diagonal": "play the diagonal move at",
    "double atari": "give double atari at",
    "enclosure": "enclose the corner at",
    "escape": "run out at",
    "extension": "extend to",
    "hane": "hane at",
    "invasion": "invade at",
    "jump": "jump to",
    "ko": "take the ko at",
    "ladder": "give atari at",
    "peep": "peep at",
    "pincer": "pincer at",
    "push": "push at",
    "slide": "slide to",
    "throw-in": "throw in at",
    "tiger's mouth": "make a tiger's mouth at",
    "wedge": "wedge at",
}
_GERUNDS = {"cap": "capping", "cut": "cutting", "run": "running"}


def infinitive(move: Move) -> str:
    if move.point == "PASS":
        return "pass"
    # Bad shape is told as a fault. As a good move's name, it would only puzzle.
    if not (names := [n for n in move.names if n not in ("empty triangle", "self-atari")]):
        return f"play {move.point}"
    name = "ko" if "ko" in names else names[0]
    return f"{_VERBS.get(name, f'play the {name} at')} {move.point}"


def present(move: Move) -> str:
    verb, space, rest = infinitive(move).partition(" ")
    return f"{verb}{'es' if verb.endswith(('ch', 'sh', 'ss')) else 's'}{space}{rest}"


def gerund(move: Move) -> str:
    verb, space, rest = infinitive(move).partition(" ")
    if verb == "hane":
        return f"the hane {rest}"
    if verb == "play":
        return rest
    return f"{_GERUNDS.get(verb, verb.removesuffix('e') + 'ing')}{space}{rest}"
