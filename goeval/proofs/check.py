"""Checks a proof by replaying it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from goeval.go.board import Colour, opponent, player_name
from goeval.pickles import stored
from goeval.proofs.grid import points_of
from goeval.proofs.inside import is_enclosed, mopping_up
from goeval.proofs.model import (
    MERGED,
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
from goeval.proofs.sgf import read_proof
from goeval.proofs.shortcuts import Judge
from goeval.proofs.zones import View, ZoneGame
from goeval.records.loading import Source, load_game
from goeval.records.messages import naming_errors

_BENT_FOUR, _INSIDE = "bent four", "inside"


@stored
@dataclass(frozen=True, slots=True)
class TrustedNode:
    """The position after `line` in the tree of `claims[claim]`, and the rule that it leans on."""

    claim: int
    line: tuple[str, ...]
    rule: str


@stored
@dataclass(frozen=True, slots=True)
class Verification:
    """Whether a proof `holds`, given its `walls`, `region` and `trusted` nodes; else its `fault`.

    The `certainty` is "on-trust" if any node could be neither confirmed nor refuted.

    The fields from `to_play` to `region`, `zone` and `connect` are what the file states, as in a
    Solution. `banned` is a ko that `to_play` may not retake at once. `inside` is a side of a race
    that lies within the other's eye space, and so has lost only when the other has two eyes.
    """

    holds: bool
    fault: str | None
    certainty: Literal["proved", "proved-given-walls", "on-trust"] | None
    trusted: tuple[TrustedNode, ...]
    to_play: Colour
    banned: str | None
    stones: tuple[str, ...]
    against: tuple[str, ...]
    inside: Colour | None
    outcome: str
    ko: str | None
    move: str
    walls: tuple[str, ...]
    region: tuple[str, ...]
    claims: tuple[str, ...]
    nodes: int
    zone: tuple[str, ...] = ()
    connect: tuple[str, ...] = ()


class _FaultError(Exception):
    pass


def verify(source: Source) -> Verification:
    """Checks a proof by the rules alone. It is given as a path, as bytes or as a binary file.

    A false proof is returned with its fault. A file that is no proof raises GoevalError.
    """
    record = load_game(source, 1, 1, advice="a proof is one game")
    with naming_errors(record._name):
        proof = read_proof(record)
    statement = proof.statement
    walks: list[_Walk] = []
    judge = Judge(statement)
    fault = None
    certainty: Literal["proved", "proved-given-walls", "on-trust"] | None = None
    try:
        is_assumed = _check_setting(proof)
        for number, tree in enumerate(proof.trees):
            if statement.zone:
                walks.append(_ZoneWalk(number, tree, ZoneGame.of(proof, tree.claim)))
            else:
                walks.append(_RegionWalk(statement, number, tree, judge))
            walks[-1].check()
        _check_outcome(proof)
        if any(walk.trusted for walk in walks):
            certainty = "on-trust"
        else:
            certainty = "proved-given-walls" if is_assumed else "proved"
    except _FaultError as error:
        fault = str(error)
    return Verification(
        holds=fault is None,
        fault=fault,
        certainty=certainty,
        trusted=tuple(node for walk in walks for node in walk.trusted),
        to_play=statement.to_play,
        banned=statement.banned,
        stones=statement.stones,
        against=statement.against,
        inside=statement.inside,
        outcome=statement.outcome,
        ko=statement.ko,
        move=statement.move,
        walls=proof.walls,
        region=statement.region,
        claims=tuple(tree.claim.describe(statement.to_play) for tree in proof.trees),
        nodes=sum(walk.nodes for walk in walks),
        zone=statement.zone,
        connect=statement.connect,
    )


def _check_setting(proof: Proof) -> bool:
    """Says whether anything is assumed."""
    statement = proof.statement
    if statement.inside and not is_enclosed(statement):
        name = player_name(statement.inside)
        raise _FaultError(f"{name} is said to be inside, but is not a few stones in an eye space")
    is_assumed = False
    for claim in dict.fromkeys(tree.claim for tree in proof.trees):
        game = Game.of(statement, claim)
        if statement.banned and not game.takes_ko(game.start, statement.banned):
            raise _FaultError(f"{statement.banned} is said to be banned, but takes no ko")
        if statement.zone:
            is_assumed |= ZoneGame.of(proof, claim).is_assumed
            continue
        for wall in game.walls():
            if not wall & game.grid.mask(proof.walls):
                stone = game.grid.vertices(wall)[0]
                raise _FaultError(f"the region makes {stone} safe, which is not among the walls")
        is_assumed |= bool(game.walls()) or game.is_confined()
    return is_assumed


def _check_outcome(proof: Proof) -> None:
    statement = proof.statement
    needed = grounds(statement)
    if needed is None:
        ko = " with a ko" if statement.ko else ""
        raise _FaultError(f"a fight of this kind has no outcome {statement.outcome}{ko}")
    for claims in needed:
        if not any(_is_shown(proof, claim) for claim in claims):
            what = ", or that ".join(claim.describe(statement.to_play) for claim in claims)
            move = f", after {statement.move}" if shows_the_move(statement, claims[0]) else ""
            raise _FaultError(f"the outcome needs a tree to show that {what}{move}")
    if statement.move != "PASS" and not any(shows_the_move(statement, c[0]) for c in needed):
        raise _FaultError(f"the move is {statement.move}, but this outcome has none but a pass")


def _is_shown(proof: Proof, claim: Claim) -> bool:
    statement, mover = proof.statement, proof.statement.to_play
    trees = [tree for tree in proof.trees if tree.claim.implies(claim, mover)]
    game = Game.of(statement, claim)
    if claim.winner == mover and shows_the_move(statement, claim):
        if not trees or (statement.move == "PASS" and not statement.zone and game.end(game.start)):
            return bool(trees)
        return any(child.move == statement.move for t in trees for child in t.root.children)
    if any(tree.only is None for tree in trees):
        return True
    if not is_failed_attack(statement, claim):
        return False
    # An attack does not count if it gives up a defence that the stated move keeps.
    for threats in {tree.claim.threats for tree in proof.trees}:
        if _is_shown(proof, statement.fate(mover, threats, mover)):
            risk = statement.fate(mover, threats, opponent(mover))
            trees += [tree for tree in proof.trees if tree.claim.implies(risk, mover)]
    answered = {move for tree in trees for move in tree.only or ()}
    return bool(trees) and answered.issuperset(game.moves(game.start))


class _Walk(ABC):
    """Checks one tree."""

    def __init__(self, number: int, tree: Tree) -> None:
        self._number, self._tree = number, tree
        self._line: list[str] = []
        self.trusted: list[TrustedNode] = []
        self.nodes = 0

    @abstractmethod
    def check(self) -> None: ...

    def _fault(self, cause: str, line: list[str] | None = None) -> _FaultError:
        moves = " ".join(self._line if line is None else line)
        where = f"after {moves}" if moves else "at the start"
        return _FaultError(f"claim {self._number + 1}, {where}: {cause}")


class _ZoneWalk(_Walk):
    def __init__(self, number: int, tree: Tree, game: ZoneGame) -> None:
        super().__init__(number, tree)
        self._game = game
        self._shown: dict[int | None, View] = {}  # by label, once its tree has been checked

    def check(self) -> None:
        if self._tree.only is not None:
            raise self._fault("a tree with zones must answer all first moves")
        self._visit(self._tree.root, self._game.start)

    def _visit(self, branch: Branch, view: View) -> View:
        """Returns the part of the view for which the branch holds."""
        game, name = self._game, player_name(self._game.claim.winner)
        self.nodes += 1
        if branch.reference is not None:
            same = self._shown.get(branch.reference)
            if same is None or view.within(same.zone) != same:
                raise self._fault(f"the zone is not that of an earlier position {branch.reference}")
            return same
        view = view.within(~game.grid.mask(branch.left_out))
        if game.may_have_lost(view) or not (branch.children or game.is_won(view)):
            raise self._fault(f"the zone does not show that {name} wins")
        shown = {child.move: self._after(child, view) for child in branch.children}
        if shown and not view.winner_moves:
            for point in (0, *points_of(view.empty & ~game.grid.mask(shown.keys() - {"PASS"}))):
                after = game.after(view, point)
                if after and not any(after.within(one.zone) == one for one in shown.values()):
                    move = game.grid.vertices(point)[0] if point else "PASS"
                    raise self._fault(f"a missing branch: {name} has no answer to {move}")
        self._shown[branch.label] = view
        return view

    def _after(self, child: Branch, view: View) -> View:
        after = self._game.after(view, self._game.grid.bit.get(child.move, 0))
        if after is None:
            raise self._fault(f"an illegal move, for all that the zone shows: {child.move}")
        self._line.append(child.move)
        shown = self._visit(child, after)
        self._line.pop()
        return shown


class _RegionWalk(_Walk):
    def __init__(self, statement: Statement, number: int, tree: Tree, judge: Judge) -> None:
        super().__init__(number, tree)
        self._statement, self._judge = statement, judge
        self._game = Game.of(statement, tree.claim)
        self._labels: dict[int, tuple[Branch, Position]] = {}
        self._references: list[tuple[Branch, Position, list[str]]] = []
        self._rests_on: dict[Branch, list[Branch]] = {}

    def _trust(self, rule: str) -> None:
        self.trusted.append(TrustedNode(self._number, tuple(self._line), rule))

    def check(self) -> None:
        game, root, only = self._game, self._tree.root, self._tree.only
        if only is not None and (
            game.start.mover == game.claim.winner or root.label is not None or root.merged
        ):
            raise self._fault("a tree for some first moves must refute each, and have no label")
        self._visit(root, game.start, only)
        for branch, position, line in self._references:
            if branch.reference not in self._labels:
                raise self._fault(f"there is no position {branch.reference} to refer to", line)
            same, there = self._labels[branch.reference]
            if (
                there.without_threats() != position.without_threats()
                or there.threats > position.threats
            ):
                raise self._fault(f"this is not position {branch.reference}", line)
            if same.reference is not None:
                raise self._fault("a circular reference, or one to another reference", line)
            self._rests_on[branch] = [same]
        # Going round for ever is a win for one side only.
        if game.claim.winner != game.claim.holder:
            try:
                TopologicalSorter(self._rests_on).prepare()
            except CycleError as error:
                circle = set(error.args[1])
                line = next(line for branch, _, line in self._references if branch in circle)
                name = player_name(game.claim.winner)
                raise self._fault(f"a circular reference: {name} gets nowhere", line) from None

    def _visit(
        self, branch: Branch, position: Position, only: tuple[str, ...] | None = None
    ) -> None:
        game = self._game
        self.nodes += 1
        if branch.label is not None:
            if branch.label in self._labels:
                raise self._fault(f"the label {branch.label} is used twice")
            self._labels[branch.label] = branch, position
        end = game.end(position)
        if end and end[0] != game.claim.winner:
            raise self._fault(f"a losing branch: {player_name(end[0])} {end[1]}")
        if not self._line and branch.children and position.mover == game.claim.winner:
            end = None  # a side that has won already may still have a move to show
        if (end or branch.reference is not None or branch.counted) and branch.children:
            raise self._fault("moves follow the end of the line")
        if end:
            self._check_inside(position)
        elif branch.reference is not None:
            self._references.append((branch, position, self._line[:]))
        elif branch.counted:
            self._check_count(position, branch.counted)
        else:
            self._check_moves(branch, position, only)
            self._rests_on[branch] = branch.children
            for child in branch.children:
                after = game.after(position, child.move)
                self._line.append(child.move)
                is_cancelled = after.threats > position.threats and child.move != position.banned
                if is_cancelled and game.version == 1:
                    self._trust(_BENT_FOUR)
                self._visit(child, after)
                self._line.pop()

    def _check_moves(
        self, branch: Branch, position: Position, only: tuple[str, ...] | None
    ) -> None:
        game, name = self._game, player_name(position.mover)
        played = [child.move for child in branch.children]
        for move in played:
            # Whether a retake is risky is a fair question even with no threat to spare.
            is_granted = only is not None and move == position.banned
            if not is_granted and (refusal := game.refusal(position, move)):
                raise self._fault(f"an illegal move: {move} {refusal}")
        if position.mover == game.claim.winner:
            if not played:
                raise self._fault(f"a missing branch: {name} has not won yet, and has no move")
            return
        left_out = [move for move in only or game.moves(position) if move not in played]
        for move in left_out:
            if move not in branch.merged:
                raise self._fault(f"a missing branch: {name} {move} has no answer")
        if branch.merged:
            self._check_merged(position, played, branch.merged)

    def _check_merged(self, position: Position, played: list[str], merged: Sequence[str]) -> None:
        game, judge, name = self._game, self._judge, player_name(position.mover)
        moves = [*played, *merged]
        doubtful = sorted(set(merged).difference(judge.shortcuts(game).merged(position, moves)))
        if not doubtful:
            return
        plausible = judge.shortcuts(game, lenient=True).merged(position, moves)
        winners = []
        for move in doubtful:
            if move not in plausible or game.refusal(position, move):
                raise self._fault(f"{name} {move} is merged, but is like no move that is shown")
            winners.append(judge.read_out(game, game.after(position, move)))
            if winners[-1] == position.mover:
                raise self._fault(f"{name} {move} is merged, but wins")
        if None in winners:
            self._trust(MERGED)

    def _check_count(self, position: Position, rule: str) -> None:
        game, judge = self._game, self._judge
        try:
            winner = judge.shortcuts(game).winner(position, rule)
            if winner is None:
                if judge.shortcuts(game, lenient=True).winner(position, rule) != game.claim.winner:
                    raise self._fault(f'the line ends with "{rule}", which does not apply here')
                winner = judge.read_out(game, position)
        except TooHardError:
            winner = None
        if winner is None:
            self._trust(rule)
        elif winner != game.claim.winner:
            raise self._fault(f'the line ends with "{rule}", but {player_name(winner)} wins')

    def _check_inside(self, position: Position) -> None:
        claim, inside = self._game.claim, self._statement.inside
        if claim.goal != "eyes" or claim.attacker != inside or claim.winner == inside:
            return
        winner = self._judge.read_out(mopping_up(self._statement, self._game, position), position)
        if winner == inside:
            raise self._fault(f"{player_name(inside)} is said to be inside, but survives too")
        if winner is None:
            self._trust(_INSIDE)
