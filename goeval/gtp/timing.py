"""A player's clock under Canadian overtime or byo-yomi, and how much of it one move may use."""

from __future__ import annotations

from dataclasses import dataclass, replace

_LAG = 0.05  # seconds a move, for the pipe and the controller
_SHORTEST = 0.001
_FEWEST_MOVES = 20  # however full the board, captures may empty it again


@dataclass(frozen=True, slots=True)
class GameClock:
    main: float
    period: float
    period_stones: int
    left: float
    stones: int = 0  # to play within `left`; 0 during main time
    has_periods: bool = False  # byo-yomi, in which `stones` counts periods of one move each

    def rewound(self) -> GameClock:
        return replace(self, left=self.main, stones=0)

    def allowance(self, empty_points: int) -> float:
        """Seconds for the next move."""
        if self.stones:
            share = self.left / (1 if self.has_periods else self.stones)
        else:
            share = self.left / max(empty_points / 2, _FEWEST_MOVES)
            if self.period_stones:
                share += self.period / self.period_stones
        return max(0.8 * share - _LAG, 0.2 * share, _SHORTEST)

    def after_move(self, seconds: float) -> GameClock:
        """For controllers that never send `time_left`."""
        left, stones = self.left - seconds, self.stones
        if not stones and left < 0 and self.period_stones:
            left, stones = left + self.period, self.period_stones
        if stones == 1 or (stones and self.has_periods):
            return replace(self, left=self.period or left, stones=self.period_stones)
        return replace(self, left=left, stones=max(stones - 1, 0))
