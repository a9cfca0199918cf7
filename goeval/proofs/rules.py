"""The game that a claim is about, by the rules of Go alone."""

from typing import NamedTuple

from goeval.go.board import Colour, opponent
from goeval.proofs.model import Claim, Proof


class Position(NamedTuple):
    black: int
    white: int
    mover: Colour
    banned: str | None
    threats: int  # those of the claim's winner; the loser's if negative

    def stones(self, colour: Colour) -> int:
        return self.black if colour == "b" else self.white


class Game:
    def __init__(self, proof: Proof, claim: Claim) -> None:
        grid, mover, stake = proof.grid, proof.to_play, proof.side(claim.attacker)
        self.grid, self.claim, self.version = grid, claim, proof.version
        threats = claim.threats if claim.winner == mover else -claim.threats
        self.start = Position(grid.stones["b"], grid.stones["w"], mover, proof.banned, threats)
        self.is_outright = claim.is_outright(mover)
        self.targets = proof.side(claim.defender)  # the points of the defender's stones
        self.stake = 0 if proof.inside or stake & grid.pass_alive else stake  # the attacker's
        self.closed = grid.empty & ~grid.mask(proof.region)

    def empty(self, position: Position) -> int:
        return self.grid.everywhere & ~position.black & ~position.white

    def safe(self, position: Position, colour: Colour) -> int:
        return self.grid.flood(self.grid.beside(self.closed), position.stones(colour))

    def scope(self, position: Position) -> int:
        """The points that bear on the fight. A move beyond the safe strings is only a pass."""
        fixed = self.closed | self.safe(position, "b") | self.safe(position, "w")
        return self.grid.flood(self.targets | self.stake, ~fixed)

    def walls(self) -> list[int]:
        """The strings that are safe only because play is kept to the region."""
        if self.targets & self.grid.pass_alive:
            return []
        near = self.grid.beside(self.scope(self.start)) | self.targets | self.stake
        strings = (s for c in ("b", "w") for s in self.grid.parts(self.safe(self.start, c)))
        return [s for s in strings if s & near and not s & self.grid.pass_alive]

    def is_confined(self) -> bool:
        """Does the region cut through empty space?"""
        is_cut = self.grid.beside(self.scope(self.start)) & self.closed
        return bool(is_cut) and not self.targets & self.grid.pass_alive

    def refusal(self, position: Position, move: str) -> str | None:
        """Why the side to move may not play there, if it may not."""
        if move == "PASS":
            return None
        if move == position.banned:
            has_threat = self._threats_of(position, position.mover) > 0
            return None if has_threat else "retakes a ko without a threat"
        point = self.grid.bit[move]
        if point & self.closed:
            return "is outside the region"
        if not point & self.empty(position):
            return "is on a stone"
        return "is suicide" if self._captures(position, point) is None else None

    def has_run_out(self, position: Position) -> bool:
        """Would the claim's loser retake a ko now, with one more threat?"""
        is_losers = position.mover != self.claim.winner
        return is_losers and position.banned is not None and not position.threats

    def moves(self, position: Position) -> list[str]:
        """Every move that could help the side to move."""
        points = self.grid.vertices(self.scope(position) & self.empty(position))
        # Whoever loses by lasting gains nothing from a pass, but for a ko ban or a bent four.
        may_wait = (
            position.mover == self.claim.holder
            or position.banned is not None
            or (position.mover == self.claim.attacker and self._can_make_bent_four(position))
        )
        return [move for move in points if not self.refusal(position, move)] + ["PASS"] * may_wait

    def after(self, position: Position, move: str) -> Position:
        """The move must be legal, or retake a ko."""
        mover, rival = position.mover, opponent(position.mover)
        own, other, threats = position.stones(mover), position.stones(rival), position.threats
        banned, is_defender = None, mover == self.claim.defender
        if move == "PASS":
            if is_defender and self._can_make_bent_four(position):
                threats = 0
        else:
            point = self.grid.bit[move]
            taken = self._captures(position, point) or 0
            if self.grid.is_ko(other, point, taken):
                banned = self.grid.vertices(taken)[0]
            if move == position.banned:
                threats -= 1 if mover == self.claim.winner else -1
            elif self.version == 1 and is_defender and self._has_threats_to_remove(position):
                # Taking a bent four cancels them, whether or not the attacker could have waited.
                is_bent_four = any(one in self.grid.bent_fours for one in self.grid.parts(taken))
                threats = 0 if is_bent_four else threats
            own, other = own | point, other & ~taken
        black, white = (own, other) if mover == "b" else (other, own)
        return Position(black, white, rival, banned, threats)

    def end(self, position: Position) -> tuple[Colour, str] | None:
        """Who has won and how, if the game is over."""
        defender, attacker = self.claim.defender, self.claim.attacker
        stones = position.stones(defender)
        if not self.targets & stones:
            return attacker, "has captured the stones"
        if self.stake and not self.stake & position.stones(attacker):
            return defender, "has captured first"
        if self.targets & (safe := self.safe(position, defender)):
            return defender, "is joined to a safe string"
        if self.targets & self.grid.living(stones, self.empty(position), safe):
            return defender, "has two eyes"
        return None

    def _captures(self, position: Position, point: int) -> int | None:
        own, other = position.stones(position.mover), position.stones(opponent(position.mover))
        return self.grid.captures(own, other, self.empty(position), point)

    def _threats_of(self, position: Position, colour: Colour) -> int:
        return position.threats if colour == self.claim.winner else -position.threats

    def _has_threats_to_remove(self, position: Position) -> bool:
        return not self.stake and self._threats_of(position, self.claim.defender) > 0

    def _can_make_bent_four(self, position: Position) -> bool:
        """If the defender passes now, the attacker can first remove every ko threat."""
        if self.version == 1 or position.banned or not self._has_threats_to_remove(position):
            return False
        stones, empty = position.stones(self.claim.attacker), self.empty(position)
        return any(
            (four & stones).bit_count() == 3
            and four & empty
            and not self.grid.beside(four) & ~four & stones
            for four in self.grid.bent_fours
        )
