"""Games for the solvers of `goeval.theory`."""

from goeval.games import rps
from goeval.games.chaos import Chaos, Duel
from goeval.games.fight import Fight, FightState
from goeval.games.race import Race, RaceFormula
from goeval.games.tictactoe import TicTacToe

__all__ = ["Chaos", "Duel", "Fight", "FightState", "Race", "RaceFormula", "TicTacToe", "rps"]
