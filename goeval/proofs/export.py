"""Builds the trees of a proof, asking the reader for the winner's move at each turn."""

from contextlib import suppress
from dataclasses import replace

from goeval._core.board import PASS_POINT, colour_of, point_of, stone_of, vertex_of
from goeval._core.reading import LifeReader, Reader
from goeval._core.truth import UNKNOWN, YES
from goeval.errors import GoevalError
from goeval.go.board import Board, check_board, letter, opponent, player_name, vertices
from goeval.go.budget import DEFAULT_TABLE_MB, SOME, Budget
from goeval.go.position import Position as CorePosition, as_group
from goeval.proofs.model import (
    ALL_THREATS,
    COUNTED,
    NO_EYE_SPACE,
    VERSION,
    WITHOUT_ZONES,
    Branch,
    Claim,
    Proof,
    Statement,
    Tree,
    grounds,
    is_failed_attack,
    shows_the_move,
)
from goeval.proofs.rules import Game, Position
from goeval.proofs.search import TooHardError
from goeval.proofs.sgf import write_proof
from goeval.proofs.shortcuts import Judge
from goeval.reading.connection import Connection
from goeval.reading.fight import Fight
from goeval.reading.zones import prover
from goeval.records.limits import MAX_GAME_BYTES
from goeval.status.solution import Solution

DEFAULT_SECONDS = 10.0
_CHEAP_TREE, _CHEAP_SEARCH = 2_000, 100_000  # nodes worth spending to play every line out
_LARGEST_TREE = 100_000
_DEEPEST = 180  # the reader stops at 200
_TOO_LARGE = "the proof is too large to write out"
_TOO_SLOW = "the proof was not finished within the limit: allow it more time or nodes"


class _LimitError(GoevalError):
    pass


def export_proof(
    board: Board, solution: Solution, *, time: float | None = None, nodes: int | None = None
) -> bytes:
    """The proof of what `solve` found on this board, as SGF that `verify` can check.

    The limit is ten seconds unless `time` or `nodes` is given. GoevalError is raised if the
    solution is an estimate, or if its proof cannot be written out within the limit.
    """
    check_board(board)
    budget = Budget(DEFAULT_SECONDS if time is None and nodes is None else time, nodes)
    statement = _statement(board.copy(), solution)
    if not grounds(statement):
        raise GoevalError(f"a fight of this kind has no outcome {solution.outcome!r:.40}")
    if statement.zone:
        proof = _by_zones(statement, solution, budget)
    else:
        proof = _by_region(statement, budget)
    sgf = write_proof(proof)
    if len(sgf) > MAX_GAME_BYTES:
        raise GoevalError(_TOO_LARGE)
    return sgf


def _by_zones(statement: Statement, solution: Solution, budget: Budget) -> Proof:
    board, mover, walls = statement.board, statement.to_play, solution.walls
    fight = _fight(board, statement.stones, statement.against)
    position = fight.position
    if statement.connect:
        fight = Connection(position, *(point_of(board, end) for end in statement.connect))
    safe = [position.chain(stone_of(board, wall)) for wall in walls]
    zone = {point_of(board, vertex) for vertex in statement.zone}
    living = zone.intersection(point_of(board, stone) for stone in solution.living)
    alive = next((c for c in fight.group if not living.isdisjoint(c.stones)), fight.named)
    found = []
    for claim, *_ in grounds(statement) or ():
        wins = claim.winner == mover
        threats = claim.threats if wins else -claim.threats
        reader = prover(fight, colour_of(mover), colour_of(claim.winner), threats, safe, alive)
        index = reader.prove_zone(wins, *budget.limits(), [point_of(board, statement.move)])
        budget.spend(reader.nodes)
        if not index:
            raise _LimitError(_TOO_SLOW)
        found.append((claim, reader, index))
    zone = {p for _, reader, index in found for p in reader.zone(index)[0]}
    trees = [Tree(claim, _zone_tree(board, reader, index, zone)) for claim, reader, index in found]
    return Proof(replace(statement, zone=vertices(board, sorted(zone))), walls, trees)


def _zone_tree(board: Board, reader: Reader, root: int, whole: set[int]) -> Branch:
    shown: dict[int, Branch] = {}

    def grow(index: int, move: str, known: set[int], depth: int) -> Branch:
        if index in shown:
            shown[index].label = index
            return Branch(move, reference=index)
        if len(shown) > _LARGEST_TREE // 2 or depth > _DEEPEST:
            raise _LimitError(_TOO_LARGE)
        zone, moves = reader.zone(index)
        shown[index] = Branch(move, left_out=vertices(board, sorted(known.difference(zone))))
        for point in sorted(moves, key=lambda p: (p == PASS_POINT, -moves[p])):  # hardest first
            child = grow(moves[point], vertex_of(board, point), set(zone), depth + 1)
            shown[index].children.append(child)
        return shown[index]

    return grow(root, "", whole, 0)


def _by_region(statement: Statement, budget: Budget) -> Proof:
    judge = Judge(statement)
    trees: list[Tree] = []
    for claims in grounds(statement) or ():
        found = next(filter(None, (_prove(statement, c, budget, judge) for c in claims)), None)
        if found is None and is_failed_attack(statement, claims[0]):
            trees += _without_risk(statement, claims[0], budget, judge, trees)
        else:
            trees.append(found or _unproved(statement, claims[0]))
    games = [Game.of(statement, tree.claim) for tree in trees]
    walls = {game.grid.vertices(wall)[0] for game in games for wall in game.walls()}
    return Proof(statement, tuple(sorted(walls)), trees)


def _statement(board: Board, solution: Solution) -> Statement:
    if not isinstance(solution, Solution):
        raise GoevalError(f"expected a Solution from goeval.solve, not {solution!r:.40}")
    if solution.certainty == "estimated":
        raise GoevalError("the result is an estimate, so there is no proof to write")
    if solution.connect and not solution.zone:
        raise GoevalError("a connection has a proof to write only if no region is given")
    own, other = ({board[p] for p in side} for side in (solution.stones, solution.against))
    is_open = not any(board[p] for p in solution.region)
    if len(own) != 1 or None in own | other or own & other or not is_open:
        raise GoevalError("the solution is not one of this board")
    is_banned = board.ko is not None and not board.is_legal(solution.to_play, board.ko)
    inside = _fight(board, solution.stones, solution.against).inside
    return Statement(
        board=board,
        to_play=solution.to_play,
        banned=board.ko if is_banned else None,
        stones=solution.stones,
        against=solution.against,
        inside=letter(inside) if inside else None,
        region=() if solution.zone else solution.region,
        outcome=solution.outcome,
        ko=solution.ko,
        move="PASS" if solution.outcome == "loses" else solution.move,  # not a problem's best try
        version=VERSION if solution.zone else WITHOUT_ZONES,
        zone=solution.zone,
        connect=solution.connect,
    )


def _fight(board: Board, *sides: tuple[str, ...]) -> Fight:
    position = CorePosition(board)
    own, other = (as_group(position.chain(point_of(board, p)) for p in side) for side in sides)
    return Fight(position, own, other)


def _unproved(statement: Statement, claim: Claim) -> Tree:
    raise GoevalError(f"reading again did not show that {claim.describe(statement.to_play)}")


def _prove(
    statement: Statement,
    claim: Claim,
    budget: Budget,
    judge: Judge,
    only: tuple[str, ...] | None = None,
) -> Tree | None:
    """With no short cuts, if that is cheap. None if the claim is false."""
    first = (statement.move,) if shows_the_move(statement, claim) else only
    try:
        cheap = budget.part(SOME, _CHEAP_SEARCH)
        root = _Builder(statement, claim, cheap).build(first, _CHEAP_TREE)
    except _LimitError:
        root = _Builder(statement, claim, budget, judge).build(first, _LARGEST_TREE)
    return None if root is None else Tree(claim, root, only)


def _without_risk(
    statement: Statement, attack: Claim, budget: Budget, judge: Judge, proved: list[Tree]
) -> list[Tree]:
    """Shows that each attack fails, or starts a ko that the stated move has no need to risk."""
    mover = statement.to_play
    threats = 0 if statement.ko == "good" and statement.outcome != "wins" else -ALL_THREATS
    defence = statement.fate(mover, threats, mover)
    risk = replace(defence, winner=opponent(mover))
    game = Game.of(statement, attack)
    moves = game.moves(game.start)
    risky = _Builder(statement, risk, budget, judge).losing(moves)
    safe = tuple(move for move in moves if move not in risky)
    parts: list[tuple[Claim, tuple[str, ...] | None]] = [
        (claim, only) for claim, only in ((attack, safe), (risk, risky)) if only
    ]
    if not any(tree.claim == defence for tree in proved):
        parts.append((defence, None))
    return [
        _prove(statement, c, budget, judge, only) or _unproved(statement, attack)
        for c, only in parts
    ]


class _Builder:
    """Walks the reader and the rules through one tree together.

    With a `judge` it takes short cuts, but only those that the checker's own rules confirm.
    """

    def __init__(
        self, statement: Statement, claim: Claim, budget: Budget, judge: Judge | None = None
    ) -> None:
        self._board, self._budget = statement.board, budget
        self._game = game = Game.of(statement, claim)
        self._shortcuts = judge and judge.shortcuts(game)
        targets, stake, region = (
            [point_of(self._board, vertex) for vertex in points]
            for points in (*map(game.grid.vertices, (game.targets, game.stake)), statement.region)
        )
        self._reader = LifeReader(self._board, targets, stake, DEFAULT_TABLE_MB)
        self._reader.set_region(region, region, ())
        self._reader.set_pruning(judge is not None, False)
        attacks = statement.to_play != claim.defender
        threats = claim.threats if attacks else -claim.threats
        self._reader.begin(attacks, threats, 0, claim.goal == "survival")
        self._shown: dict[Position, Branch] = {}
        self._labels = self._room = self._depth = 0

    def build(self, first: tuple[str, ...] | None, largest: int) -> Branch | None:
        self._room = largest
        game, start = self._game, self._game.start
        # A group that lives already may have a move that saves more of it.
        has_move = start.mover == game.claim.winner and first not in (None, ("PASS",))
        if not has_move and (end := game.end(start)):
            return self._ending(*end)
        root = Branch()
        if first == ("PASS",) and start.mover == game.claim.winner != game.claim.defender:
            return root if self._wait(root) else None
        if start.mover == game.claim.winner:
            return root if self._find_move(root, start, first) else None
        if first is None and self._winning_move():
            return None
        return root if self._answer(root, start, first) else None

    def _wait(self, root: Branch) -> bool:
        """The reader starts after the attacker's pass, so the root may come up again."""
        game = self._game
        self._reader.begin(False, game.claim.threats, 0, game.claim.goal == "survival")
        if child := self._grow(game.after(game.start, "PASS")):
            child.move = "PASS"
            root.children.append(child)
        return child is not None

    def losing(self, moves: list[str]) -> tuple[str, ...]:
        def loses(move: str) -> bool:
            self._reader.push(point_of(self._board, move))
            reply = self._winning_move()
            self._reader.pop()
            return reply is not None

        return tuple(filter(loses, moves))

    def _winning_move(self, moves: list[str] | None = None) -> str | None:
        points = None if moves is None else [point_of(self._board, move) for move in moves]
        before = self._reader.nodes
        found = self._reader.prove(*self._budget.limits(), points)
        self._budget.spend(self._reader.nodes - before)
        if found.wins is UNKNOWN or not found.exact:
            raise _LimitError(_TOO_SLOW)
        if found.wins is not YES:
            return None
        return vertex_of(self._board, found.move) if found.move else "PASS"

    def _ending(self, winner: str, how: str) -> Branch | None:
        claim = self._game.claim
        comment = f"{player_name(claim.winner)} {how}."
        return Branch(comment=comment) if winner == claim.winner else None

    def _known(self, position: Position) -> Branch | None:
        """The same position, if it is shown already with no more threats for the winner."""
        for threats in range(min(self._game.start.threats, 0), position.threats + 1):
            if branch := self._shown.get(position._replace(threats=threats)):
                return branch
        return None

    def _after(self, position: Position, move: str) -> Branch | None:
        self._room -= 1
        self._budget.spend(1)
        if self._room < 0 or self._depth > _DEEPEST:
            raise _LimitError(_TOO_LARGE)
        if self._budget.is_spent:
            raise _LimitError(_TOO_SLOW)
        shown = len(self._shown)
        self._depth += 1
        self._reader.push(point_of(self._board, move))
        branch = self._grow(self._game.after(position, move))
        self._reader.pop()
        self._depth -= 1
        if branch is None:
            while len(self._shown) > shown:  # nothing may refer to a line that is dropped
                self._shown.popitem()
            return None
        branch.move = move
        if move == position.banned:
            branch.comment = f"After a ko threat and its answer. {branch.comment}".strip()
        return branch

    def _grow(self, position: Position) -> Branch | None:
        game = self._game
        if same := self._known(position):
            if same.label is None:
                self._labels = same.label = self._labels + 1
            return Branch(reference=same.label)
        if end := game.end(position):
            return self._ending(*end)
        if rule := self._deciding_rule(position):
            return Branch(counted=rule)
        branch = Branch()
        # A side that wins by lasting may come back to a position that is still being shown.
        if game.claim.winner == game.claim.holder:
            self._shown[position] = branch
        step = self._find_move if position.mover == game.claim.winner else self._answer
        if not step(branch, position):
            return None
        self._shown[position] = branch
        return branch

    def _deciding_rule(self, position: Position) -> str | None:
        # The reader is far quicker to tell that there is none.
        if self._shortcuts and self._reader.judge().wins is not UNKNOWN:
            for rule in (NO_EYE_SPACE, COUNTED):
                with suppress(TooHardError):
                    if self._shortcuts.winner(position, rule) == self._game.claim.winner:
                        return rule
        return None

    def _find_move(
        self, branch: Branch, position: Position, first: tuple[str, ...] | None = None
    ) -> bool:
        game = self._game
        untried = game.moves(position)
        # A move that leads to what is shown already keeps the tree small.
        known = (move for move in untried if self._known(game.after(position, move)))
        move = first[0] if first else next(known, None) or self._winning_move()
        while move:
            if not game.refusal(position, move) and (child := self._after(position, move)):
                branch.children.append(child)
                return True
            if first or game.claim.winner == game.claim.holder or move not in untried:
                break
            # The reader's win led back to a position on this line, so another is needed.
            untried.remove(move)
            move = self._winning_move(untried)
        return False

    def _answer(
        self, branch: Branch, position: Position, only: tuple[str, ...] | None = None
    ) -> bool:
        moves = only or self._game.moves(position)
        likeliest = [vertex_of(self._board, point) for point in self._reader.moves()]
        ordered = [move for move in dict.fromkeys([*likeliest, *moves]) if move in moves]
        if self._shortcuts and not only:
            branch.merged = tuple(self._shortcuts.merged(position, ordered))
        for move in ordered:
            if move not in branch.merged:
                if (child := self._after(position, move)) is None:
                    return False
                branch.children.append(child)
        return True
