"""What the tests in a browser share."""

import os
import shutil

import pytest
from playwright.sync_api import expect
from sgfmill import common, sgf, sgf_moves

# Each stone on the board, such as "XD4".
STONES = """[...document.querySelectorAll("[data-stone]")]
    .map(stone => stone.href.baseVal.at(-1) + stone.dataset.stone)"""


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


def shown(page):
    return set(page.evaluate(STONES))


def expected(data, moves, line=()):
    """The stones by sgfmill's rules."""
    board, played = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(data))
    tried = [(colour, common.move_from_vertex(vertex, board.side)) for colour, vertex in line]
    for colour, point in played[:moves] + tried:
        if point:
            board.play(*point, colour)
    return {"XO"[c == "w"] + common.format_vertex(p) for c, p in board.list_occupied_points()}


def point(vertex):
    return f"[data-point={vertex}]"


def is_in_sight(page, selector):
    """Are its corners on the screen, with nothing over them?"""
    return page.eval_on_selector(
        selector,
        """element => {
            const { left, right, top, bottom } = element.getBoundingClientRect();
            return [left + 8, right - 8].every(x => [top + 8, bottom - 8].every(
                y => element.contains(document.elementFromPoint(x, y))));
        }""",
    )


def small_targets(page):
    return page.eval_on_selector_all(
        "button, label, select, summary, input[type=range]",
        """all => all.filter(element => {
            const { width, height } = element.getBoundingClientRect();
            return height && Math.min(width, height) < (element.dataset.move ? 24 : 34);
        }).map(element => element.outerHTML)""",
    )


def settled(page):
    """Once every click so far has had its effect. Readings may still be under way."""
    page.wait_for_selector("#board[aria-busy=false]")
    return page


def says(page, selector, words):
    expect(page.locator(selector)).to_contain_text(words)
