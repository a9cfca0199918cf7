"""Replays what a moment says against the board, by sgfmill's rules and with nothing of goeval's.

Every sentence must be of a form that is known here, so that no claim goes unchecked.
"""

import math
import re
from copy import copy
from functools import cache

from sgfmill import boards, common

POINT = r"[A-T]\d+"
STONES = rf"(?:Black|White)'s (?:stone|\d+ stones) (?:at|around) {POINT}"
THEM = "(?:it|them)"
OTHER = {"b": "w", "w": "b"}


class Goban:
    def __init__(self, diagram):
        rows = diagram.split()[::-1]
        self.board = boards.Board(len(rows))
        places = [(r, c, cell) for r, row in enumerate(rows) for c, cell in enumerate(row)]
        self.board.apply_setup(*([p[:2] for p in places if p[2] == s] for s in "XO"), [])
        self.ko = None

    def at(self, vertex):
        return common.move_from_vertex(vertex, self.board.side)

    def __getitem__(self, point):
        return self.board.get(*(self.at(point) if isinstance(point, str) else point))

    def after(self, colour, *line):
        new = copy(self)
        new.board = self.board.copy()
        for move in line:
            point = new.at(move)
            assert point is None or point != new.ko, f"{move} retakes a ko"
            new.ko = point and new.board.play(*point, colour)
            assert point is None or new[point], f"{move} is suicide"
            colour = OTHER[colour]
        return new

    def beside(self, point):
        near = ((point[0] + r, point[1] + c) for r, c in ((0, 1), (1, 0), (0, -1), (-1, 0)))
        return [p for p in near if min(p) >= 0 and max(p) < self.board.side]

    def string(self, vertex):
        """Of stones, or of empty points."""
        found = [self.at(vertex) if isinstance(vertex, str) else vertex]
        for point in found:
            found += [p for p in self.beside(point) if self[p] == self[point] and p not in found]
        return set(found)

    def rim(self, vertex):
        inside = self.string(vertex)
        return {p for point in inside for p in self.beside(point)} - inside

    def liberties(self, vertex):
        return [common.format_vertex(p) for p in self.rim(vertex) if self[p] is None]

    def is_laddered(self, stone, attacker):
        """With the attacker to move, by ataris alone. The string may only run."""
        if len(liberties := self.liberties(stone)) != 2:
            return len(liberties) < 2
        for atari, run in liberties, liberties[::-1]:
            try:
                if self.after(attacker, atari, run).is_laddered(stone, attacker):
                    return True
            except AssertionError as error:
                if str(error).startswith(run):
                    return True
        return False


class Claims:
    """Of one moment, on the diagram before its move."""

    def __init__(self, diagram, moment):
        self.moment, self.before, mover = moment, Goban(diagram), moment.colour
        self.later = self.before.after(mover, moment.played)
        # Each line's start, its winner and its moves.
        self.better = self.before, mover, moment.line
        self.punishment = self.later, OTHER[mover], moment.punishment
        self.subject = next(iter(re.findall(STONES, moment.explanation)), None)

    def check(self):
        moment = self.moment
        for start, winner, line in self.better, self.punishment:
            assert len(line) % 2 and len(line) >= 3, "a line ends on the winner's move"
            start.after(winner, *line)
        assert moment.line[0] == moment.better
        assert all(self.before[stone] for stone in moment.stones + moment.against)
        first, *others = re.split(r"(?<=\.) ", moment.explanation)
        assert 1 <= len(others) <= 3
        played, _, better = first.partition(";")
        self.move(played, self.before, moment.colour, moment.played)
        if better:
            self.move(better, self.before, moment.colour, moment.better)
        if "without this move" in moment.explanation:
            assert not any(re.match(rf"{POINT} ", each) for each in others)
        for sentence in others:
            self.sentence(sentence)

    def move(self, words, board, colour, vertex):
        assert re.search(rf"\b{vertex}\b" if vertex != "PASS" else "pass", words)
        if vertex == "PASS":
            return
        after, near = board.after(colour, vertex), board.beside(board.at(vertex))
        own, enemies = ([p for p in near if board[p] == c] for c in (colour, OTHER[colour]))
        if "atari" in words:
            assert any(after[p] and len(after.liberties(p)) == 1 for p in enemies)
        if re.search("captur|the ko", words):
            assert any(not after[p] for p in enemies) and ("ko" not in words or after.ko)
        if re.search(r"run(s|ning)? out", words):
            assert any(len(board.liberties(p)) == 1 for p in own)
        if re.search(r"attach|hane|cut|wedg|clamp|block", words):
            assert enemies

    def stones(self, words, board=None):
        """The point that names them, once they are seen to be there."""
        board, point = board or self.before, words.split()[-1]
        number = int(words.split()[1]) if " stones " in words else 1
        assert board[point] == words[0].lower(), f"{words}: not on the board"
        if " at " in words:
            assert len(board.string(point)) == number, f"{words}: miscounted"
        else:
            marked = self.moment.stones + self.moment.against
            assert point in marked and sum(board[p] == board[point] for p in marked) >= number
            assert len(self.group(point, marked)) >= number, f"{words}: not one group"
        return point

    def group(self, point, marked):
        """The marked stones that shared liberties lead to."""
        board, found = self.before, [point]
        own = {p: {*board.liberties(p)} for p in marked if board[p] == board[point]}
        for stone in found:
            found += [p for p in own if p not in found and own[p] & own[stone]]
        return found

    def gap(self, move, stones):
        return min(math.dist(self.before.at(move), self.before.at(stone)) for stone in stones)

    def sentence(self, text):
        """A sentence about a line is checked on that line, and any other on the position."""
        moment = self.moment
        reply = re.search(
            r"(?:Black|White) can (?:then )?(.*?)(?:, as in the game,)? and (.*)\.", text
        )
        taking = re.search(
            rf"\w+ can (?:then )?(capture .*) at ({POINT})(?:, as in the game)?\.$", text
        )
        if taking and not reply:
            assert taking[2] == moment.punishment[0]
            self.result(taking[1], *self.punishment)
        elif reply:
            self.move(reply[1], self.later, OTHER[moment.colour], moment.punishment[0])
            self.result(reply[2], *self.punishment)
        elif found := re.fullmatch(rf"(.*), and the fate of ({STONES}) hangs on {THEM}\.", text):
            assert self.stones(found[2]) in moment.stones
            self.sentence(f"{found[1]}.")
        elif found := re.fullmatch(rf"(.*), and the area {_PLACE} hangs on {THEM}\.", text):
            self.sentence(f"{found[1]}.")
        elif not any(self.position(text, *form) for form in _FORMS):
            found = re.fullmatch(r"(\w+) (.*)\.", text)
            assert found and found[1] == moment.better, f"no check is known for: {text}"
            if re.search(rf"\b(?:{THEM}|its|their|race)\b", found[2]):
                assert self.gap(found[1], moment.stones + moment.against) < 5.3, f"far: {text}"
            words, _, worth = found[2].partition(": a difference of about ")
            assert not worth or 0.6 < int(worth.removesuffix(" points")) / moment.points < 1.6
            self.result(words, *self.better)

    def position(self, text, pattern, holds):
        words = {"S": STONES, "P": POINT, "played": self.moment.played}
        if found := re.fullmatch(pattern.format(**words) + r"\.", text):
            groups = [self.stones(g) if _is_stones(g) else g for g in found.groups()]
            assert holds is None or holds(self, *groups), f"untrue: {text}"
        return bool(found)

    def result(self, words, start, winner, line):
        words, _, more = words.removeprefix("probably ").partition(", and so ")
        if more:
            self.result(more, start, winner, line)
        assert _RESULTS.fullmatch(words), f"no check is known for: {words}"
        end, named = start.after(winner, *line), re.findall(STONES, words)
        on = self.before if words.startswith("link") else start
        points = [self.stones(each, on) for each in named]
        if "captur" in words:
            steps = [start.after(winner, *line[: length + 1]) for length in range(len(line))]
            if not re.match("go on to|leads to", words):
                steps = steps[:1]
            stone = (named[0] if named else self.subject).split()[-1]
            if named or " at " in self.subject:
                assert any(not step[stone] for step in steps), f"{stone} is not captured"
            else:
                taken = max(sum(not step[p] for p in self.moment.stones) for step in steps)
                assert 2 * taken > int(self.subject.split()[1])
            assert "ladder" not in words or start.is_laddered(stone, winner)
            assert "snapback" not in words or line[2] == line[0]
        if words.startswith("link"):
            joined = start.after(winner, line[0]).string(line[0])
            friend = (named or re.findall(STONES, self.moment.explanation)[1:])[0]
            assert all(start.at(each.split()[-1]) in joined for each in (self.subject, friend))
        if re.match("part|join", words):
            assert all(line[0] in start.liberties(point) for point in points)
            assert (end.at(points[0]) in end.string(points[1])) == words.startswith("join")
        if words.endswith("that territory"):
            owner = re.search(r"(\w+)'s territory", self.moment.explanation)[1][0].lower()
            assert (owner == winner) == words.startswith("protects")
        if found := re.fullmatch(r"(add|reduce).* (\w+)'s territory .*", words):
            assert (found[2][0].lower() == winner) == (found[1] == "add")
        if found := re.search(rf"the points around ({POINT})", words):
            assert not self.before[found[1]]
        if re.match("save|link|make|strengthen", words):
            assert any(end[stone] == winner for stone in self.moment.stones)
        if eyes := re.search(rf"eyes at ({POINT}) and ({POINT})", words):
            assert end.string(eyes[1]) != end.string(eyes[2])
            for eye in eyes.groups():
                assert end[eye] is None and {end[p] for p in end.rim(eye)} == {winner}


@cache
def _is_stones(words):
    return bool(words and re.fullmatch(STONES, words))


def _liberties(claims, stone):
    return len(claims.before.liberties(stone))


def _is_race(claims, one, other, each):
    is_counted = each is None or _liberties(claims, one) == _liberties(claims, other) == int(each)
    return is_counted and claims.before[one] != claims.before[other]


def _is_ko(claims, _, point):
    moment, start = claims.moment, claims.before
    lines = (
        moment.line[:1],
        moment.line[:2],
        (moment.played,),
        (moment.played, moment.punishment[0]),
    )
    kos = {start.after(moment.colour, *line).ko for line in lines}
    colour = OTHER[moment.colour]
    return start.at(point) in kos or {start[p] for p in start.beside(start.at(point))} == {colour}


def _is_empty_triangle(claims):
    board, (row, column) = claims.later, claims.later.at(claims.moment.played)
    squares = (
        [(r, c) for r in (row, row + down) for c in (column, column + across)]
        for down in (-1, 1)
        for across in (-1, 1)
        if min(row + down, column + across) >= 0
        and max(row + down, column + across) < board.board.side
    )
    shapes = (sorted(board[p] or "." for p in square) for square in squares)
    return [".", *3 * claims.moment.colour] in shapes


def _ladder(claims, stone):
    return claims.later.is_laddered(stone, OTHER[claims.moment.colour])


def _is_not_played_later(claims, *_):
    return claims.moment.played not in claims.moment.line[2::2]


def _is_captured(claims):
    start, winner, line = claims.punishment
    return start.after(winner, *line)[claims.moment.played] != claims.moment.colour


def _both_come_at(claims, stone):
    stones = [*map(common.format_vertex, claims.before.string(stone))]
    return all(claims.gap(p, stones) < 2.3 for p in (claims.moment.played, claims.moment.better))


def _retakes(claims, point):
    line = claims.moment.line[:3]
    return line[2] == point and claims.before.after(claims.moment.colour, *line).ko


def _is_reply(claims, point):
    return point == claims.moment.punishment[0]


# Sentences about the position. With no check, the rest is the engine's opinion of real stones.
_EYES = "(?:, with (?:no|only one) eye so far)?"
_FORMS = [
    (
        "({S}) (?:is|are) in atari",
        lambda c, s: _liberties(c, s) == 1,
    ),
    (
        "{played} puts ({S}) in atari",
        lambda c, s: len(c.later.liberties(s)) == 1 < _liberties(c, s),
    ),
    ("({S}) (?:is|are) caught in a ladder", _ladder),
    ("({S}) (?:has|have) only (\\d) libert\\w+", lambda c, s, n: _liberties(c, s) == int(n)),
    ("({S}) (?:is|are) in a race with ({S})(?:, with (\\d+) liberties each)?", _is_race),
    ("({S}) can be cut off from ({S})", lambda c, a, b: c.before.at(b) not in c.before.string(a)),
    ("({S}) hangs? on the ko at ({P})", _is_ko),
    ("({S}) are shut in, and ({P}) is the vital point", lambda c, _, p: _is_reply(c, p)),
    ("({S}) (?:are shut in|is not yet safe|are not yet safe)" + _EYES, None),
    ("({S}) (?:was|were) (?:safe|dead) without this move", None),
    ("The empty triangle at {played} is bad shape", _is_empty_triangle),
    ("{played} leaves a cutting point at ({P})", _is_reply),
    ("{played} is a bad exchange: the answer at ({P}) gains more", _is_reply),
    (
        "({P}) is the key point for both sides",
        lambda c, p: _is_reply(c, p) and p == c.moment.better,
    ),
    ("({S}) need a base", None),
    ("{P} is a ko threat, which wins back the ko at ({P})", _retakes),
    ("{played} cannot save ({S}), and only adds to the loss", _is_not_played_later),
    (
        "{played} is gote; {P} is sente, as \\w+ answers at ({P})",
        lambda c, p: p == c.moment.line[1],
    ),
    (
        "The ladder on ({S}) is broken by the stone at ({P})",
        lambda c, s, p: c.before[p] == c.before[s],
    ),
    ("{played} is small: it only (?:saves|takes) ({S})", _is_not_played_later),
    ("{played} is not needed: ({S}) (?:was|were) already (?:safe|dead)", _is_not_played_later),
    ("{played} comes at ({S}) from the wrong side", _both_come_at),
    ("{played} is an overplay: the stone can be captured", _is_captured),
    (
        "{played} is small: (?:\\w+ need not answer it, and )?"
        "it gains (?:very little|only about \\d points)",
        _is_not_played_later,
    ),
    ("No one fight or area accounts for the loss", None),
    ("There were still points to play for|No better move was found", None),
]
_PLACE = "(?:in|on) the [a-z ]+"
_RESULTS = re.compile(
    rf"(?:(?:captures?|go on to capture|leads to the capture of) (?:{THEM}|{STONES})"
    r"|leads to (?:its|their) capture)(?: in a \w+)?"
    rf"|(?:(?:attack|kill|trap|strengthen|save)s? {THEM}|makes? {THEM} safe)"
    rf"(?: by capturing {STONES}|, with eyes at {POINT} and {POINT})?"
    rf"|wins? the race|gives? {THEM} a chance to live|links? {THEM} up(?: with {STONES})?"
    rf"|(?:parts?|joins?) {STONES} (?:from|to) {STONES}"
    rf"|(?:adds? to|reduces?) \w+'s territory {_PLACE}|gains? ground {_PLACE}"
    rf"|takes? the points around {POINT}|takes (?:those points|that ground) first"
    r"|(?:limits|protects) that territory|takes? away their eye space|gives? them room for eyes"
)


def check(board, moment):
    Claims(board.to_diagram(), moment).check()
