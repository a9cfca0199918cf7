"""A move by its name: "hane at D4", "hanes at D4" or "cutting at E5"."""

from goeval.words.facts import Move

_PLAIN = "approach", "block", "cap", "capture", "clamp", "cut", "hane", "peep", "pincer", "push"
_VERBS = {name: f"{name} at" for name in (*_PLAIN, "wedge")} | {
    "atari": "give atari at",
    "attachment": "attach at",
    "connection": "connect at",
    "descent": "descend to",
    "diagonal": "play the diagonal move at",
    "double atari": "give double atari at",
    "enclosure": "enclose the corner at",
    "escape": "run out at",
    "extension": "extend to",
    "invasion": "invade at",
    "jump": "jump to",
    "ko": "take the ko at",
    "ladder": "give atari at",
    "slide": "slide to",
    "snapback": "throw in at",
    "throw-in": "throw in at",
}
_GERUNDS = {"cap": "capping", "cut": "cutting", "hane": "the hane", "run": "running"}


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
    if verb == "play":
        return rest
    return f"{_GERUNDS.get(verb, verb.removesuffix('e') + 'ing')}{space}{rest}"
