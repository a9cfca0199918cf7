"""The page, in headless Chromium."""

from pathlib import Path

import pytest
from composed import GAMES, blind_review
from sgfmill import common, sgf, sgf_moves

from goeval.review.page import html_page

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
RACE = GAMES["is one move late in a race"]


@pytest.fixture
def open_page(open_html):
    return lambda data, **options: open_html(html_page(blind_review(data, effort=0.3)), **options)


def shown(page):
    return set(
        page.eval_on_selector_all(
            "[data-stone]", "all => all.map(s => s.href.baseVal.at(-1) + s.dataset.stone)"
        )
    )


def expected(data, moves, line=()):
    """The stones by sgfmill's rules."""
    board, played = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(data))
    tried = [(colour, common.move_from_vertex(vertex, board.side)) for colour, vertex in line]
    for colour, point in played[:moves] + tried:
        if point:
            board.play(*point, colour)
    return {"XO"[c == "w"] + common.format_vertex(p) for c, p in board.list_occupied_points()}


def test_keys_buttons_slider_and_chart_step_through_a_game(open_page):
    data = (SAMPLES / "game-9x9.sgf").read_bytes()
    page = open_page(data)
    page.keyboard.press("Home")
    for move in range(1, 13):
        page.keyboard.press("ArrowRight")
        assert shown(page) == expected(data, move)
    page.locator("#slider").fill("40")
    page.keyboard.press("ArrowLeft")
    page.click("#back")
    assert shown(page) == expected(data, 38) and page.inner_text("#where").startswith("Move 38: W")
    page.keyboard.press("End")
    assert shown(page) == expected(data, 48) and page.is_disabled("#forward")
    page.locator("#lead > svg").click()  # in its middle
    assert shown(page) == expected(data, 24)


def test_a_moment_steps_through_its_variation(open_page):
    (moment,) = blind_review(RACE.sgf(), effort=0.3).moments
    page = open_page(RACE.sgf())
    page.keyboard.press("End")
    page.click(".moment .head")
    assert moment.explanation in page.inner_text(".moment") and len(moment.line) == 3
    for step in range(1, 4):
        page.keyboard.press("ArrowRight")
        assert shown(page) == expected(RACE.sgf(), 0, moment.better_moves[:step])
    assert sorted(page.locator("#stones .number").all_text_contents()) == list("123")
    page.click("[data-line=played] [data-step='2']")
    assert shown(page) == expected(RACE.sgf(), 1, moment.punishing_moves[:1])
    page.click("#leave")
    assert shown(page) == expected(RACE.sgf(), 0)


def test_hover_gives_a_string_and_the_heat_map_can_go(open_page):
    page = open_page(RACE.sgf())
    page.keyboard.press("Escape")
    page.hover("[data-stone=C3]", force=True)
    assert "6 stones, 3 liberties\nEntropy 1.50\n3 moves to capture" in page.inner_text("#tip")
    assert page.locator(".liberty").count() == 3
    spots = page.locator("#stones [href^='#go-heat']")
    assert spots.count() == len(shown(page))
    page.uncheck("#heat")
    assert spots.count() == 0 and page.is_hidden("#tip")


def test_on_a_phone_a_tap_works_and_names_stay_text(open_page):
    name = "</script><script>alert(1)</script><!-- ] \\ 围棋 " + "long" * 30
    data = RACE.sgf(PB=name, PW="{{ 1 + 1 }}", RE="<img src=x>", C=name).replace(
        b"SZ[13]", b"SZ[13]KM[<b>]"
    )
    page = open_page(data, viewport={"width": 360, "height": 700}, has_touch=True)
    assert page.locator("h1 bdi").all_text_contents() == [name, "{{ 1 + 1 }}"]
    assert name in page.title() and "KM[<b>]" in page.inner_text(".warning")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.tap("[data-stone=G3]", force=True)
    assert page.inner_text("#tip").startswith("White G3")


def test_a_record_without_moves(open_page):
    page = open_page(b"(;SZ[5:3]AB[ea])")
    page.keyboard.press("ArrowRight")
    assert shown(page) == {"XE3"} and "No costly move" in page.inner_text("main")
