"""A player's study in words, and as one HTML file."""

from statistics import fmean, variance

from goeval.drawing.pages import render
from goeval.drawing.svg import svg_board
from goeval.errors import expect
from goeval.go.board import indices, last_stone
from goeval.records.messages import printable
from goeval.teaching.pupil import Example, PlayerStudy, ThemeTally
from goeval.words import lessons
from goeval.words.games import PHASES
from goeval.words.plurals import count

_FEWEST_DATED = 4
_CLEAR = 2.5  # standard errors, for halves of a few games each


def headline(found: PlayerStudy) -> str:
    name, rank = printable(found.player), found.rank
    if rank and rank.moves:
        name = f"In {count(found.games, 'game')}, {name}"
        return lessons.strength(name, rank.rank, rank.weakest, rank.strongest)
    return f"{name}{f', {rank.rank}' if rank else ''}: {count(found.games, 'game')}."


def trend(found: PlayerStudy) -> str:
    points = [game.points for game in found.trend]
    if len(points) < _FEWEST_DATED:
        return ""
    halves = points[: len(points) // 2], points[len(points) // 2 :]
    earlier, later = map(fmean, halves)
    error = sum(variance(half) / len(half) for half in halves) ** 0.5
    return lessons.trend(earlier, later, abs(later - earlier) > _CLEAR * error)


def tables(found: PlayerStudy) -> dict[str, list[tuple[str, int, float, float | None]]]:
    """Under each title, rows of a name, the moves, the points, and the usual points."""
    return {
        "Points lost a move": [
            (PHASES[phase].capitalize(), loss.moves, loss.points, loss.usual)
            for phase, loss in found.phases.items()
            if loss.moves
        ],
        "Points lost a game": [
            (lessons.LESSONS[each.theme][0], each.count, each.points, each.usual)
            for each in found.themes
        ],
    }


def to_study(found: PlayerStudy) -> list[tuple[str, str, ThemeTally]]:
    themes = {each.theme: each for each in found.themes}
    return [(*lessons.LESSONS[theme], themes[theme]) for theme in found.lessons]


def study_page(found: PlayerStudy) -> str:
    """An offline page with charts, and the examples as diagrams."""
    expect(found, PlayerStudy, "expected what goeval.study returns")
    parts = {"tables": tables(found), "trend": trend(found), "lessons": to_study(found)}
    return render(
        "teaching/study.html", study=found, headline=headline(found), diagram=_diagram, **parts
    )


def _diagram(example: Example) -> str:
    board = example._record.board(example.move - 1)
    marks = {example.played: "?", example.better: "!"}
    labels = {indices(board, move): mark for move, mark in marks.items() if move != "PASS"}
    rows = board.to_diagram().splitlines()
    return svg_board(rows, labels=labels, last=last_stone(board), symbols="")
