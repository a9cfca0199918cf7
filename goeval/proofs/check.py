"""Checks a proof by replaying it."""

from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from goeval.go.board import opponent, player_name
from goeval.pickles import stored
from goeval.proofs.grid import points_of
from goeval.proofs.model import Branch, Claim, Proof, Statement, Tree, stated
from goeval.proofs.rules import Game, Position
from goeval.proofs.search import TooHardError
from goeval.proofs.sgf import read_proof
from goeval.proofs.shortcuts import Judge, Shortcuts
from goeval.proofs.zones import View, ZoneGame
from goeval.records.loading import Source, load_game
from goeval.records.messages import naming_errors

_MOST_INSIDE, _LARGEST_SPACE = 6, 20  # stones, and the points around them
_THREATS = "ko threats"  # the rule that a win against four holds against more
_Line = tuple[str, ...]


@stored
@dataclass(frozen=True, slots=True)
class TrustedNode:
    """The position after `line` in the tree of `claims[claim]`, and the rule that it leans on."""

    claim: int
    line: tuple[str, ...]
    rule: str


@stored
@dataclass(frozen=True, slots=True)
class Verification(Statement):
    """Whether a proof `holds`, given its `walls`, `region` and `trusted` nodes; else its `fault`.

    The `certainty` is "on-trust" if any node could be neither confirmed nor refuted.
    """

    holds: bool
    fault: str | None
    certainty: Literal["proved", "proved-given-walls", "on-trust"] | None
    trusted: tuple[TrustedNode, ...]
    claims: tuple[str, ...]
    nodes: int


class _FaultError(Exception):
    pass


@dataclass
class _Progress:
    claim: int = 0
    nodes: int = 0
    trusted: list[TrustedNode] = field(default_factory=list)

    def fault(self, line: _Line, cause: str) -> _FaultError:
        where = f"after {' '.join(line)}" if line else "at the start"
        return _FaultError(f"claim {self.claim + 1}, {where}: {cause}")

    def trust(self, line: _Line, rule: str) -> None:
        self.trusted.append(TrustedNode(self.claim, line, rule))


def verify(source: Source) -> Verification:
    """Checks a proof by the rules alone. It is given as a path, as bytes or as a binary file.

    A false proof is returned with its fault. A file that is no proof raises GoevalError.
    """
    record = load_game(source, 1, 1, advice="a proof is one game")
    with naming_errors(record._name):
        proof = read_proof(record)
    progress, judge, fault = _Progress(), Judge(proof.grid), None
    certainty: Literal["proved", "proved-given-walls", "on-trust"] | None
    try:
        certainty = "proved-given-walls" if _check_setting(proof) else "proved"
        for number, tree in enumerate(proof.trees):
            progress.claim = number
            if proof.zone:
                _check_zones(ZoneGame(proof, tree.claim), tree, progress)
            else:
                _RegionWalk(proof, tree.claim, judge, progress).check(tree)
        _check_outcome(proof)
        certainty = "on-trust" if progress.trusted else certainty
    except _FaultError as error:
        certainty, fault = None, str(error)
    return Verification(
        holds=fault is None,
        fault=fault,
        certainty=certainty,
        trusted=tuple(progress.trusted),
        claims=tuple(tree.claim.describe(proof.to_play) for tree in proof.trees),
        nodes=progress.nodes,
        **stated(proof),
    )


def _check_setting(proof: Proof) -> bool:
    """Says whether anything is assumed."""
    grid, is_assumed = proof.grid, False
    if proof.inside:
        stones, name = proof.side(proof.inside), player_name(proof.inside)
        space = grid.flood(stones, ~grid.stones[opponent(proof.inside)])
        if stones.bit_count() > _MOST_INSIDE or space.bit_count() > _LARGEST_SPACE:
            raise _FaultError(
                f"{name} is said to be inside, but is not a few stones in an eye space"
            )
    for claim in dict.fromkeys(tree.claim for tree in proof.trees):
        game, ko = Game(proof, claim), proof.banned
        if ko and not (grid.bit.get(ko, 0) & grid.empty and game.after(game.start, ko).banned):
            raise _FaultError(f"{ko} is said to be banned, but takes no ko")
        if proof.zone:
            is_assumed |= bool(ZoneGame(proof, claim).walls & ~grid.pass_alive)
            continue
        for wall in game.walls():
            if not wall & grid.mask(proof.walls):
                stone = grid.vertices(wall)[0]
                raise _FaultError(f"the region makes {stone} safe, which is not among the walls")
        is_assumed |= bool(game.walls()) or game.is_confined()
    return is_assumed


def _check_outcome(proof: Proof) -> None:
    if not (needed := proof.grounds()):
        ko = " with a ko" if proof.ko else ""
        raise _FaultError(f"a fight of this kind has no outcome {proof.outcome}{ko}")
    for claims in needed:
        if not any(_is_shown(proof, claim) for claim in claims):
            what = ", or that ".join(claim.describe(proof.to_play) for claim in claims)
            move = f", after {proof.move}" if proof.shows_the_move(claims[0]) else ""
            raise _FaultError(f"the outcome needs a tree to show that {what}{move}")
    if proof.move != "PASS" and not any(proof.shows_the_move(claims[0]) for claims in needed):
        raise _FaultError(f"the move is {proof.move}, but this outcome has none but a pass")


def _is_shown(proof: Proof, claim: Claim) -> bool:
    game, mover = Game(proof, claim), proof.to_play
    trees = [tree for tree in proof.trees if tree.claim.implies(claim, mover)]
    if proof.shows_the_move(claim):
        if not trees or (proof.move == "PASS" and not proof.zone and game.end(game.start)):
            return bool(trees)
        return any(child.move == proof.move for t in trees for child in t.root.children)
    if any(tree.only is None for tree in trees):
        return True
    if not proof.is_failed_attack(claim):
        return False
    # An attack does not count if it gives up a defence that the stated move keeps.
    for threats in {tree.claim.threats for tree in proof.trees}:
        if _is_shown(proof, proof.fate(mover, threats, mover)):
            risk = proof.fate(mover, threats, opponent(mover))
            trees += [tree for tree in proof.trees if tree.claim.implies(risk, mover)]
    answered = {move for tree in trees for move in tree.only or ()}
    return bool(trees) and answered.issuperset(game.moves(game.start))


def _check_zones(game: ZoneGame, tree: Tree, progress: _Progress) -> None:
    grid, name, fault = game.grid, player_name(game.claim.winner), progress.fault
    labels: dict[int | None, View] = {}  # of the branches that have been checked

    def visit(branch: Branch, view: View | None, line: _Line) -> View:
        """Returns the part of the view for which the branch holds."""
        if view is None:
            raise fault(line[:-1], f"an illegal move, for all that the zone shows: {branch.move}")
        progress.nodes += 1
        if branch.reference is not None:
            same = labels.get(branch.reference)
            if same is None or view.within(same.zone) != same:
                raise fault(line, f"the zone is not that of an earlier position {branch.reference}")
            return same
        view = view.within(~grid.mask(branch.left_out))
        if game.may_have_lost(view) or not (branch.children or game.is_won(view)):
            raise fault(line, f"the zone does not show that {name} wins")
        shown = {
            c.move: visit(c, game.after(view, grid.bit.get(c.move, 0)), (*line, c.move))
            for c in branch.children
        }
        if shown and not view.winner_moves:
            for point in (0, *points_of(view.empty & ~grid.mask(shown.keys() - {"PASS"}))):
                after = game.after(view, point)
                if after and not any(after.within(one.zone) == one for one in shown.values()):
                    move = grid.vertices(point)[0] if point else "PASS"
                    raise fault(line, f"a missing branch: {name} has no answer to {move}")
        labels[branch.label] = view
        return view

    if tree.only is not None:
        raise fault((), "a tree with zones must answer all first moves")
    visit(tree.root, game.start, ())


class _RegionWalk:
    def __init__(self, proof: Proof, claim: Claim, judge: Judge, progress: _Progress) -> None:
        self._proof, self._game, self._judge = proof, Game(proof, claim), judge
        self._progress, self._fault, self._trust = progress, progress.fault, progress.trust
        self._labels: dict[int, tuple[Branch, Position]] = {}
        self._references: list[tuple[Branch, Position, _Line]] = []
        self._rests_on: dict[Branch, list[Branch]] = {}
        # In an outright claim: where the loser may have more threats than the tree counts.
        self._uncounted: dict[Branch, tuple[Position, _Line]] = {}

    def check(self, tree: Tree) -> None:
        claim, root, only = tree
        if only and (self._proof.to_play == claim.winner or root.label is not None or root.merged):
            raise self._fault((), "a tree for some first moves must refute each, and have no label")
        if self._game.is_outright:
            self._uncounted[root] = self._game.start, ()
        self._visit(root, self._game.start, (), only or ())
        for branch, position, line in self._references:
            if branch.reference not in self._labels:
                raise self._fault(line, f"there is no position {branch.reference} to refer to")
            same, there = self._labels[branch.reference]
            if there != position._replace(threats=min(there.threats, position.threats)):
                raise self._fault(line, f"this is not position {branch.reference}")
            if same.reference is not None:
                raise self._fault(line, "a circular reference, or one to another reference")
            self._rests_on[branch] = [same]
            if branch in self._uncounted and same not in self._uncounted:
                self._trust(line, _THREATS)
        # Going round for ever is a win for one side only.
        if claim.winner != claim.holder:
            try:
                TopologicalSorter(self._rests_on).prepare()
            except CycleError as error:
                circle, name = set(error.args[1]), player_name(claim.winner)
                line = next(line for branch, _, line in self._references if branch in circle)
                raise self._fault(line, f"a circular reference: {name} gets nowhere") from None
        self._check_more_threats(root if only else None)

    def _check_more_threats(self, incomplete: Branch | None) -> None:
        """Wherever the loser has run out, one more retake must lead back into the tree.

        Then each position that holds against so many threats holds against one more.
        """
        game, winner = self._game, self._game.claim.winner
        shown = {
            at._replace(threats=0) for b, (at, _) in self._uncounted.items() if b != incomplete
        }
        for branch, (at, line) in self._uncounted.items():
            if branch.children and at.banned and game.has_run_out(at):
                after = game.after(at, at.banned)._replace(threats=0)
                if after not in shown and (game.end(after) or [None])[0] != winner:
                    self._trust(line, _THREATS)

    def _visit(self, branch: Branch, position: Position, line: _Line, only: _Line = ()) -> None:
        game = self._game
        self._progress.nodes += 1
        if branch.label is not None:
            if branch.label in self._labels:
                raise self._fault(line, f"the label {branch.label} is used twice")
            self._labels[branch.label] = branch, position
        end = game.end(position)
        if end and end[0] != game.claim.winner:
            raise self._fault(line, f"a losing branch: {player_name(end[0])} {end[1]}")
        if not line and branch.children and position.mover == game.claim.winner:
            end = None  # a side that has won already may still have a move to show
        if (end or branch.reference is not None or branch.counted) and branch.children:
            raise self._fault(line, "moves follow the end of the line")
        if end:
            self._check_inside(position, line)
        elif branch.reference is not None:
            self._references.append((branch, position, line))
        elif branch.counted:
            self._check_count(position, line, branch.counted)
        else:
            self._check_moves(branch, position, line, only)
            self._rests_on[branch] = branch.children
            for child in branch.children:
                after = game.after(position, child.move)
                is_cancelled = after.threats > position.threats and child.move != position.banned
                if is_cancelled and game.version == 1:
                    self._trust((*line, child.move), "bent four")
                if branch in self._uncounted and not is_cancelled:
                    self._uncounted[child] = after, (*line, child.move)
                self._visit(child, after, (*line, child.move))

    def _check_moves(self, branch: Branch, position: Position, line: _Line, only: _Line) -> None:
        game, name, fault = self._game, player_name(position.mover), self._fault
        played = [child.move for child in branch.children]
        for move in played:
            # Whether a retake is risky is a fair question even with no threat to spare.
            is_granted = only and move == position.banned
            if not is_granted and (refusal := game.refusal(position, move)):
                raise fault(line, f"an illegal move: {move} {refusal}")
        if position.mover == game.claim.winner:
            if not played:
                raise fault(line, f"a missing branch: {name} has not won yet, and has no move")
            return
        moves = [*played, *branch.merged]
        for move in only or game.moves(position):
            if move not in moves:
                raise fault(line, f"a missing branch: {name} {move} has no answer")
        winners = []
        alike = Shortcuts(game, position).merged(moves) if branch.merged else ()
        for move in sorted(set(branch.merged).difference(alike)):
            plausible = Shortcuts(game, position, lenient=True).merged(moves)
            if move not in plausible or game.refusal(position, move):
                raise fault(line, f"{name} {move} is merged, but is like no move that is shown")
            winners.append(self._judge.read_out(game, game.after(position, move)))
            if winners[-1] == position.mover:
                raise fault(line, f"{name} {move} is merged, but wins")
        if None in winners:
            self._trust(line, "merged liberties")

    def _check_count(self, position: Position, line: _Line, rule: str) -> None:
        game, judge, ending = self._game, self._judge, f'the line ends with "{rule}"'
        try:
            winner = Shortcuts(game, position).winner(rule, judge.counter)
            if winner is None:
                likely = Shortcuts(game, position, lenient=True).winner(rule, judge.counter)
                if likely != game.claim.winner:
                    raise self._fault(line, f"{ending}, which does not apply here")
                winner = judge.read_out(game, position)
        except TooHardError:
            winner = None
        if winner is None:
            self._trust(line, rule)
        elif winner != game.claim.winner:
            raise self._fault(line, f"{ending}, but {player_name(winner)} wins")

    def _check_inside(self, position: Position, line: _Line) -> None:
        """The life of the group around them settles a race only if they cannot live too."""
        game, grid, claim = self._game, self._game.grid, self._game.claim
        outer, inner = claim.defender, claim.attacker
        if claim.goal != "eyes" or inner != self._proof.inside or claim.winner == inner:
            return
        walls, empty = sum(game.walls()), game.empty(position)
        outer_walls, inner_walls = (grid.flood(walls, position.stones(c)) for c in (outer, inner))
        living = grid.living(position.stones(outer), empty, outer_walls)
        attack = Game(self._proof, Claim(inner, "survival", 0, outer))
        attack.is_outright = game.is_outright
        attack.closed = empty & ~grid.flood(attack.targets, ~living & ~inner_walls)  # out of reach
        winner = self._judge.read_out(attack, position)
        if winner == inner:
            raise self._fault(line, f"{player_name(inner)} is said to be inside, but survives too")
        if winner is None:
            self._trust(line, "inside")
