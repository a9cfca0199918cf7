"""One fight, followed from position to position: the stones in it stay the same."""

from collections.abc import Collection
from dataclasses import replace

from goeval._core import board as core
from goeval.go.board import Board, Colour, opponent
from goeval.go.life import Life
from goeval.go.position import Position, as_group
from goeval.go.reading.capture import SHORT_OF_LIBERTIES
from goeval.go.reading.fight import Fight
from goeval.go.reading.read import Detail, read
from goeval.go.solve import Outcome, Solution, solution
from goeval.go.status import MOST_DOUBT
from goeval.go.tactics import Tactic, attack, defend
from goeval.review.crew import TABLE_MB, Crew
from goeval.review.moment import turns

WORTH = {"loses": 0, "seki": 1, "both-live": 1, "wins": 2}  # the two sides' add up to 2

_LONGEST_LINE = 71  # a ladder across the board
_NODES = 8_000
_TACTIC_NODES = 5_000
_FILLING_NODES = 1_000


class Duel:
    """The life of the strings that hold `group`, or their race with those that hold `rival`."""

    def __init__(self, group: Collection[int], rival: Collection[int], crew: Crew) -> None:
        self._group, self._rival, self._crew = sorted(group), sorted(rival), crew

    def stands(self, board: Board) -> bool:
        """Are all the stones still there, and none of them replaced by an enemy?"""
        sides = (side for side in (self._group, self._rival) if side)
        colours = ({board[core.indices_of(board, stone)] for stone in side} for side in sides)
        return all(found in ({"b"}, {"w"}) for found in colours)

    def _fight(self, board: Board) -> Fight:
        position = Position(board)
        sides = (as_group(map(position.chain, side)) for side in (self._group, self._rival))
        return Fight(position, *sides, table_mb=TABLE_MB)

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
        fight = self._fight(board)
        result = read(fight, colour, budget, Detail.LINE)
        found = solution(result, budget)
        if result.most_doubt <= MOST_DOUBT:
            return found
        if self._rival:
            return None
        # A group in the open may stay an even fight, so there a rough guess has to do.
        is_attack = result.question.is_attack
        if Life(fight.position).is_safe(fight.position.group(fight.named)):
            outcome: Outcome = "loses" if is_attack else "wins"
            return replace(found, outcome=outcome, move="PASS", line=("PASS",))
        return found if found.living and self.has_exits(board) else None

    def tactic(self, board: Board, mover: Colour) -> Tactic | None:
        """Only of a single string that is short of liberties, and only if the reading ends."""
        stone = core.vertex_of(board, self._group[0])
        stones, liberties, _ = core.string_at(board, self._group[0])
        if len(liberties) > SHORT_OF_LIBERTIES or not set(stones).issuperset(self._group):
            return None
        ask = defend if board[stone] == mover else attack
        _, nodes, stop = self._crew.budget(_TACTIC_NODES).limits()
        found = ask(board, stone, nodes=nodes, stop=stop)
        return found if found.finished else None

    def has_exits(self, board: Board) -> bool:
        fight = self._fight(board)
        return bool(fight.regions_of_width(0)[fight.owner].exits)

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
