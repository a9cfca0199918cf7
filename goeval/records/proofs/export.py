"""Builds the trees of a proof, asking the reader for the winner's move at each turn."""

from dataclasses import replace

from goeval._core.board import point_of, vertex_of
from goeval._core.reading import Reader
from goeval._core.truth import UNKNOWN, YES
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, opponent, parse_colour, player_name
from goeval.go.reading.arena import Arena
from goeval.go.reading.budget import DEFAULT_TABLE_MB, Budget
from goeval.go.reading.layout import Layout
from goeval.go.solve import Solution
from goeval.records.limits import MAX_GAME_BYTES
from goeval.records.proofs.model import (
    ALL_THREATS,
    COUNTING_RULES,
    Branch,
    Claim,
    Proof,
    Statement,
    Tree,
    grounds,
    is_failed_attack,
    shows_the_move,
)
from goeval.records.proofs.rules import Game, Position
from goeval.records.proofs.sgf import write_proof

DEFAULT_SECONDS = 10.0
_CHEAP_TREE, _CHEAP_SEARCH = 10_000, 300_000  # nodes worth spending to take nothing on trust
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
    budget = Budget(DEFAULT_SECONDS if time is None and nodes is None else time, nodes)
    statement = _statement(board.copy(), solution)
    trees: list[Tree] = []
    for claims in grounds(statement) or ():
        found = next(filter(None, (_prove(statement, c, budget) for c in claims)), None)
        if found is None and is_failed_attack(statement, claims[0]):
            trees += _without_risk(statement, claims[0], budget, trees)
        else:
            trees.append(found or _unproved(statement, claims[0]))
    walls = {wall for tree in trees for wall in Game(statement, tree.claim).walls()}
    sgf = write_proof(Proof(statement, tuple(sorted(walls)), trees))
    if len(sgf) > MAX_GAME_BYTES:
        raise GoevalError(_TOO_LARGE)
    return sgf


def _statement(board: Board, solution: Solution) -> Statement:
    if solution.certainty == "estimated":
        raise GoevalError("the result is an estimate, so there is no proof to write")
    own, other = ({board[p] for p in side} for side in (solution.stones, solution.against))
    is_open = not any(board[p] for p in solution.region)
    if len(own) != 1 or None in own | other or own & other or not is_open:
        raise GoevalError("the solution is not one of this board")
    is_banned = board.ko is not None and not board.is_legal(solution.to_play, board.ko)
    return Statement(
        board=board,
        to_play=solution.to_play,
        banned=board.ko if is_banned else None,
        stones=solution.stones,
        against=solution.against,
        inside=_inside(board, solution),
        region=solution.region,
        outcome=solution.outcome,
        ko=solution.ko,
        move=solution.move,
    )


def _inside(board: Board, solution: Solution) -> Colour | None:
    layout = Layout(board)
    own, other = (
        list(dict.fromkeys(layout.chain(point_of(board, stone)) for stone in side))
        for side in (solution.stones, solution.against)
    )
    inside = Arena(layout, own, other).inside
    return parse_colour("bw"[inside - 1]) if inside else None


def _unproved(statement: Statement, claim: Claim) -> Tree:
    raise GoevalError(f"reading again did not show that {claim.describe(statement.to_play)}")


def _prove(
    statement: Statement, claim: Claim, budget: Budget, only: tuple[str, ...] | None = None
) -> Tree | None:
    """With nothing on trust, if that is cheap. None if the claim is false."""
    first = (statement.move,) if shows_the_move(statement, claim) else only
    try:
        cheap = budget.part(0.3, _CHEAP_SEARCH)
        root = _Builder(statement, claim, cheap, shortcuts=False).build(first, _CHEAP_TREE)
    except _LimitError:
        root = _Builder(statement, claim, budget, shortcuts=True).build(first, _LARGEST_TREE)
    return None if root is None else Tree(claim, root, only)


def _without_risk(
    statement: Statement, attack: Claim, budget: Budget, proved: list[Tree]
) -> list[Tree]:
    """Shows that each attack fails, or starts a ko that the stated move has no need to risk."""
    mover = statement.to_play
    threats = 0 if statement.ko == "good" and statement.outcome != "wins" else -ALL_THREATS
    defence = statement.fate(mover, threats, mover)
    risk = replace(defence, winner=opponent(mover))
    moves = Game(statement, attack).moves()
    risky = _Builder(statement, risk, budget, shortcuts=True).losing(moves)
    safe = tuple(move for move in moves if move not in risky)
    parts: list[tuple[Claim, tuple[str, ...] | None]] = [
        (claim, only) for claim, only in ((attack, safe), (risk, risky)) if only
    ]
    if not any(tree.claim == defence for tree in proved):
        parts.append((defence, None))
    return [_prove(statement, c, budget, only) or _unproved(statement, attack) for c, only in parts]


class _Builder:
    """Walks the reader and the rules through one tree together."""

    def __init__(
        self, statement: Statement, claim: Claim, budget: Budget, *, shortcuts: bool
    ) -> None:
        self._board, self._budget, self._shortcuts = statement.board, budget, shortcuts
        self._game = game = Game(statement, claim)
        targets, stake, region = (
            [point_of(self._board, vertex) for vertex in points]
            for points in (*map(game.grid.vertices, (game.targets, game.stake)), statement.region)
        )
        self._reader = Reader(self._board, targets, stake, DEFAULT_TABLE_MB)
        self._reader.set_region(region, region, ())
        self._reader.set_pruning(shortcuts, False)
        attacks = statement.to_play != claim.defender
        threats = claim.threats if attacks else -claim.threats
        self._reader.begin(attacks, threats, 0, claim.goal == "survival")
        self._shown: dict[Position, tuple[int, Branch]] = {}  # with the threats that the winner had
        self._labels = self._room = 0

    def build(self, first: tuple[str, ...] | None, largest: int) -> Branch | None:
        self._room = largest
        game = self._game
        if end := game.end():
            return self._ending(*end)
        root = Branch()
        if game.position.mover == game.claim.winner:
            return root if self._find_move(root, first) else None
        if first is None and self._mover_wins()[0]:
            return None
        return root if self._answer(root, first) else None

    def losing(self, moves: list[str]) -> tuple[str, ...]:
        def loses(move: str) -> bool:
            self._reader.push(point_of(self._board, move))
            wins = self._mover_wins()[0]
            self._reader.pop()
            return wins

        return tuple(filter(loses, moves))

    def _mover_wins(self, moves: list[str] | None = None) -> tuple[bool, str]:
        points = None if moves is None else [point_of(self._board, move) for move in moves]
        before = self._reader.nodes
        finding = self._reader.prove(*self._budget.limits(), points)
        self._budget.spend(self._reader.nodes - before)
        if finding.wins is UNKNOWN or not finding.exact:
            raise _LimitError(_TOO_SLOW)
        return finding.wins is YES, vertex_of(self._board, finding.move) if finding.move else "PASS"

    def _ending(self, winner: str, how: str) -> Branch | None:
        claim = self._game.claim
        comment = f"{player_name(claim.winner)} {how}."
        return Branch(comment=comment) if winner == claim.winner else None

    def _known(self) -> Branch | None:
        threats, branch = self._shown.get(self._game.position, (0, None))
        return branch if threats <= self._game.threats else None

    def _after(self, move: str) -> Branch | None:
        game = self._game
        self._room -= 1
        self._budget.spend(1)
        if self._room < 0 or len(game.line) > _DEEPEST:
            raise _LimitError(_TOO_LARGE)
        if self._budget.is_spent:
            raise _LimitError(_TOO_SLOW)
        retakes = move == game.position.banned
        game.play(move)
        self._reader.push(point_of(self._board, move))
        branch = self._grow()
        self._reader.pop()
        game.undo()
        if branch is not None:
            branch.move = move
            if retakes:
                branch.comment = f"After a ko threat and its answer. {branch.comment}".strip()
        return branch

    def _grow(self) -> Branch | None:
        game = self._game
        if same := self._known():
            if same.label is None:
                self._labels = same.label = self._labels + 1
            return Branch(reference=same.label)
        if end := game.end():
            return self._ending(*end)
        is_winners_turn = game.position.mover == game.claim.winner
        judged = self._reader.judge() if self._shortcuts else None
        if judged and judged.reason in COUNTING_RULES and judged.exact:
            return (
                Branch(counted=judged.reason) if (judged.wins is YES) == is_winners_turn else None
            )
        branch = Branch()
        # A side that wins by lasting may come back to a position that is still being shown.
        if game.claim.winner == game.claim.holder:
            self._shown[game.position] = game.threats, branch
        if not (self._find_move(branch) if is_winners_turn else self._answer(branch)):
            return None
        self._shown[game.position] = game.threats, branch
        return branch

    def _find_move(self, branch: Branch, first: tuple[str, ...] | None = None) -> bool:
        game = self._game
        untried = game.moves()
        move = first[0] if first else next(filter(self._settles, untried), None)
        choice = None
        while True:
            if move is None:
                wins, move = self._mover_wins(choice)
                if not wins:
                    return False
            if not game.refusal(move) and (child := self._after(move)):
                branch.children.append(child)
                return True
            if first or game.claim.winner == game.claim.holder or move not in untried:
                return False
            # The reader's win led back to a position on this line, so another is needed.
            untried.remove(move)
            move, choice = None, untried

    def _settles(self, move: str) -> bool:
        """Does this move lead to what is shown already? That keeps the tree small."""
        self._game.play(move)
        known = self._known()
        self._game.undo()
        return known is not None

    def _answer(self, branch: Branch, only: tuple[str, ...] | None = None) -> bool:
        moves = list(only or self._game.moves())
        tried = [vertex_of(self._board, point) for point in self._reader.moves()]
        if self._shortcuts and not only:
            merged = self._game.liberties().difference(tried)
            branch.merged = tuple(move for move in moves if move in merged)
        for move in dict.fromkeys(tried + moves):  # likeliest first
            if move in moves and move not in branch.merged:
                if (child := self._after(move)) is None:
                    return False
                branch.children.append(child)
        return True
