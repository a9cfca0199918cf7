"""Checks a proof by replaying it. Nothing here searches."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from goeval.go.board import Colour, opponent, player_name
from goeval.records.loading import Source, load_game
from goeval.records.messages import naming_errors
from goeval.records.proofs.model import (
    MERGED,
    Branch,
    Claim,
    Proof,
    Tree,
    grounds,
    is_failed_attack,
    shows_the_move,
)
from goeval.records.proofs.rules import Game, Position
from goeval.records.proofs.sgf import read_proof


@dataclass(frozen=True, slots=True)
class TrustedNode:
    """The position after `line` in the tree of `claims[claim]`, and the rule that it leans on."""

    claim: int
    line: tuple[str, ...]
    rule: str


@dataclass(frozen=True, slots=True)
class Verification:
    """Whether a proof `holds`, given its `walls`, `region` and `trusted` nodes; else its `fault`.

    The fields from `to_play` to `region` are what the file states, as in a Solution. `banned` is a
    ko that `to_play` may not retake at once. `inside` is a side of a race that lies within the
    other's eye space, and so has lost only when the other has two eyes.
    """

    holds: bool
    fault: str | None
    certainty: Literal["proved", "proved-given-walls"] | None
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
    fault = None
    try:
        is_assumed = _check_setting(proof)
        for number, tree in enumerate(proof.trees):
            walks.append(_Walk(Game(statement, tree.claim), tree, number))
            walks[-1].check()
        _check_outcome(proof)
    except _FaultError as error:
        fault = str(error)
    return Verification(
        holds=fault is None,
        fault=fault,
        certainty=None if fault else "proved-given-walls" if is_assumed else "proved",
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
    )


def _check_setting(proof: Proof) -> bool:
    """Says whether anything is assumed."""
    statement, board = proof.statement, proof.statement.board
    is_assumed = False
    for claim in dict.fromkeys(tree.claim for tree in proof.trees):
        game = Game(statement, claim)
        if statement.banned and not game.is_ko(statement.banned):
            raise _FaultError(f"{statement.banned} is said to be banned, but takes no ko")
        for wall in game.walls():
            if not set(board.string(wall).stones) & set(proof.walls):
                raise _FaultError(f"the region makes {wall} safe, which is not among the walls")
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
    if claim.winner == mover and shows_the_move(statement, claim):
        if not trees or (statement.move == "PASS" and Game(statement, claim).end()):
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
    return bool(trees) and answered.issuperset(Game(statement, claim).moves())


class _Walk:
    """Checks one tree."""

    def __init__(self, game: Game, tree: Tree, number: int) -> None:
        self._game, self._tree, self._number = game, tree, number
        self._labels: dict[int, tuple[Branch, Position, int]] = {}
        self._references: list[tuple[Branch, Position, int, tuple[str, ...]]] = []
        self._rests_on: dict[Branch, list[Branch]] = {}
        self.trusted: list[TrustedNode] = []
        self.nodes = 0

    def _fault(self, cause: str, line: tuple[str, ...] | None = None) -> _FaultError:
        moves = " ".join(self._game.line if line is None else line)
        where = f"after {moves}" if moves else "at the start"
        return _FaultError(f"claim {self._number + 1}, {where}: {cause}")

    def check(self) -> None:
        game, only = self._game, self._tree.only
        if only is not None and (
            game.position.mover == game.claim.winner or self._tree.root.label is not None
        ):
            raise self._fault("a tree for some first moves must refute them, and have no label")
        self._visit(self._tree.root, only)
        for branch, position, threats, line in self._references:
            if branch.reference not in self._labels:
                raise self._fault(f"there is no position {branch.reference} to refer to", line)
            same, there, needed = self._labels[branch.reference]
            if there != position or needed > threats:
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
                line = next(line for branch, *_, line in self._references if branch in circle)
                name = player_name(game.claim.winner)
                raise self._fault(f"a circular reference: {name} gets nowhere", line) from None

    def _visit(self, branch: Branch, only: tuple[str, ...] | None = None) -> None:
        game = self._game
        self.nodes += 1
        if branch.label is not None:
            if branch.label in self._labels:
                raise self._fault(f"the label {branch.label} is used twice")
            self._labels[branch.label] = branch, game.position, game.threats
        end = game.end()
        if end and end[0] != game.claim.winner:
            raise self._fault(f"a losing branch: {player_name(end[0])} {end[1]}")
        if (end or branch.reference is not None or branch.counted) and branch.children:
            raise self._fault("moves follow the end of the line")
        if end:
            return
        if branch.reference is not None:
            self._references.append((branch, game.position, game.threats, tuple(game.line)))
        elif branch.counted:
            self._trust(branch.counted)
        else:
            self._rests_on[branch] = branch.children
            for child in branch.children:
                # Whether a retake is risky is a fair question even with no threat to spare.
                is_granted = only is not None and child.move == game.position.banned
                if not is_granted and (refusal := game.refusal(child.move)):
                    raise self._fault(f"an illegal move: {child.move} {refusal}")
            self._check_answers(branch, only)
            for child in branch.children:
                game.play(child.move)
                self._visit(child)
                game.undo()

    def _check_answers(self, branch: Branch, only: tuple[str, ...] | None) -> None:
        game = self._game
        name = player_name(game.position.mover)
        if game.position.mover == game.claim.winner:
            if not branch.children:
                raise self._fault(f"a missing branch: {name} has not won yet, and has no move")
            return
        if branch.merged:
            if strays := set(branch.merged) - game.liberties():
                raise self._fault(f"{min(strays)} is merged, but is no liberty of the stones")
            self._trust(MERGED)
        answered = {*branch.merged, *(child.move for child in branch.children)}
        for move in only or game.moves():
            if move not in answered:
                raise self._fault(f"a missing branch: {name} {move} has no answer")

    def _trust(self, rule: str) -> None:
        self.trusted.append(TrustedNode(self._number, tuple(self._game.line), rule))
