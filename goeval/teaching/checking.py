"""Checks an author's answer tree against the reader."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from goeval._core.board import point_of, vertex_of
from goeval._core.truth import YES
from goeval.errors import GoevalError, expect
from goeval.go.board import Board, Colour, player_name, vertices
from goeval.go.budget import HALF, Budget
from goeval.go.position import liberties_of
from goeval.pickles import stored
from goeval.reading.certainty import Certainty
from goeval.reading.line import Line
from goeval.reading.result import Result
from goeval.records.messages import naming_errors
from goeval.records.problems import is_problem
from goeval.records.record import Record
from goeval.status.solution import Solution
from goeval.teaching.authors import AuthorsMove, authors_nodes, authors_tree
from goeval.teaching.by_points import compared, loss_of
from goeval.teaching.judging import Refutation, defences, judge, other_moves, solutions
from goeval.teaching.problem import Problem
from goeval.words import wording

Kind = Literal["wrong-key", "second-solution", "missing-defence", "unread"]

_SURELY = 5  # points that the engine finds a key to lose
_LONGEST = 60  # moves of a line
_MOST_DEFENCES, _STRONG = 3, -1.0  # that a tree should have, and their least log chance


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
    limit = Budget(time, nodes)
    with naming_errors(record._name):
        problem = Problem.of(record, 0)
        if not is_problem(record):
            cause = "This is no problem: it does not start from a position that is set up."
            return _checked(problem, "", [_unread((), cause)])
        tree = authors_tree(authors_nodes(record)[-1], problem.board)
        if not tree.children:  # a set that goeval wrote has no other author
            tree = authors_tree(authors_nodes(record, keep_ours=True)[-1], problem.board)
        if not any(move.right for move in tree.children):
            return _checked(problem, "", [_unread((), "The file has no answer.")])
        found = _check(problem, tree, limit)
        if problem.marked and _doubts_key(found):  # marks may only be for the comment to refer to
            plain = _check(replace(problem, marked=()), tree, limit)
            return found if _doubts_key(plain) else plain
        return found


def _check(problem: Problem, tree: AuthorsMove, limit: Budget) -> Check:
    try:
        found, result = problem.solve(limit.anew())
    except GoevalError as error:
        return _checked(problem, "", [_unread((), f"{str(error).capitalize()}.")])
    keys = [one.move for one in tree.children if one.right and _is_playable(problem.board, one)]
    findings: Iterable[Finding]
    if not keys:
        findings = [_unread((), "The move that is marked right cannot be played.")]
    elif result is None:
        shares = limit.anew().shares([key for key in keys if key and key != found.move])
        findings = (_by_points(problem, found, key, share) for key, share in shares)
    elif not result.gains or result.tenuki:
        findings = (_without_a_key(found, key) for key in keys if key)
    else:
        findings = _findings(problem, result, found, tree, limit.anew())
    return _checked(problem, wording.target(found), findings)


def _checked(problem: Problem, target: str, findings: Iterable[Finding]) -> Check:
    gravest = sorted(findings, key=lambda finding: get_args(Kind).index(finding.kind))
    return Check(problem.name, problem.board.to_play, target, tuple(gravest))


def _unread(line: tuple[str, ...], cause: str) -> Finding:
    return Finding("unread", line, "estimated", cause)


def _doubts_key(found: Check) -> bool:
    return any(finding.kind in ("wrong-key", "unread") for finding in found.findings)


def _is_playable(board: Board, move: AuthorsMove) -> bool:
    is_turn = move.colour == board.to_play
    return is_turn and move.move is not None and board.is_legal(move.colour, move.move)


def _by_points(problem: Problem, found: Solution, key: str, budget: Budget) -> Finding:
    loss = loss_of(problem, found.move, key, budget)
    kind: Kind = "wrong-key" if loss >= _SURELY else "unread"
    return Finding(kind, (key,), "estimated", compared(found, key, loss))


def _without_a_key(found: Solution, key: str) -> Finding:
    if found.outcome != "loses":
        return _unread((key,), f"No move seems to be needed: {wording.gain(found)} anyway.")
    if found.certainty == "estimated" or found.target == "inferred":
        return _unread((key,), "No move was found that works, so the target may be another.")
    words = f"{key} is marked right, but no move works. {wording.outcome(found)}"
    return Finding("wrong-key", (key,), found.certainty, words)


def _findings(
    problem: Problem, result: Result, found: Solution, tree: AuthorsMove, budget: Budget
) -> Iterator[Finding]:
    """The solver's moves on the right lines, the earliest first, and then what the tree lacks."""
    root, sound = Line.of(result), list[tuple[Line, AuthorsMove]]()
    waiting = [(root, move) for move in tree.children if move.right]
    for line, move in waiting:
        played = vertices(line.board, line.moves)
        if move.move is None or not _is_playable(line.board, move):
            what = f"{player_name(move.colour)} {move.move or 'off the board'}"
            yield _unread(played, f"The next move, {what}, cannot be played there.")
            continue
        after, played = line.then(point := point_of(line.board, move.move)), (*played, move.move)
        if line.to_play == line.winner:
            if budget.is_spent or len(played) > _LONGEST:
                yield _unread(played, "The limit came before this move was read.")
                continue
            judged = judge(line, found, point, budget.part(HALF))
            # If the answer is a ko, any ko will do: whose it is turns on how threats are counted.
            is_ko = isinstance(judged, Refutation) and judged.is_ko
            if judged is not YES and not (is_ko and found.ko):
                # A key that gets nothing may solve another problem than was guessed.
                is_key = found.guessed and not line.moves and not is_ko
                finding = _by_points(problem, found, move.move, budget.anew()) if is_key else None
                if isinstance(judged, Refutation) and not (finding and finding.kind == "unread"):
                    finding = _wrong_key(line, played, found, judged, budget)
                yield finding or _unread(played, "It is not known whether this move works.")
                continue
            sound.append((after, move))
        if not after.is_over:
            waiting += [(after, child) for child in move.children if child.right]
    yield from _other_solutions(result, found, tree, budget.part(HALF))
    for (line, move), share in budget.shares(sound):
        if not line.is_over and (move.children or len(line.moves) == 1):
            yield from _missing_defences(line, found, move, share)


def _wrong_key(
    before: Line, played: tuple[str, ...], found: Solution, reply: Refutation, budget: Budget
) -> Finding:
    line, what = played + reply.line, reply.outcome
    if played[1:] and found.certainty == "estimated":
        # The author may be content with less here than the stones that were assumed.
        return _unread(line, f"{played[-1]} is marked right, but by an estimate {what}.")
    words = [f"{played[-1]} is marked right, but {what}.", reply.explanation]
    better = before.answer(budget) if before.moves else point_of(before.board, found.move)
    words += [f"{vertex_of(before.board, better)} works."] if better else []
    return Finding("wrong-key", line, reply.certainty, " ".join(filter(None, words)))


def _other_solutions(
    result: Result, found: Solution, tree: AuthorsMove, budget: Budget
) -> Iterator[Finding]:
    root, authors = Line.of(result), {move.move: move.right for move in tree.children[::-1]}
    for move, delays in solutions(result, budget)[0].items():
        vertex = vertex_of(root.board, move)
        if not (delays or authors.get(vertex)):
            line = vertices(root.board, root.then(move).played_out(budget).moves)
            said = "is not marked right" if vertex in authors else "is not in the tree"
            words = f"{vertex} {said}, but it works: {wording.gain(found)}."
            yield Finding("second-solution", line, found.certainty, words)


def _missing_defences(
    line: Line, found: Solution, move: AuthorsMove, budget: Budget
) -> Iterator[Finding]:
    """Natural threats that leave the solver only one way to go on."""
    authors = {point_of(line.board, child.move) for child in move.children if child.move}
    # The search takes some liberties at stake to be no different, so one stands for all.
    alike = liberties_of(line.remaining(line.winner))
    authors |= alike if authors & alike.difference(line.natural_moves()) else set()
    for after, answer, threatens, delays in defences(line, _MOST_DEFENCES, _STRONG, budget):
        played = vertices(line.board, after.moves)
        if threatens is not YES or delays or after.is_over or after.moves[-1] in authors:
            continue
        if answer is None:
            yield _unread(played, f"The tree omits {played[-1]}, and no answer was found.")
        elif after.natural_moves()[1:] and other_moves(after, {answer}, budget) == ((), True):
            vertex = vertex_of(line.board, answer)
            words = f"The tree omits {played[-1]}, to which {vertex} is the only answer."
            yield Finding("missing-defence", (*played, vertex), found.certainty, words)
