"""Races in which one side lies within the other's eye space."""

from dataclasses import replace

from goeval.go.board import opponent
from goeval.proofs.grid import Grid
from goeval.proofs.model import Claim, Statement
from goeval.proofs.rules import Game, Position

MOST_STONES, LARGEST_SPACE = 6, 20


def is_enclosed(statement: Statement) -> bool:
    """Are the stones that are said to be inside few enough, and in a small enough space?"""
    assert statement.inside
    grid = Grid(*statement.board.size)
    stones = grid.mask(statement.side(statement.inside))
    space = grid.flood(stones, ~grid.stones(statement.board, opponent(statement.inside)))
    return stones.bit_count() <= MOST_STONES and space.bit_count() <= LARGEST_SPACE


def mopping_up(statement: Statement, game: Game, position: Position) -> Game:
    """The attack on the stones inside, from a position in which the group around them lives.

    That settles the race only if they cannot live too. Play is open wherever they could reach.
    """
    grid, outer, inner = game.grid, game.claim.defender, game.claim.attacker
    walls, empty = sum(game.walls()), game.empty(position)
    outer_walls, inner_walls = (grid.flood(walls, position.stones(c)) for c in (outer, inner))
    living = grid.living(position.stones(outer), empty, outer_walls)
    stones = grid.mask(statement.side(inner))
    return replace(
        game,
        claim=Claim(inner, "survival", 0, outer),
        start=position,
        targets=stones,
        closed=empty & ~grid.flood(stones, ~living & ~inner_walls),
    )
