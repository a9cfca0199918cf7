"""A proof: the outcome that it states, and the claims that such an outcome rests on."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from goeval.go.board import Board, Colour, opponent, player_name
from goeval.proofs.grid import Grid

Goal = Literal["survival", "eyes", "connection"]

# These are part of the format, whatever the reader comes to use.
VERSION = 3
WITHOUT_ZONES = 2  # the version that is written for a region, so that earlier releases read it
ALL_THREATS = 4  # the winner has so many, but against it they stand for any number
COUNTED, NO_EYE_SPACE = COUNTING_RULES = ("counted", "no eye space")


@dataclass(frozen=True, slots=True)
class Claim:
    """`winner` wins the game over the stones of `defender`. `threats` are the first player's."""

    defender: Colour
    goal: Goal
    threats: int
    winner: Colour

    @property
    def attacker(self) -> Colour:
        return opponent(self.defender)

    @property
    def holder(self) -> Colour:
        """Who wins by lasting."""
        return self.defender if self.goal == "survival" else self.attacker

    def implies(self, other: Claim, first: Colour) -> bool:
        spare = (other.threats - self.threats) * (1 if self.winner == first else -1)
        return spare >= 0 and replace(self, threats=other.threats) == other

    def is_outright(self, first: Colour) -> bool:
        """Is it to hold however many threats the loser has?"""
        return self.threats * (1 if self.winner == first else -1) <= -ALL_THREATS

    def describe(self, first: Colour) -> str:
        fates = {
            "survival": ("is captured", "survives"),
            "eyes": ("cannot make two eyes", "makes two eyes"),
            "connection": ("is cut", "connects"),
        }[self.goal]
        who = player_name(first if self.threats > 0 else opponent(first))
        count = "any number of" if self.is_outright(first) else abs(self.threats)
        threats = f"{count} ko threats for {who}" if self.threats else "no ko threats"
        return f"{player_name(self.defender)} {fates[self.winner == self.defender]}, with {threats}"


@dataclass(slots=True, eq=False)
class Branch:
    """A position of a tree, reached by `move`. Without children or notes, the game is over."""

    move: str = ""
    children: list[Branch] = field(default_factory=list)
    label: int | None = None
    reference: int | None = None  # the label of the same position elsewhere in the tree
    counted: str | None = None  # one of COUNTING_RULES
    merged: tuple[str, ...] = ()  # moves of the loser's that are left out
    left_out: tuple[str, ...] = ()  # points that are no part of the zone from here on
    comment: str = ""


class Tree(NamedTuple):
    claim: Claim
    root: Branch
    only: tuple[str, ...] | None = None  # the first moves that it refutes, if not all


@dataclass(frozen=True, kw_only=True)
class Statement:
    """What a proof states, named as in a Solution.

    `banned` is a ko that `to_play` may not retake at once. `inside` is a side of a race that lies
    within the other's eye space, and so has lost only when the other has two eyes.
    """

    to_play: Colour
    banned: str | None = None
    stones: tuple[str, ...]
    against: tuple[str, ...] = ()
    inside: Colour | None = None
    outcome: str
    ko: str | None = None
    move: str
    walls: tuple[str, ...] = ()
    region: tuple[str, ...] = ()
    zone: tuple[str, ...] = ()  # in place of a region
    connect: tuple[str, ...] = ()


@dataclass(frozen=True)
class Proof(Statement):
    board: Board
    version: int = WITHOUT_ZONES  # of the format, which has changed its rule for bent four
    trees: list[Tree] = field(default_factory=list)

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.board)

    @property
    def owner(self) -> Colour:
        return "b" if self.board[self.stones[0]] == "b" else "w"

    def side(self, colour: Colour) -> int:
        return self.grid.mask(self.stones if colour == self.owner else self.against)

    def fate(self, colour: Colour, threats: int, winner: Colour) -> Claim:
        """The claim that `winner` wins the attack on the stones of this colour."""
        if colour == self.inside:
            return Claim(opponent(colour), "eyes", threats, winner)
        return Claim(colour, "connection" if self.connect else "survival", threats, winner)

    def grounds(self) -> list[tuple[Claim, ...]]:
        """The claims to be proved, one from each tuple; none if no fight of this kind ends so."""
        mover, rival, outcome = self.to_play, opponent(self.to_play), self.outcome
        # The threats with which the mover succeeds, and those with which it fails.
        enough, too_few = {
            None: (-ALL_THREATS, None),
            "good": (0, -ALL_THREATS),
            "bad": (ALL_THREATS, 0),
        }[self.ko]

        def succeeds(defender: Colour) -> list[tuple[Claim, ...]]:
            limit = [] if too_few is None else [(self.fate(defender, too_few, rival),)]
            return [(self.fate(defender, enough, mover),), *limit]

        def fails(defender: Colour) -> list[tuple[Claim, ...]]:
            return [(self.fate(defender, ALL_THREATS, rival),)]

        def lacks_eyes(defender: Colour) -> tuple[Claim, ...]:
            return (Claim(defender, "eyes", 0, opponent(defender)),)

        owner, is_race = self.owner, bool(self.against)
        if outcome == "wins":
            return succeeds(rival if is_race else owner)
        if outcome == "loses":
            return [] if self.ko else fails(mover if is_race else owner)
        if not is_race:
            if outcome != "seki" or self.ko or self.connect:
                return []
            return [*(succeeds if mover == owner else fails)(owner), lacks_eyes(owner)]
        drawn = [*succeeds(mover), *fails(rival)]
        if self.inside:
            return drawn if outcome == "seki" else []
        if outcome == "seki":
            return [*drawn, lacks_eyes(mover), lacks_eyes(rival)]
        return [*drawn, (Claim(mover, "eyes", 0, mover), Claim(rival, "eyes", 0, rival))]

    def shows_the_move(self, claim: Claim) -> bool:
        """Must its tree start with the stated move? Eyes in a race only name the draw."""
        names_the_draw = claim.goal == "eyes" and self.against and not self.inside
        return claim.winner == self.to_play and not names_the_draw

    def is_failed_attack(self, claim: Claim) -> bool:
        """Is it the claim that the side to move in a race does not capture?"""
        rival = opponent(self.to_play)
        return bool(self.against) and claim == self.fate(rival, claim.threats, rival)


def stated(source: object) -> dict[str, Any]:
    """The fields of a Statement, as far as a Solution or a Proof has them."""
    return {f.name: getattr(source, f.name) for f in fields(Statement) if hasattr(source, f.name)}
