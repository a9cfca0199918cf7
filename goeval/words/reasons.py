"""Why a line wins, in a teacher's words. Each sentence is about something that the line shows."""

from collections.abc import Iterator, Sequence

from goeval._core.board import PASS_POINT, colour_of, point_of, vertex_of
from goeval.go.board import Board, player_name, vertices
from goeval.go.eye_shapes import LIVING_FOURS, eyes_of, is_bent_four, shape_name
from goeval.go.names import Tesuji
from goeval.go.position import CORNERS, EMPTY, SIDES, Group, Position, liberties_of, stones_of
from goeval.go.tesuji import ladder_outcome, name_capture
from goeval.reading.facts import Facts
from goeval.reading.fight import Goal
from goeval.reading.line import Line
from goeval.reading.result import Result
from goeval.words.links import link_reasons
from goeval.words.plurals import count, listed

_MOST_TESUJI = 3
_TESUJI = {
    "snapback": "{move} sets up a snapback: if {other} captures at {point}, {own} takes {stones} "
    "stones.",
    "squeeze": "{move} starts a squeeze: {other} takes, and must then connect at {point}.",
    "oiotoshi": "{move} is oiotoshi: {other} cannot connect at {point}, for a shortage of "
    "liberties.",
    "under the stones": "{own} gives up {stones} stones, and plays under the stones at {move}.",
    "sacrifice": "With {move}, {own} sacrifices {stones} stones.",
}
_KOS = {
    "direct": "It is a direct ko for {}.",
    "two-step": "It is a two-step ko for {}, who must win another at {}.",
    "approach": "It is an approach ko for {}, who must play {} before finishing it.",
    "longer": "It is a ko that {} needs more than one move to finish.",
}


def reason(facts: Facts, *, lead_in: str = "") -> str:
    """A few sentences, or none. `lead_in` goes before what holds only at the end of the line."""
    if ends := facts.line.question.fight.ends:
        words = " ".join(link_reasons(facts, ends))
        return words and lead_in + words
    if facts.line.claims[0].captors:
        return _sacrifice(facts.line.claims[0])
    story = _Story(facts)
    if facts.line.is_ko:
        ending = [*story.ko()]
    else:
        end = story.seki() if facts.seki else story.death() if story.kills else story.life()
        ending = [*story.double_ko(), *end]
    ending[:1] = [lead_in + words for words in ending[:1]]
    line, opening = facts.line, list(story.ladder()) or list(story.key_move())
    named = [one for one in facts.tesuji if not (opening and one.name in ("wedge", "clamp"))]
    shortage = () if line.beyond else story.shortage()
    return " ".join([*opening, *_tesuji(line.board, line.winner, named), *shortage, *ending])


def _sacrifice(result: Result) -> str:
    owner, board = result.fight.owner, result.fight.position.board
    captors = listed(vertices(board, [min(chain.stones) for chain in result.captors]))
    return (
        f"{player_name(3 - owner)} is dead at {captors}, so the points stay "
        f"{player_name(owner)}'s even after a capture."
    )


def reason_for_points(
    position: Position, move: int, found: Sequence[Tesuji], pair: Group, changed: Group
) -> str:
    """`pair` are two strings of which one falls, and `changed` those whose ownership swings."""
    board = position.board
    mover, vertex = colour_of(board.to_play), vertex_of(board, move)

    def named(chains: Group) -> str:
        return listed(vertices(board, [min(chain.stones) for chain in chains[:3]]))

    if pair:
        other = player_name(3 - mover)
        return f"{vertex} threatens both {named(pair)}, and {other} can save only one."
    effects = [
        f"{verb} {player_name(colour)}'s {named(chains)}"
        for verb, colour in (("strengthens", mover), ("weakens", 3 - mover))
        if (chains := tuple(chain for chain in changed if chain.colour == colour))
    ]
    effect = [f"{vertex} {', and '.join(effects)}."] if effects else []
    return " ".join([*_tesuji(board, mover, found), *effect])


def _tesuji(board: Board, colour: int, found: Sequence[Tesuji]) -> Iterator[str]:
    """The first of each kind, in the order of play. Throw-ins share a sentence."""
    throw_ins = [one for one in found if one.name == "throw-in"]
    firsts = {one.name: one for one in reversed(found)}
    for one in [one for one in found if firsts[one.name] is one][:_MOST_TESUJI]:
        if one.name == "throw-in" and throw_ins[1:]:
            yield f"{listed(vertex_of(board, each.move) for each in throw_ins)} are throw-ins."
            continue
        yield _TESUJI.get(one.name, "{move} is a {name}.").format(
            name=one.name,
            move=vertex_of(board, one.move),
            point=vertex_of(board, one.point),
            stones=one.stones,
            own=player_name(colour),
            other=player_name(3 - colour),
        )


class _Story:
    """A line, with the position before each of its moves."""

    def __init__(self, facts: Facts) -> None:
        self.facts, self.steps, self.line = facts, facts.steps, facts.line
        line, self.fight = self.line, self.line.question.fight
        self.now, self.winner, self.loser = line.position, line.winner, 3 - line.winner
        self.turns = [
            turn
            for turn, move in enumerate(line.moves)
            if self.steps[turn].to_play == self.winner and move != PASS_POINT
        ]
        self.is_race = self.fight.goal is Goal.RACE and not self.fight.inside
        self.kills = line.question.is_attack == (line.question.mover == self.winner)
        # Whose stones the line is about.
        self.owner = self.loser if self.kills else self.winner
        self.group = line.remaining(self.owner)
        self.eyes = eyes_of(self.now, self.group)

    def at(self, *points: int) -> str:
        return listed(vertices(self.line.board, points))

    def ladder(self) -> Iterator[str]:
        """For a lone string that is short of liberties."""
        side, board = self.steps[0].remaining(self.owner), self.steps[0].board
        if self.line.is_ko or len(side) != 1 or len(side[0].liberties) > 3:
            return
        stone, attacking = self.at(side[0].stones[0]), self.steps[0].to_play != self.owner
        end, breaker = ladder_outcome(board, stone, attacking)
        moves = vertices(board, self.line.moves)
        if breaker and not self.is_race and not (self.kills and self._is_near(breaker)):
            yield f"The ladder does not work: {player_name(self.owner)}'s {breaker} is the breaker."
        if self.kills and end and name_capture(board, stone, attacking, moves) == "ladder":
            yield f"It is a ladder, which ends at {end if self.group else moves[-1]}."

    def _is_near(self, stone: str) -> bool:
        chain = self.steps[0].position.chain(point_of(self.line.board, stone))
        return not self.fight.points.isdisjoint(chain.liberties)

    def key_move(self) -> Iterator[str]:
        """What the winner's first move does to the eye space."""
        if not self.turns or self.is_race or self.fight.goal is Goal.CAPTURE:
            return
        move, step = self.line.moves[self.turns[0]], self.steps[self.turns[0]]
        before, answered = step.position, self.steps[self.turns[0] + 2 :][:1]
        if any(after.position.colour[move] == EMPTY for after in answered):
            return  # a sacrifice is named as one
        for eye in eyes_of(before, step.remaining(self.owner)):
            if eye.centre == move and (name := eye.dead_shape) and name != "square four":
                yield f"{self.at(move)} is the vital point of the {name}."
                return
        last = next((s for s in reversed(self.steps) if s.remaining(self.owner)), step)
        eyes = eyes_of(last.position, last.remaining(self.owner))  # before any final capture
        real = [eye.points for eye in eyes if not eye.is_false]
        if self.kills:
            is_vital = any(move in points and len(points) > 2 for points in real)
        else:
            is_vital = sum(any(move + side in points for side in SIDES) for points in real) > 1
        if self._taken(self.turns[0]):
            return
        if is_vital:
            yield f"{self.at(move)} is the vital point."
        elif self.kills and before.line(move) == 1 and self._is_hane(move, step):
            yield f"The hane at {self.at(move)} narrows the eye space."

    def _is_hane(self, move: int, step: Line) -> bool:
        """Round a stone of the group, from a stone of the wall."""
        before, group = step.position, stones_of(step.remaining(self.owner))
        walls = [move + c for c in CORNERS if before.colour[move + c] == self.winner]
        touched = [move + side for side in SIDES if move + side in group]
        is_free = len(before.rim([move])) > 1 and not any(before.beside(move, self.winner))
        return is_free and any(
            wall - stone in SIDES and len(before.chain(wall).liberties) > 2
            for wall in walls
            for stone in touched
            if before.rim(before.chain(wall).stones) - self.fight.points
        )

    def _taken(self, turn: int) -> int:
        """How many stones that move captures."""
        before, after = (sum(step.board.captures.values()) for step in self.steps[turn : turn + 2])
        return after - before

    def shortage(self) -> Iterator[str]:
        """Where the killer's last stones have two liberties, and to fill either is self-atari."""
        line = self.line
        if not (self.kills and self.group and self.turns[-1:] == [len(line.moves) - 1]):
            return
        last = self.now.chain(line.moves[-1])
        if any(eye.dead_shape and last.stones[0] in eye.points for eye in self.eyes):
            return
        if len(last.liberties) == 2 and all(map(self._is_self_atari, last.liberties)):
            where = self.at(*last.liberties).replace(" and ", " or ")
            yield f"{player_name(self.loser)} cannot atari at {where}, for a shortage of liberties."

    def _is_self_atari(self, move: int) -> bool:
        return any(self.now.beside(move, self.loser)) and self.now.is_protected(move, self.winner)

    def death(self) -> Iterator[str]:
        loser = player_name(self.loser)
        liberties = len(liberties_of(self.group))
        if not self.group:
            yield f"{loser} is captured."
        elif self.is_race:
            yield from self._race(liberties)
        elif liberties == 1:
            yield f"{loser} is in atari, with no way out."
        elif self.fight.goal is Goal.CAPTURE or (liberties <= 3 and not self.eyes):
            yield f"{loser} is left with {liberties} liberties and no eye."
        else:
            yield from self._one_eye()

    def _race(self, liberties: int) -> Iterator[str]:
        loser, winner = player_name(self.loser), player_name(self.winner)
        own = self.line.remaining(self.winner)
        if liberties == 1:
            yield f"{loser} is in atari first."
            return
        has_eye = any(not eye.is_false for eye in eyes_of(self.now, own))
        if has_eye and not self.eyes and liberties_of(own) & liberties_of(self.group):
            yield f"It is one eye against none, so the shared liberties count for {winner}."
        elif (more := len(liberties_of(own))) > liberties:
            yield f"{winner} has {more} liberties to {loser}'s {liberties}."
        else:
            yield f"{loser} is left with {liberties} liberties, and is too slow."

    def _one_eye(self) -> Iterator[str]:
        loser = player_name(self.loser)
        real = [eye for eye in self.eyes if not eye.is_false]
        false = [eye.points[0] for eye in self.eyes if eye.is_false]
        if false:
            are = "are false eyes" if len(false) > 1 else "is a false eye"
            yield f"{self.at(*false)} {are}."
        if len(real) == 1 and is_bent_four(self.now, real[0].points, self.winner):
            yield "It is bent four in the corner, which is dead."
        elif len(real) == 1 and real[0].dead_shape:
            yield f"{loser} is left with a {real[0].dead_shape}, a dead shape: only one eye."
        elif len(real) == 1 and len(real[0].points) <= 2:
            yield f"{loser} has only one eye, at {self.at(real[0].points[0])}."
        elif len(real) == 1 and (name := self._nakade(real[0].points)):
            yield f"Capturing the stones inside leaves {loser} a {name}, a dead shape."
        elif self.line.ending in ("no eye space", "counted"):
            yield f"{loser} has no room for two eyes."
        else:
            yield f"{loser} cannot {'get out, or ' if self._is_out() else ''}make two eyes."

    def _nakade(self, points: Sequence[int]) -> str | None:
        inside = {self.now.chain(p) for p in points if self.now.colour[p] == self.winner}
        name = shape_name(inside.pop().stones) if len(inside) == 1 else None
        return None if name in LIVING_FOURS else name

    def life(self) -> Iterator[str]:
        winner, ending = player_name(self.winner), self.line.ending
        if not self.group:
            return
        real = [eye for eye in self.eyes if not eye.is_false]
        is_empty = not any(self.now.colour[p] for eye in real for p in eye.points)
        taken = sum(map(self._taken, self.turns[-1:]))
        if len(real) > 1:
            first, second = (eye.centre for eye in real[:2])
            yield f"{winner} has two eyes, at {self.at(first, second)}."
        elif ending == "connected":
            yield f"{winner} has connected to safe stones."
        elif ending == "escaped":
            yield f"{winner} is out in the open."
        elif ending == "two eyes":
            yield f"{winner} has room for two eyes."
        elif self.fight.goal is Goal.CAPTURE or self.is_race or self._is_out():
            liberties = max(len(chain.liberties) for chain in self.group)
            captures = f"captures {count(taken, 'stone', 'one')} and " if taken else ""
            if liberties > 2 or taken:
                yield f"{winner} {captures}has {count(liberties, 'liberty', 'one')}."
        elif real and is_empty and (name := shape_name(real[0].points)) in LIVING_FOURS:
            yield f"{winner} has a {name}, which is alive."
        elif self.line.question.seki_lives:
            # It was not read whether this is more than seki.
            if taken := sum(map(self._taken, self.turns)):
                yield f"{winner} captures {count(taken, 'stone', 'one')}."
        elif real and len(real[0].points) <= 3:
            where = self.at(real[0].centre)
            yield f"{winner} has an eye at {where}, and a second cannot be stopped."
        else:
            yield f"{player_name(self.loser)} cannot stop two eyes."

    def _is_out(self) -> bool:
        """Where the region is open, stones may live by running rather than by eyes."""
        return not self.fight.is_closed or bool(self.fight.regions[self.owner].exits)

    def seki(self) -> Iterator[str]:
        own = self.line.remaining(self.fight.owner)
        liberties = liberties_of(own)
        others = self.line.remaining(3 - self.fight.owner) or [
            enemy
            for chain in own
            for enemy in self.now.enemies(chain)
            if liberties.issuperset(enemy.liberties)
        ]
        shared = sorted(liberties & liberties_of(others))
        if 1 <= len(shared) <= 2:
            where = listed(vertices(self.line.board, shared), "or")
            yield f"It is seki: neither side can capture by playing at {where}."
        else:
            yield "It is seki: neither side can capture the other."

    def ko(self) -> Iterator[str]:
        if not self.line.moves:
            yield "It is a ko, which can be retaken only after a threat."
            return
        where = f" at {self.at(self.facts.ko)}" if self.facts.ko else ""
        yield f"It comes to a ko{where}."
        for is_other, kind in enumerate(self.facts.ko_kinds):
            if kind and not (is_other and kind.name == "direct"):
                yield _KOS[kind.name].format(player_name(kind.colour), self.at(kind.move))

    def double_ko(self) -> Iterator[str]:
        if self.facts.double_ko:
            first, second = map(self.at, self.facts.double_ko)
            yield (
                f"It is a double ko, which needs no threat: if {player_name(self.loser)} takes at "
                f"{first}, {player_name(self.winner)} takes at {second}."
            )
