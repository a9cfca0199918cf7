"""Turns a mistake into a moment. Each fact comes from a reading, its line, or the estimator."""

import math
from collections.abc import Collection
from dataclasses import replace

from goeval._core import board as core
from goeval.estimate.chances import Fate
from goeval.go.board import Board, Colour, opponent, player_name, vertices
from goeval.go.position import Group, Position, as_group, liberties_of, stones_of
from goeval.reading.counting import count_race
from goeval.reading.facts import facts_of
from goeval.reading.fight import Goal
from goeval.reading.result import Result
from goeval.review import describing
from goeval.review.mistakes import Mistake
from goeval.review.moment import Kind, Moment, turns
from goeval.review.positions import FEWEST_STONES, GamePosition
from goeval.review.reading import (
    CLEAR_CHANGE,
    Finding,
    LostFight,
    LostPoint,
    NoChange,
    most_affected,
)
from goeval.review.workers import Workers
from goeval.words.plurals import count
from goeval.words.reasons import reason

_LONGEST_LINE = 71  # a ladder across the board
_KO_NODES = 600
_KO_MOVES = 4  # a capture, a threat, its answer and the next move


def explain(
    mistake: Mistake,
    fight: Finding | None,
    positions: list[GamePosition],
    workers: Workers,
) -> Moment:
    before, after = positions[mistake.move - 1], positions[mistake.move]
    moment = _opinion(mistake, before, after, fight if isinstance(fight, NoChange) else None)
    if isinstance(fight, LostFight) and fight.stones.goal is Goal.CONNECTION:
        moment = _cut(moment, fight, workers)
    elif isinstance(fight, LostFight):
        moment = _reading(moment, fight, before, after, workers)
    elif isinstance(fight, LostPoint):
        moment = _allowed(moment, core.vertex_of(before.board, mistake.better), fight)
    sentences = [moment.explanation]
    if moment.basis == "reader":
        sentences += _larger_effect(mistake, before, moment)
    stones = [core.point_of(before.board, stone) for stone in moment.stones[:1]]
    if any(at.by_stone[p].overrules for at in (before, after) for p in stones if p in at.by_stone):
        sentences.append("The estimator misjudges these stones: the proof contradicts it.")
    return replace(moment, explanation=" ".join(sentences))


def with_span(moment: Moment) -> Moment:
    first, last = moment.span
    words = f" The same chance was there from move {first} to {last}." * (first < last)
    return replace(moment, explanation=moment.explanation + words)


def _opinion(
    mistake: Mistake, before: GamePosition, after: GamePosition, same: NoChange | None
) -> Moment:
    board, position = before.board, before.position
    colour, played = after.board.moves[-1]
    better = core.vertex_of(board, mistake.better)
    replies = vertices(board, after.likeliest_moves()[:1])
    reply = [move for move in replies if after.board.to_play != colour and move != "PASS"]
    punishment = legal_line(after.board, opponent(colour), reply)
    words = f"The estimator prefers {_spoken(better)}"
    if punishment == (better,):
        words += f", which it expects {player_name(opponent(colour))} to take now"
    elif punishment:
        words += f", and expects {punishment[0]} in reply to {_spoken(played)}"
    stones, change = most_affected(mistake, before)
    chains = as_group(map(position.chain, stones))
    group = chains if change >= CLEAR_CHANGE and not same else ()
    if chains:
        words += f". It thinks that {_spoken(played)} {_effect(board, chains, change)}"
        if same:
            fate = "alive" if same.lives else "dead"
            words += (
                f", but reading finds {'it' if len(stones) == 1 else 'them'} {fate} either way."
            )
        else:
            words += ". Reading did not confirm this."
    else:
        words += f". The loss is mostly {describing.area(position, mistake.change)}, "
        words += "where it sees no stones at stake."
    return Moment(
        move=mistake.move,
        colour=colour,
        played=played,
        kind=_kind(group, before, after, (better,), punishment),
        stake=len(stones_of(group)),
        stones=vertices(board, stones_of(group)),
        against=(),
        better=better,
        line=(better,),
        punishment=punishment,
        certainty="estimated",
        explanation=words,
        points=round(mistake.points - mistake.for_stones * bool(same), 1),
        span=mistake.span,
        basis="estimator",
    )


def _effect(board: Board, group: Group, change: float) -> str:
    fate = "die" if group[0].colour == core.colour_of(board.to_play) else "live"
    return f"adds {change:.0%} to the chance that {describing.name(board, group)} will {fate}"


def _larger_effect(mistake: Mistake, before: GamePosition, moment: Moment) -> list[str]:
    """A few stones that were read may not be what makes the move so costly."""
    stones, change = most_affected(mistake, before)
    read = {core.point_of(before.board, stone) for stone in moment.stones + moment.against}
    if change < CLEAR_CHANGE or len(set(stones) - read) < max(FEWEST_STONES, 2 * len(read)):
        return []
    effect = _effect(before.board, as_group(map(before.position.chain, stones)), change)
    return [f"The estimator thinks that {_spoken(moment.played)} also {effect}."]


def points_near(position: Position, group: Group) -> set[int]:
    """Where a move may bear on it: around its liberties, and on a weak neighbour's."""
    near = liberties_of(group)
    weak = (e for chain in group for e in position.enemies(chain) if len(e.liberties) <= 3)
    return near | position.rim(near) | liberties_of(weak)


def _reading(
    moment: Moment, lost: LostFight, before: GamePosition, after: GamePosition, workers: Workers
) -> Moment:
    best, reply, fight = lost.best, lost.reply, lost.best.fight
    board, played = before.board, _spoken(moment.played)
    line = line_of(best)
    punishment = () if reply.can_wait else line_of(reply)
    stake = len(stones_of(fight.group))
    if fight.goal is Goal.RACE:
        stake = stake * bool(reply.grade) + len(stones_of(fight.rival)) * bool(best.grade)
        kind: Kind = "lost-race" if reply.grade else "missed-kill"
        sentences = _race(best, reply, played)
    else:
        kind = _kind(fight.group, before, after, line, punishment)
        have = "has" if stake == 1 else "have"
        sentences = [
            f"{describing.name(board, fight.group)} {have} "
            f"{describing.strength(fight.position, fight.group, workers)}.",
            f"{outcome(best, line)}.",
            *_why(best, workers),
            f"After {played}, {outcome(reply, punishment)}.",
            *_left(reply, punishment, workers),
            *_why(reply, workers),
        ]
        if lost.friend is not None:
            kind = kind if kind == "lost-ko" else "lost-connection"
            friend = describing.name(board, (fight.position.chain(lost.friend),))
            sentences.append(f"The better move also keeps the connection to {friend}.")
        if line[:1] == punishment[:1]:
            sentences.append(f"{line[0]} is the key point for both sides.")
    return replace(
        moment,
        kind=kind,
        stake=stake,
        stones=vertices(board, stones_of(fight.group)),
        against=vertices(board, stones_of(fight.rival)),
        better=line[0],
        line=line,
        punishment=punishment,
        certainty=lost.certainty,
        explanation=" ".join(sentences),
        basis="reader",
        _fates=(_fates(best), _fates(reply)),
    )


def _fates(result: Result) -> dict[str, Fate]:
    """Nothing is said of the part that a living group may lose."""
    fight, fates = result.fight, dict[str, Fate]()
    for chain in fight.group + fight.rival:
        stones = vertices(fight.position.board, chain.stones)
        if result.seki or result.main.grade.ko:
            fates |= dict.fromkeys(stones, "seki" if result.seki else "unsettled")
        elif chain.colour != result.question.mover:
            fates |= dict.fromkeys(stones, "dead" if result.grade else "alive")
        elif chain.stones[0] in result.living or len(fight.group) == 1:
            fates |= dict.fromkeys(stones, "alive")
    return fates


def _cut(moment: Moment, lost: LostFight, workers: Workers) -> Moment:
    """The stones are cut off, but reading does not say that they die."""
    best, reply, position = lost.best, lost.reply, lost.best.fight.position
    own, friend = (
        describing.name(position.board, (position.chain(min(side)),))
        for side in (lost.stones.group, lost.stones.rival)
    )
    line, punishment = line_of(best), () if reply.can_wait else line_of(reply)
    cut = "starts a ko for the cut" if reply.grade.ko else "cuts"
    result = (
        f"{player_name(_mover(reply))} {cut} with {punishment[0]}"
        if punishment
        else "they are cut apart"
    )
    sentences = [
        f"{line[0]} connects {own} to {friend}.",
        *_why(best, workers),
        f"After {_spoken(moment.played)}, {result}.",
        *_why(reply, workers),
    ]
    return replace(
        moment,
        kind="lost-connection",
        stake=0,
        stones=vertices(position.board, sorted(lost.stones.group)),
        better=line[0],
        line=line,
        punishment=punishment,
        certainty=lost.certainty,
        explanation=" ".join(sentences),
        basis="reader",
    )


def _allowed(moment: Moment, better: str, lost: LostPoint) -> Moment:
    fight, mover = lost.fails.fight, player_name(moment.colour)
    point, line = core.vertex_of(fight.position.board, lost.point), line_of(lost.works)
    size, verb = len(stones_of(fight.group)), "catch" if fight.goal is Goal.CAPTURE else "kill"
    stones = "that stone" if size == 1 else f"the string of {size} stones that it makes"
    cannot = "reading finds no way to" if lost.certainty == "estimated" else f"{mover} cannot"
    answer = () if line[0] == "PASS" else line
    return replace(
        moment,
        kind="lost-points",
        stake=0,
        stones=(),
        better=better,
        line=(better, point, *answer),
        punishment=(point,),
        certainty=lost.certainty,
        explanation=f"After {_spoken(moment.played)}, {player_name(opponent(moment.colour))} can "
        f"play {point}, and {cannot} {verb} {stones}. Had {mover} played {better}, "
        + (f"{answer[0]} would {verb} it." if answer else "it would be dead."),
        basis="reader",
    )


def _kind(
    group: Group,
    before: GamePosition,
    after: GamePosition,
    line: tuple[str, ...],
    punishment: tuple[str, ...],
) -> Kind:
    if not group:
        return "lost-points"
    board, mover, stones = before.board, before.board.to_play, stones_of(group)
    keys = [(board, mover, line[0]), *((after.board, opponent(mover), p) for p in punishment[:1])]
    if is_in_ko(after.board) and any(_is_ko_move(*key) for key in keys):
        return "lost-ko"
    is_own = group[0].colour == core.colour_of(mover)
    whole = stones_of(before.position.group(group[0]))
    is_tail = 2 * len(stones) < len(whole) and len(stones) < 2 * FEWEST_STONES
    if len(stones) < FEWEST_STONES or is_tail:
        return "lost-stones"
    return "missed-save" if is_own else "missed-kill"


def is_in_ko(board: Board) -> bool:
    """Was a ko taken in the last few moves?"""
    board = board.copy()
    for _ in range(min(_KO_MOVES, len(board.moves))):
        if board.ko:
            return True
        board.undo()
    return False


def _is_ko_move(board: Board, colour: Colour, vertex: str) -> bool:
    """Does it take a ko, or fill one that the opponent could take?"""
    if vertex == "PASS":
        return False
    boards = [board.copy(), board.copy()]
    for each, player in zip(boards, (colour, opponent(colour)), strict=True):
        core.force(each, player, vertex)
    return any(each.ko is not None for each in boards)


def _played_out(board: Board, first: Colour, line: Collection[str]) -> Position:
    board = board.copy()
    for colour, vertex in turns(first, tuple(line)):
        board.play(colour, vertex)
    return Position(board)


def legal_line(board: Board, first: Colour, line: Collection[str]) -> tuple[str, ...]:
    """It stops short of a ko that needs a threat first."""
    board, moves = board.copy(), list[str]()
    for colour, vertex in turns(first, tuple(line)[:_LONGEST_LINE]):
        if not board.is_legal(colour, vertex):
            break
        board.play(colour, vertex)
        moves.append(vertex)
    return tuple(moves)


def line_of(result: Result) -> tuple[str, ...]:
    board = result.fight.position.board
    return legal_line(board, _mover(result), vertices(board, result.line or (result.best_move,)))


def _mover(result: Result) -> Colour:
    return "b" if result.question.mover == 1 else "w"


def _spoken(move: str) -> str:
    return "the pass" if move == "PASS" else move


def outcome(result: Result, line: tuple[str, ...]) -> str:
    """What the mover gets in a fight for one group."""
    fight, player = result.fight, player_name(_mover(result))
    position, group = fight.position, fight.group
    them = "it" if len(stones_of(group)) == 1 else "them"
    if not line or line[0] == "PASS":
        state = "in seki" if result.seki else "lost" if result.question.is_attack else "safe"
        return f"{player} needs no move: {'it is' if them == 'it' else 'they are'} {state}"
    move, after = line[0], _played_out(position.board, _mover(result), line[:1])
    if result.grade.ko:
        return f"{player} starts a ko for {them} with {move}"
    if result.seki:
        return f"{player} makes seki with {move}"
    if not result.question.is_attack:
        return f"{player} saves {them} with {move}"
    if not (left := after.standing(group)):
        return f"{player} captures {them} at {move}"
    if fight.goal is Goal.CAPTURE:
        return f"{player} catches {them} with {move}"
    if result.certainty == "estimated" and describing.has_way_out(after, left):
        return f"{player} attacks at {move}, and reading finds no way for {them} to live or escape"
    return f"{player} kills {them} with {move}"


def _why(result: Result, workers: Workers) -> list[str]:
    """The mechanism, as the line shows it. A capture at once needs no words."""
    is_capture = result.question.is_attack and len(liberties_of(result.fight.group)) == 1
    if result.can_wait or is_capture:
        return []
    lead_in = "Played out: " * any(move != core.PASS_POINT for move in result.line[1:])
    words = reason(facts_of(result, workers.budget(_KO_NODES)), lead_in=lead_in)
    return [words] if words else []


def _left(reply: Result, punishment: tuple[str, ...], workers: Workers) -> list[str]:
    """What the group has once it is attacked. How a group is saved is the mechanism's to say."""
    if not (punishment and reply.question.is_attack):
        return []
    position = _played_out(reply.fight.position.board, _mover(reply), punishment[:1])
    group = position.standing(reply.fight.group)
    if not group or len(liberties_of(group)) == 1:
        return []
    return [f"That leaves {describing.strength(position, group, workers)}."]


def _race(best: Result, reply: Result, played: str) -> list[str]:
    fight, board = best.fight, best.fight.position.board
    mover, other = player_name(_mover(best)), player_name(_mover(reply))
    sides = (describing.name(board, side) for side in (fight.group, fight.rival))
    sentences = [" race ".join(sides) + "."]
    race = count_race(fight)
    lead = race.lead(_mover(best))
    # A rough count is worth giving only where it explains why one move decides.
    if (lead >= 0) == bool(best.grade) and (race.exact or lead == 0):
        sentences += describing.race_count(race, best.question.mover)
    if best.can_wait:
        sentences.append(f"{mover} {_race_result(best)} even if {other} starts.")
    else:
        margin = " by one move" * (race.exact and lead == 0 and bool(best.grade))
        start = core.vertex_of(board, best.best_move)
        sentences.append(f"{mover} {_race_result(best)}{margin}, starting at {start}.")
    race, margin = count_race(reply.fight), ""
    if race.exact and reply.grade and 0 <= (lead := race.lead(_mover(reply))) < math.inf:
        margin = f" by {count(int(lead) + 1, 'move', 'one')}"
    ending = (
        "as things stand" if reply.can_wait else f"with {core.vertex_of(board, reply.best_move)}"
    )
    return [*sentences, f"After {played}, {other} {_race_result(reply)}{margin} {ending}."]


def _race_result(result: Result) -> str:
    verb = "wins" if result.grade else "makes seki" if result.seki else "lives"
    return f"{verb} by ko" if result.main.grade.ko else verb
