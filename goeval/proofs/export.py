"""Builds the trees of a proof, asking the reader for the winner's move at each turn."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from goeval._core.board import PASS_POINT, colour_of, point_of, stone_of, vertex_of
from goeval._core.reading import LifeReader, Reader
from goeval._core.truth import UNKNOWN, YES
from goeval.errors import GoevalError, expect
from goeval.go.board import Board, check_board, letter, opponent, player_name, vertices
from goeval.go.budget import DEFAULT_TABLE_MB, SOME, Budget
from goeval.go.position import Position as CorePosition, as_group
from goeval.proofs import model
from goeval.proofs.model import Branch, Claim, Proof, Tree
from goeval.proofs.rules import Game, Position
from goeval.proofs.search import TooHardError
from goeval.proofs.sgf import write_proof
from goeval.proofs.shortcuts import Judge, Shortcuts
from goeval.reading.connection import Connection
from goeval.reading.fight import Fight
from goeval.reading.question import prove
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
    proof = _stated(board.copy(), solution)
    if not proof.grounds():
        raise GoevalError(f"a fight of this kind has no outcome {solution.outcome!r:.40}")
    proof = _by_zones(proof, solution, budget) if proof.zone else _by_region(proof, budget)
    sgf = write_proof(proof)
    if len(sgf) > MAX_GAME_BYTES:
        raise GoevalError(_TOO_LARGE)
    return sgf


def _by_zones(proof: Proof, solution: Solution, budget: Budget) -> Proof:
    board, mover = proof.board, proof.to_play
    fight = _fight(board, proof.stones, proof.against)
    position = fight.position
    if proof.connect:
        fight = Connection(position, *(point_of(board, end) for end in proof.connect))
    safe = [position.chain(stone_of(board, wall)) for wall in proof.walls]
    zone = {point_of(board, vertex) for vertex in proof.zone}
    living = zone.intersection(point_of(board, stone) for stone in solution.living)
    alive = next((c for c in fight.group if not living.isdisjoint(c.stones)), fight.named)
    found = []
    for claim, *_ in proof.grounds():
        wins = claim.winner == mover
        threats = claim.threats if wins else -claim.threats
        reader = prover(fight, colour_of(mover), colour_of(claim.winner), threats, safe, alive)
        index = reader.prove_zone(wins, *budget.limits(), [point_of(board, proof.move)])
        budget.spend(reader.nodes)
        if not index:
            raise _LimitError(_TOO_SLOW)
        found.append((claim, reader, index))
    zone = {p for _, reader, index in found for p in reader.zone(index)[0]}
    trees = [Tree(claim, _zone_tree(board, reader, index, zone)) for claim, reader, index in found]
    return replace(proof, zone=vertices(board, sorted(zone)), trees=trees)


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


def _by_region(proof: Proof, budget: Budget) -> Proof:
    judge, trees = Judge(proof.grid), list[Tree]()

    def tree_of(claim: Claim, only: tuple[str, ...] | None = None) -> Tree | None:
        """With no short cuts, if that is cheap. None if the claim is false."""
        first = (proof.move,) if proof.shows_the_move(claim) else only
        try:
            cheap = budget.part(SOME, _CHEAP_SEARCH)
            root = _Builder(proof, claim, cheap).build(first, _CHEAP_TREE)
        except _LimitError:
            root = _Builder(proof, claim, budget, judge).build(first, _LARGEST_TREE)
        return None if root is None else Tree(claim, root, only)

    def without_risk(attack: Claim) -> Iterator[Tree | None]:
        """Each attack fails, or starts a ko that the stated move has no need to risk."""
        threats = 0 if proof.ko == "good" and proof.outcome != "wins" else -model.ALL_THREATS
        defence = proof.fate(proof.to_play, threats, proof.to_play)
        risk, game = replace(defence, winner=opponent(proof.to_play)), Game(proof, attack)
        moves = game.moves(game.start)
        risky = tuple(filter(_Builder(proof, risk, budget, judge).loses, moves))
        safe = tuple(move for move in moves if move not in risky)
        yield from (tree_of(claim, only) for claim, only in ((attack, safe), (risk, risky)) if only)
        if not any(tree.claim == defence for tree in trees):
            yield tree_of(defence)

    for claims in proof.grounds():
        found = next(filter(None, map(tree_of, claims)), None)
        is_risky = found is None and proof.is_failed_attack(claims[0])
        for tree in without_risk(claims[0]) if is_risky else [found]:
            if tree is None:
                what = claims[0].describe(proof.to_play)
                raise GoevalError(f"reading again did not show that {what}")
            trees.append(tree)
    walls = {proof.grid.vertices(w)[0] for tree in trees for w in Game(proof, tree.claim).walls()}
    return replace(proof, walls=tuple(sorted(walls)), trees=trees)


def _stated(board: Board, solution: Solution) -> Proof:
    expect(solution, Solution, "expected a Solution from goeval.solve")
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
    return replace(
        Proof(board, **model.stated(solution)),
        banned=board.ko if is_banned else None,
        inside=letter(inside) if inside else None,
        region=() if solution.zone else solution.region,
        move="PASS" if solution.outcome == "loses" else solution.move,  # not a problem's best try
        version=model.VERSION if solution.zone else model.WITHOUT_ZONES,
    )


def _fight(board: Board, *sides: tuple[str, ...]) -> Fight:
    position = CorePosition(board)
    own, other = (as_group(position.chain(point_of(board, p)) for p in side) for side in sides)
    return Fight(position, own, other)


class _Builder:
    """Walks the reader and the rules through one tree together.

    With a `judge` it takes short cuts, but only those that the checker's own rules confirm.
    """

    def __init__(
        self, proof: Proof, claim: Claim, budget: Budget, judge: Judge | None = None
    ) -> None:
        self._board, self._budget, self._judge = proof.board, budget, judge
        self._game = game = Game(proof, claim)
        targets, stake, region = (
            [point_of(self._board, vertex) for vertex in points]
            for points in (*map(game.grid.vertices, (game.targets, game.stake)), proof.region)
        )
        self._reader = LifeReader(self._board, targets, stake, DEFAULT_TABLE_MB)
        self._reader.set_region(region, region, ())
        self._reader.set_pruning(judge is not None, False)
        attacks = proof.to_play != claim.defender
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
        root, wins = Branch(), start.mover == game.claim.winner
        if first == ("PASS",) and wins and start.mover != game.claim.defender:
            # The reader starts after the attacker's pass, so the root may come up again.
            self._reader.begin(False, game.claim.threats, 0, game.claim.goal == "survival")
            if child := self._grow(game.after(start, "PASS")):
                child.move = "PASS"
            return child and Branch(children=[child])
        if not wins and first is None and self._winning_move():
            return None
        return root if (self._find_move if wins else self._answer)(root, start, first) else None

    def loses(self, move: str) -> bool:
        self._reader.push(point_of(self._board, move))
        reply = self._winning_move()
        self._reader.pop()
        return reply is not None

    def _winning_move(self, moves: list[str] | None = None) -> str | None:
        points = None if moves is None else [point_of(self._board, move) for move in moves]
        found = prove(self._reader, self._budget, points)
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
        if self._judge and self._reader.judge().wins is not UNKNOWN:
            shortcuts = Shortcuts(self._game, position)
            for rule in model.NO_EYE_SPACE, model.COUNTED:
                with suppress(TooHardError):
                    if shortcuts.winner(rule, self._judge.counter) == self._game.claim.winner:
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
        if self._judge and not only:
            branch.merged = tuple(Shortcuts(self._game, position).merged(ordered))
        for move in ordered:
            if move not in branch.merged:
                if (child := self._after(position, move)) is None:
                    return False
                branch.children.append(child)
        return True
