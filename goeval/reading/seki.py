"""Once it is known that stones survive: is that with two eyes, or in seki?"""

from dataclasses import replace

from goeval._core.board import PASS_POINT
from goeval._core.truth import UNKNOWN, YES
from goeval.go.budget import Budget
from goeval.reading.certainty import Assumed
from goeval.reading.fight import Goal
from goeval.reading.result import Grade, Result


def tell_seki(result: Result, budget: Budget) -> Result:
    """Where the limit comes first, the result says so, and is no longer a proof."""
    if result.fight.goal is Goal.CONNECTION:
        return result
    return (_of_race if result.fight.goal is Goal.RACE else _of_group)(result, budget)


def _two_eyes(result: Result, budget: Budget) -> Result | None:
    """The same question with seki counted as death, and no ko threats. None if unfinished."""
    question = replace(result.question, seki_lives=False)
    found = question.search(0, budget)
    if found.wins is UNKNOWN:
        return None
    grade = Grade.WORKS if found.wins is YES else Grade.FAILS
    return Result(question, grade, found.move or PASS_POINT, 0, Assumed.unless_exact(found.exact))


def _has_eyes(eyes: Result) -> bool:
    return bool(eyes.grade) != eyes.question.is_attack


def _of_group(result: Result, budget: Budget) -> Result:
    is_attack = result.question.is_attack
    if result.grade is not (Grade.FAILS if is_attack else Grade.WORKS):
        return result
    if (eyes := _two_eyes(result, budget)) is None:
        return result.assuming(Assumed.UNFINISHED)
    makes_eyes = eyes.grade and not is_attack
    if makes_eyes and eyes.move != result.move and result.works_with(eyes.move, budget) is not YES:
        return result.assuming(Assumed.KO_THREATS)  # those eyes may take a ko
    if is_attack and eyes.grade and not result.is_exact and _has_eyes_after(eyes, budget):
        return result
    return replace(result, second=eyes, seki=not _has_eyes(eyes))


def _has_eyes_after(eyes: Result, budget: Budget) -> bool:
    """The attacker's move may pass for safe at the rim, but not in a region drawn after it."""
    if (fight := eyes.fight.after(eyes.question.mover, eyes.move)) is None:
        return False
    return replace(eyes.question, fight=fight, mover=fight.owner).search(0, budget).wins is YES


def _of_race(result: Result, budget: Budget) -> Result:
    """It is seki if both sides survive, and neither can make two eyes."""
    if result.grade or not result.gains:
        return result
    asked = []
    for part in result.parts:
        asked.append(eyes := _two_eyes(part, budget))
        if eyes and _has_eyes(eyes):
            return result.assuming(eyes.assumed)
    for eyes in asked:
        result = result.assuming(eyes.assumed if eyes else Assumed.UNFINISHED)
    return replace(result, seki=True)
