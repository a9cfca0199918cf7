"""Checks an author's answer tree against the reader."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from goeval._core.board import point_of
from goeval._core.reading import THREATS
from goeval._core.truth import NO, UNKNOWN, YES, Truth
from goeval.errors import GoevalError, expect
from goeval.go.board import Board, Colour, player_name, vertices
from goeval.go.budget import HALF, MOST, SOME, Budget
from goeval.pickles import stored
from goeval.reading.certainty import Certainty
from goeval.reading.facts import line_facts
from goeval.reading.line import Claim, Line
from goeval.reading.result import Result
from goeval.records.messages import naming_errors
from goeval.records.problems import is_problem
from goeval.records.record import Record
from goeval.status.solution import Solution
from goeval.teaching.authors import AuthorsMove, authors_nodes, authors_tree
from goeval.teaching.by_points import compared
from goeval.teaching.judging import (
    VISITS,
    Judgement,
    certainty_of_failure,
    failure,
    judge_anywhere,
    like_liberties,
    only_delays,
    solutions,
)
from goeval.teaching.problem import Problem
from goeval.tsumego.answer import answer
from goeval.tsumego.solve import solution, solve_study
from goeval.tsumego.study import study_of
from goeval.words import wording
from goeval.words.reasons import reason

Kind = Literal["wrong-key", "second-solution", "missing-defence", "unread"]

_KINDS: tuple[Kind, ...] = ("wrong-key", "second-solution", "missing-defence", "unread")
_LONGEST = 60  # moves of a line
_STRONG = -1.0  # the least score of a defence that a tree should have


@stored
@dataclass(frozen=True, slots=True)
class Finding:
    """`line` runs from the problem's first move. `explanation` says what it shows."""

    kind: Kind
    line: tuple[str, ...]
    certainty: Certainty
    explanation: str


@stored
@dataclass(frozen=True, slots=True)
class Check:
    """`target` says in words what was taken to be at stake. The gravest findings come first."""

    name: str
    to_play: Colour
    target: str
    findings: tuple[Finding, ...]


def check(record: Record, *, time: float | None = None, nodes: int | None = None) -> Check:
    """Reads the problem, then takes the limit again for the lines that its author calls right."""
    expect(record, Record, "expected a Record")
    Budget(time, nodes)
    return check_within(record, lambda: Budget(time, nodes))


def check_within(record: Record, limit: Callable[[], Budget]) -> Check:
    with naming_errors(record._name):
        problem = Problem.of(record, 0)
        board = problem.board

        def unread(cause: str) -> Check:
            return Check(record._name, board.to_play, "", (_unread((), cause),))

        if not is_problem(record):
            return unread("This is no problem: it does not start from a position that is set up.")
        tree = authors_tree(authors_nodes(record)[-1], board)
        if not tree.children:  # a set that goeval wrote has no other author
            tree = authors_tree(authors_nodes(record, keep_ours=True)[-1], board)
        if not any(move.right for move in tree.children):
            return unread("The file has no answer.")
        budget = limit()
        try:
            found, result = _read_for(problem, tree, budget, limit)
        except GoevalError as error:
            return unread(f"{str(error).capitalize()}.")
        if result is None:
            doubts = tuple(_doubts_of_points(problem, found, tree, limit()))
            return Check(record._name, board.to_play, wording.target(found), doubts)
        findings = sorted(
            _Checker(result, found, limit()).findings(tree), key=lambda f: _KINDS.index(f.kind)
        )
        return Check(record._name, board.to_play, wording.target(found), tuple(findings))


def _unread(line: tuple[str, ...], cause: str) -> Finding:
    return Finding("unread", line, "estimated", cause)


def _doubts_of_points(
    problem: Problem, found: Solution, tree: AuthorsMove, budget: Budget
) -> Iterator[Finding]:
    """The estimator's count is too rough to call a key wrong."""
    keys = [one.move for one in tree.children if one.right and _is_playable(problem.board, one)]
    for key, share in budget.shares([key for key in keys if key and key != found.move]):
        yield _unread((key,), compared(problem, found, key, share))
    if not keys:
        yield _unread((), "The move that is marked right cannot be played.")


def _is_playable(board: Board, move: AuthorsMove) -> bool:
    return (
        move.colour == board.to_play
        and board.is_legal(move.colour, move.move or "pass")
        and bool(move.move)
    )


def _read_for(
    problem: Problem, tree: AuthorsMove, budget: Budget, limit: Callable[[], Budget]
) -> tuple[Solution, Result | None]:
    """The likeliest question, unless another that is plausible tells the key from our move."""
    board = problem.board
    marked, view = ([point_of(board, p) for p in ps] for ps in (problem.marked, problem.view))
    study = study_of(board, budget.part(MOST), marked, view)
    found, result = solve_study(study, budget)
    keys = [move for move in tree.children if move.right and _is_playable(board, move)]
    best, spare = point_of(board, found.move), limit()

    def key_works(result: Result | None, budget: Budget) -> Truth:
        if not (result and result.gains):
            return NO
        line = _lenient(result)
        found = [_judge(line, key, share).works for key, share in budget.shares(keys)]
        return YES if YES in found else NO if found and UNKNOWN not in found else UNKNOWN

    works = key_works(result, spare.part(0.5))
    if not keys or (works is YES and any(key.move == found.move for key in keys)):
        return found, result
    if marked and works is not YES:  # marks may only be there for the comment to refer to
        plain = _read_for(replace(problem, marked=()), tree, limit(), limit)
        if key_works(plain[1], spare.part(0.5)) is YES:
            return plain
    asked = result and (result.fight.group, result.fight.rival)
    known = (one for readings in study.known.values() for one in readings)
    others = [one for one in known if not (result and one.fight is result.fight)]
    for other, share in spare.shares(others):
        other.read([found.move, *(key.move for key in keys if key.move)], share.part(HALF))
        if not (other.result and other.gain):
            continue
        is_related = works is UNKNOWN or asked in (None, (other.fight.group, other.fight.rival))
        # The key may solve another problem, or fail only where the stones are free to run.
        there = key_works(other.result, share.part(HALF))
        if there is UNKNOWN or (there is works and asked) or (there is NO and not is_related):
            continue
        if not (result and result.gains) or other.result.works_with(best, share) is ~there:
            move = vertices(board, [other.result.main.move])[0]
            result = answer(study, other, move, limit().part(SOME))
            return solution(result, budget, study.source), result
    return found, result


def _point(board: Board, move: AuthorsMove) -> int:
    return point_of(board, move.move or "pass")


def _lenient(result: Result) -> Line:
    """If the answer is a ko, any ko will do: whose it is turns on how threats are counted."""
    line = Line.of(result)
    claims = tuple(claim._replace(threats=THREATS) for claim in line.claims)
    return replace(line, claims=claims) if line.is_ko else line


def _judge(line: Line, move: AuthorsMove, budget: Budget) -> Judgement:
    """A move in doubt is read again after each of the author's replies."""
    point = _point(line.board, move)
    judged, after = judge_anywhere(line, point, budget.part(0.7)), line.then(point)
    if judged.works is UNKNOWN:
        claim = Claim(replace(line.claims[-1].question, visits=VISITS), THREATS)
        refuted = replace(after, claims=(claim,), beyond=None, winner=after.to_play, is_exact=False)
        replies = [_point(line.board, m) for m in move.children if _is_playable(after.board, m)]
        for reply, share in budget.shares(replies):
            if refuted.search(claim, share, after=[reply]).wins is NO:
                return Judgement(NO, refuted.then(reply))
    return judged


class _Checker:
    def __init__(self, result: Result, found: Solution, budget: Budget) -> None:
        self._result, self._found, self._budget = result, found, budget
        self._root = _lenient(result)

    def findings(self, tree: AuthorsMove) -> Iterator[Finding]:
        result, budget = self._result, self._budget
        if not result.gains or result.can_wait:
            yield from self._without_a_key(tree)
            return
        sound: list[tuple[Line, AuthorsMove]] = []
        yield from self._right_lines(tree, sound, budget.part(0.7))
        yield from self._other_solutions(tree, budget.part(0.5))
        for (line, move), share in budget.shares(sound):
            yield from self._missing_defences(line, move, share)

    def _without_a_key(self, tree: AuthorsMove) -> Iterator[Finding]:
        found = self._found
        for key in (move for move in tree.children if move.right and move.move):
            line = (key.move or "PASS",)
            if found.outcome != "loses":
                yield _unread(line, f"No move seems to be needed: {wording.gain(found)} anyway.")
            elif found.certainty == "estimated" or found.target == "inferred":
                yield _unread(line, "No move was found that works, so the target may be another.")
            else:
                words = f"{line[0]} is marked right, but no move works. {wording.outcome(found)}"
                yield Finding("wrong-key", line, found.certainty, words)

    def _right_lines(
        self, tree: AuthorsMove, sound: list[tuple[Line, AuthorsMove]], budget: Budget
    ) -> Iterator[Finding]:
        """Judges the solver's moves on them, and adds to `sound` those that work."""
        waiting = [(self._root, move) for move in tree.children if move.right]
        for done, (line, move) in enumerate(waiting):
            played = vertices(line.board, line.moves)
            share = budget.part(max(1 / (len(waiting) - done), 0.3) * 0.7)
            if move.move is None or not _is_playable(line.board, move):
                what = f"{player_name(move.colour)} {move.move or 'off the board'}"
                yield _unread(played, f"The next move, {what}, cannot be played there.")
                continue
            point = point_of(line.board, move.move)
            if line.to_play != line.winner:
                after = line.then(point)
            elif budget.is_spent or len(played) > _LONGEST:
                yield _unread((*played, move.move), "The limit came before this move was read.")
                continue
            else:
                judged = _judge(line, move, share)
                if judged.works is UNKNOWN:
                    yield _unread((*played, move.move), "It is not known whether this move works.")
                elif judged.works is NO:
                    yield self._wrong_key(line, judged, share)
                if judged.works is not YES:
                    continue
                sound.append((after := line.then(point), move))
            if not after.is_over:
                waiting += [(after, child) for child in move.children if child.right]

    def _wrong_key(self, line: Line, wrong: Judgement, budget: Budget) -> Finding:
        shown = wrong.line.played_out(budget)
        # A fight that was drawn anew counts its moves from there.
        moves = tuple(vertex for _, vertex in shown.board.moves[len(self._root.board.moves) :])
        move, better = (
            moves[len(line.moves)],
            line.answer(budget) if line.moves else self._result.best_move,
        )
        what = failure(wrong, answer_is_ko=bool(self._found.ko))
        words = [f"{move} is marked right, but {what}."]
        is_seki = wrong.gets == "seki" and bool(shown.beyond)
        words += [reason(line_facts(shown, budget, seki=is_seki))]
        words += [f"{vertices(line.board, [better])[0]} works."] if better else []
        certainty = certainty_of_failure(self._result, shown)
        if line.moves and self._found.certainty == "estimated":
            # The author may be content with less here than the stones that were assumed.
            return _unread(moves, f"{move} is marked right, but by an estimate {what}.")
        return Finding("wrong-key", moves, certainty, " ".join(filter(None, words)))

    def _other_solutions(self, tree: AuthorsMove, budget: Budget) -> Iterator[Finding]:
        authors = {move.move: move.right for move in tree.children[::-1]}
        root = Line.of(self._result)
        working = solutions(self._result, budget.part(0.6))
        for move, share in budget.shares([move for move in working if not working[move]]):
            (vertex,) = vertices(root.board, [move])
            if not authors.get(vertex):
                line = root.then(move).played_out(share)
                said = "is not marked right" if vertex in authors else "is not in the tree"
                words = f"{vertex} {said}, but it works: {wording.gain(self._found)}."
                yield Finding(
                    "second-solution",
                    vertices(line.board, line.moves),
                    self._found.certainty,
                    words,
                )

    def _missing_defences(self, line: Line, move: AuthorsMove, budget: Budget) -> Iterator[Finding]:
        """Natural threats that leave the solver only one way to go on."""
        if line.is_over or (len(line.moves) > 1 and not move.children):
            return
        authors = {child.move for child in move.children}
        tries = [one for one in line.tries(3, budget.part(0.3)) if one.threatens is YES]
        toughest = None
        for one in (one for one in tries if one.score > _STRONG):
            after = line.then(one.move)
            played, reply = vertices(after.board, after.moves), after.answer(budget.part(0.4))
            if reply is None:
                if played[-1] not in authors and not after.is_over:
                    yield _unread(played, f"The tree omits {played[-1]}, and no answer was found.")
                continue
            is_slight = toughest and only_delays(after, reply, toughest, budget.part(0.2))
            toughest = toughest or (one.move, reply)
            alike = vertices(line.board, [one.move, *like_liberties(line, one.move)])
            if is_slight or not authors.isdisjoint(alike):
                continue
            others = set(after.natural_moves()) - {reply}
            if others and after.search(after.claims[0], budget.part(0.3), others).wins is NO:
                (vertex,) = vertices(after.board, [reply])
                words = f"The tree omits {played[-1]}, to which {vertex} is the only answer."
                certainty = certainty_of_failure(self._result, line)
                yield Finding("missing-defence", (*played, vertex), certainty, words)
