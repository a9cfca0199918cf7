"""Shares the reading among the ways to take a problem."""

from collections.abc import Iterator
from itertools import permutations

from goeval.go.problems.attempt import Attempt
from goeval.go.problems.choice import Goal
from goeval.go.reading.budget import Budget

_GLANCE = 6_000  # nodes for each aim, before any gets more
# The share of what is left that each later round takes, and that each aim takes of its round.
_ROUNDS = (0.25, 0.4), (0.95, 0.85), (1.0, 0.9)


def weigh(attempts: list[Attempt], budget: Budget) -> list[Attempt]:
    """Reads those that could still prove the likeliest, and puts that one first."""
    for one, other in permutations(attempts, 2):
        if one.aim.implies(other.aim):
            other.implied_by.append(one)

    def is_ruled_out(attempt: Attempt) -> bool:
        return any(other.rules_out(attempt) for other in attempts)

    def has_hope(attempt: Attempt, read: list[Attempt]) -> bool:
        best = max((a.merit for a in attempts if a.is_sure or a in read), default=0.0)
        return attempt.aim.worth > best and not attempt.is_sure and not is_ruled_out(attempt)

    glances = budget.part(0.2)
    for attempt in attempts:
        if attempt is attempts[0] or (not glances.is_spent and has_hope(attempt, [])):
            attempt.read(glances.part(0.5, _GLANCE))
    for share, each in _ROUNDS:
        allowed, read = budget.part(share), list[Attempt]()
        for attempt in sorted(attempts, key=lambda attempt: -attempt.promise):
            if not allowed.is_spent and has_hope(attempt, read):
                attempt.read(allowed.part(each))
                read.append(attempt)
    return sorted((a for a in attempts if not is_ruled_out(a)), key=lambda a: -a.merit)


def lesser_goals(main: Attempt, others: list[Attempt], budget: Budget) -> Iterator[Goal]:
    """What else the move should do: work with no frame too, and save or kill each part."""
    aim = main.aim
    related = [a for a in others if aim.is_twin_of(a.aim) or aim.overlaps(a.aim)]
    for attempt in sorted(related, key=lambda a: (not aim.is_twin_of(a.aim), -a.aim.worth)):
        if attempt.first is None:
            attempt.read(budget.part(0.2, 2 * _GLANCE))
        if attempt.first and attempt.first.finished and attempt.gain:
            yield attempt.goal
