"""Says in plain sentences why a move failed. Each fact comes from a reading or from its line."""

import math
from dataclasses import replace

from goeval._core import board as core
from goeval.go.board import Board, Colour, opponent, player_name
from goeval.go.pictures import indices
from goeval.go.position import EDGE, Position, flood
from goeval.go.reading.counting import LibertyCount, RaceCount
from goeval.go.solve import Solution
from goeval.go.tactics import attack
from goeval.review.duel import liberties_of
from goeval.review.moment import Kind, Moment, turns
from goeval.review.rereading import Blunder

_LONGEST_ESTIMATE = 7  # moves, unless the loser is being chased
_NEAR = 1.5  # a diagonal move
_LARGEST_EYE = 10
_TACTIC_NODES = 2_000
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TESUJI = {
    "ladder": "in a ladder",
    "net": "in a net",
    "snapback": "in a snapback",
    "connect-and-die": "by connect-and-die",
    "throw-in": "with a throw-in",
}


def explain(blunder: Blunder) -> Moment:
    board, best, reply = blunder.board, blunder.best, blunder.reply
    mover = best.to_play
    if best.against and board[best.stones[0]] != mover:
        best = replace(best, stones=best.against, against=best.stones)
    played = core.vertex_of(board, blunder.suspect.point)
    after = board.copy()
    after.play(mover, played)
    best, reply = _trimmed(board, best), _trimmed(after, reply)

    is_own = board[best.stones[0]] == mover
    kind: Kind = "missed-save" if is_own else "missed-kill"
    if best.against:
        kind = "lost-race" if reply.outcome == "wins" else "missed-kill"
        sentences = _race(board, best, reply, played)
    else:
        could, did = (_lives, _dies) if is_own else (_dies, _lives)
        move, since = blunder.suspect.move, blunder.suspect.since
        sentences = [_danger(board, best, since if move - since > 2 else 0)]
        if best.move != "PASS":
            sentences.append(f"{could(board, best)}.")
        sentences.append(f"After {_name(played)}, {did(after, reply)}.")
        if best.move == reply.move != "PASS":
            sentences.append("It is the key point for both sides.")
    return Moment(
        move=blunder.suspect.move,
        colour=mover,
        played=played,
        kind=kind,
        stake=blunder.stake,
        stones=best.stones,
        against=best.against,
        better=best.move,
        line=best.line,
        punishment=() if reply.move == "PASS" else reply.line,
        certainty=blunder.certainty,
        explanation=" ".join(sentences),
    )


def _trimmed(board: Board, found: Solution) -> Solution:
    """Cuts a line where the loser, with nothing left that works, starts to wander."""
    if found.certainty != "estimated":
        return found
    fight = [indices(board, stone) for stone in found.stones + found.against]
    for number, vertex in enumerate(found.line):
        if vertex == "PASS":
            continue
        at = indices(board, vertex)
        gap = min(math.dist(at, other) for other in fight)
        if number % 2 and gap > (_NEAR if number < _LONGEST_ESTIMATE else 1):
            return replace(found, line=found.line[:number])
        fight.append(at)
    return found


def name_group(board: Board, stones: tuple[str, ...]) -> str:
    """Such as "White's 9 stones at D4"."""
    largest = max(map(board.string, stones), key=lambda string: len(string.stones))
    count = "stone" if len(stones) == 1 else f"{len(stones)} stones"
    return f"{player_name(largest.colour)}'s {count} at {largest.stones[0]}"


def enclosed(position: Position, start: int, wall: int, most: int) -> frozenset[int]:
    """The points that stones of one colour shut in with this one; none if more than `most`."""
    return frozenset(flood([start], lambda p: position.colour[p] not in (wall, EDGE), most))


def _eye_space(board: Board, found: Solution) -> str:
    """Such as "a five-point eye space", if the move is inside one of the group's."""
    position = Position(board)
    owner = position.colour[core.point_of(board, found.stones[0])]
    size = len(enclosed(position, core.point_of(board, found.move), owner, _LARGEST_EYE))
    return f"{_points(size)} eye space" if size > 2 else ""


def _name(move: str) -> str:
    return "the pass" if move == "PASS" else move


def _count(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else noun.replace('ty', 'tie') + 's'}"


def _danger(board: Board, best: Solution, since: int) -> str:
    group = name_group(board, best.stones)
    if best.move == "PASS":
        is_own = board[best.stones[0]] == best.to_play
        return f"{group} were already {'alive' if is_own else 'dead'}, and needed no move."
    liberties = liberties_of(board, best.stones)
    state = f"have {_eye_space(board, best) or _count(len(liberties), 'liberty')}"
    if len(liberties) == 1:
        state = "are in atari"
    return f"{group} {state}" + (f", and have been unsettled since move {since}." if since else ".")


def _played_out(board: Board, found: Solution) -> Board:
    board = board.copy()
    for colour, vertex in turns(found.to_play, found.line):
        board.play(colour, vertex)
    return board


def _lives(board: Board, found: Solution) -> str:
    name = player_name(found.to_play)
    if found.move == "PASS":
        return f"{name} lives{' in seki' if found.outcome == 'seki' else ''} without a move here"
    if found.ko:
        return f"{name} gets a ko for life with {found.move}"
    end = _played_out(board, found)
    standing = {stone for stone in found.stones if end[stone] == found.to_play}
    joined = {stone for kept in standing for stone in end.string(kept).stones}
    friends = sorted(s for s in joined.difference(found.stones) if board[s] == found.to_play)
    enemy = opponent(found.to_play)
    taken = sum(
        end[stone] != enemy for s in board.strings() if s.colour == enemy for stone in s.stones
    )
    how = ""
    if found.outcome == "seki":
        how = ", in seki"
    elif not standing.isdisjoint(end.pass_alive()) and not friends:
        how = ", making two eyes"
    elif taken:
        how = f", capturing {_count(taken, 'stone')}"
    elif len(friends) > 1:
        how = f", connecting to {friends[0]}"
    return f"{name} lives with {found.move}{how}"


def _dies(board: Board, found: Solution) -> str:
    name = player_name(found.to_play)
    if found.move == "PASS":
        return f"{name} needs no move to kill them"
    if found.ko:
        return f"{name} gets a ko for them with {found.move}"
    first = _played_out(board, replace(found, line=found.line[:1]))
    if not any(first[stone] for stone in found.stones):
        return f"{name} captures them at {found.move}"
    string = board.string(found.stones[0])
    is_string = len(string.stones) == len(found.stones)
    if is_string and len(string.liberties) <= 3 and not _eye_space(board, found):
        tactic = attack(board, found.stones[0], nodes=_TACTIC_NODES)
        if tactic.move == found.move and tactic.kind in _TESUJI:
            return f"{name} catches them {_TESUJI[tactic.kind]}, starting at {found.move}"
    return f"{name} kills them with {found.move}"


def _race(board: Board, best: Solution, reply: Solution, played: str) -> list[str]:
    mover, other = player_name(best.to_play), player_name(reply.to_play)
    sentences = [f"{name_group(board, best.stones)} race {name_group(board, best.against)}."]
    race, is_close = best.race, False
    if race:
        lead = race.lead(best.to_play)
        is_close = race.exact and lead == 0 and best.outcome == "wins"
        # A rough count is worth giving only where it explains why one move decides.
        if (lead >= 0) == (best.outcome == "wins") and (race.exact or lead == 0):
            sentences += _arithmetic(race, best.to_play)
    if best.move == "PASS":
        result = f"{mover} {_result(best)} even if {other} starts"
    else:
        margin = " by one move" if is_close else ""
        result = f"{mover} {_result(best)}{margin}, starting at {best.move}"
    ending = "as things stand" if reply.move == "PASS" else f"with {reply.move}"
    return [*sentences, f"{result}.", f"After {_name(played)}, {other} {_result(reply)} {ending}."]


def _result(found: Solution) -> str:
    verb = {"wins": "wins", "seki": "makes seki"}.get(found.outcome, "lives")
    return f"{verb} by ko" if found.ko else verb


def _arithmetic(race: RaceCount, mover: Colour) -> list[str]:
    counts: dict[Colour, LibertyCount] = {"b": race.black, "w": race.white}
    if any(math.isinf(count.eye) for count in counts.values()):
        return []
    sides = (f"{player_name(c)} has {_liberties(counts[c])}" for c in (mover, opponent(mover)))
    sentences = [("" if race.exact else "By a rough count, ") + "; ".join(sides) + "."]
    if race.shared:
        sentences.append(f"They share {_count(race.shared, 'liberty')}.")
    return sentences


def _liberties(count: LibertyCount) -> str:
    outside = _count(count.outside, "outside liberty")
    if not count.eye_size:
        return outside
    return f"{outside} and {_points(count.eye_size)} eye worth {count.eye:g}, so {count.total:g}"


def _points(size: int) -> str:
    number = _NUMBERS[size] if size < len(_NUMBERS) else size
    return f"{'an' if size in (8, 11) else 'a'} {number}-point"
