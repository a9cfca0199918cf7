"""One fight, followed from position to position: the stones in it stay the same."""

from collections.abc import Collection
from dataclasses import replace

from goeval._core import board as core
from goeval.go.board import Board, Colour, opponent
from goeval.go.reading.arena import Arena
from goeval.go.reading.layout import Chain, Layout
from goeval.go.reading.verdict import Detail, Reading
from goeval.go.solve import Outcome, Solution, solution
from goeval.go.status import Groups
from goeval.go.tactics import Tactic, attack, defend
from goeval.review.crew import Crew
from goeval.review.moment import turns

WORTH = {"loses": 0, "seki": 1, "both-live": 1, "wins": 2}  # the two sides' add up to 2

_LONGEST_LINE = 71  # a ladder across the board
_NODES = 8_000
_TACTIC_NODES = 5_000
_FILLING_NODES = 1_000
_BREATHLESS = 3  # liberties; the tactical reader is the better judge of a string with no more


class Duel:
    """The life of the strings that hold `group`, or their race with those that hold `rival`."""

    def __init__(self, group: Collection[int], rival: Collection[int], crew: Crew) -> None:
        self._group, self._rival, self._crew = sorted(group), sorted(rival), crew

    def stands(self, board: Board) -> bool:
        """Are all the stones still there, and none of them replaced by an enemy?"""
        sides = (side for side in (self._group, self._rival) if side)
        colours = ({board[core.indices_of(board, stone)] for stone in side} for side in sides)
        return all(found in ({"b"}, {"w"}) for found in colours)

    def _arena(self, board: Board) -> Arena:
        layout = Layout(board)

        def chains(stones: list[int]) -> list[Chain]:
            return sorted(dict.fromkeys(map(layout.chain, stones)), key=lambda c: -len(c.stones))

        return Arena(layout, chains(self._group), chains(self._rival))

    def read(self, board: Board, mover: Colour, nodes: int = _NODES) -> Solution | None:
        """None if it is too hard. The line stops short of a ko that needs a threat first."""
        found = self._read(board, mover, nodes)
        if found is None or not board.is_legal(mover, found.move):
            return None
        board = board.copy()
        for number, (colour, vertex) in enumerate(turns(mover, found.line[:_LONGEST_LINE])):
            if not board.is_legal(colour, vertex):
                return replace(found, line=found.line[:number])
            board.play(colour, vertex)
        return replace(found, line=found.line[:_LONGEST_LINE])

    def _read(self, board: Board, mover: Colour, nodes: int) -> Solution | None:
        budget, colour = self._crew.budget(nodes), core.colour_of(mover)
        reading = Reading(self._arena(board), budget.table_mb)
        verdict = reading.read(colour, budget, Detail.LINE)
        found = solution(reading, colour, verdict, budget.spent)
        if found.certainty != "estimated" or self._rival:
            return found if verdict.leans else None
        is_attack = colour != reading.arena.group[0].colour
        lives = (found.outcome == "wins") != is_attack or found.outcome == "seki"
        tactic = self.tactic(board, mover)
        if tactic and not tactic.ko and tactic.success == is_attack:  # it is caught
            move = tactic.move or "PASS"
            outcome: Outcome = "wins" if tactic.success else "loses"
            line = tactic.line if tactic.success else ("PASS",)
            return replace(found, outcome=outcome, ko=None, move=move, line=line)
        if verdict.leans:
            return found
        # The odds of a group in the open may stay even, so there a rough guess has to do.
        groups = Groups(board)
        if groups.is_plainly_alive(groups.at(reading.arena.group[0].stones[0])):
            outcome = "loses" if is_attack else "wins"
            return replace(found, outcome=outcome, move="PASS", line=("PASS",))
        return found if lives and self.has_exits(board) else None

    def tactic(self, board: Board, mover: Colour) -> Tactic | None:
        """Only of a single string that is short of liberties, and only if the reading ends."""
        stone = core.vertex_of(board, self._group[0])
        stones, liberties, _ = core.string_at(board, self._group[0])
        if len(liberties) > _BREATHLESS or not set(stones).issuperset(self._group):
            return None
        ask = defend if board[stone] == mover else attack
        _, nodes, stop = self._crew.budget(_TACTIC_NODES).limits()
        found = ask(board, stone, nodes=nodes, stop=stop)
        return found if found.finished else None

    def has_exits(self, board: Board) -> bool:
        arena = self._arena(board)
        return bool(arena.region(arena.group[0].colour, 0).exits)

    def holds(self, board: Board, found: Solution, tries: Collection[str]) -> bool:
        """Does a winning move stand up to fresh readings: the opponent's, and after its `tries`?

        Each draws its region anew, so an answer that hung on the region's edge seldom repeats.
        """
        winner, loser, worth = found.to_play, opponent(found.to_play), WORTH[found.outcome]
        board = board.copy()
        board.play(winner, found.move)
        if not self.stands(board):
            return True  # it captures
        answer = self.read(board, loser)
        if answer is None or WORTH[answer.outcome] + worth > 2:
            return False
        for vertex in sorted(tries):
            if vertex != "PASS" and board.is_legal(loser, vertex):
                board.play(loser, vertex)
                again = self.read(board, winner) if self.stands(board) else None
                if again is None or WORTH[again.outcome] < worth:
                    return False
                board.undo()
        return True

    def run_out(self, board: Board, found: Solution) -> Solution:
        """The reader stops once it can count a race, but players want to see it played."""
        if found.outcome != "wins" or found.ko:
            return found
        winner, loser = found.to_play, opponent(found.to_play)
        own = found.stones if board[found.stones[0]] == winner else found.against
        line = found.line if len(found.line) % 2 else found.line[:-1]
        board = board.copy()
        for colour, vertex in turns(winner, line):
            board.play(colour, vertex)
        while len(line) < _LONGEST_LINE and self.stands(board):
            fills = [p for p in board.string(own[0]).liberties if board.is_legal(loser, p)]
            if not fills:
                break
            fill = max(fills, key=lambda point: _liberties_after(board, loser, point))
            board.play(loser, fill)
            answer = self.read(board, winner, _FILLING_NODES) if self.stands(board) else None
            if answer is None or answer.outcome != "wins" or answer.ko or answer.move == "PASS":
                break
            board.play(winner, answer.move)
            line += fill, answer.move
        return max(found, replace(found, line=line), key=lambda each: len(each.line))


def _liberties_after(board: Board, colour: Colour, point: str) -> int:
    """Outside liberties go first: the stone that fills one has most liberties of its own."""
    board = board.copy()
    board.play(colour, point)
    return len(board.string(point).liberties) if board[point] else 0  # suicide, where allowed


def liberties_of(board: Board, stones: Collection[str]) -> set[str]:
    return {point for stone in stones for point in board.string(stone).liberties}
