"""The page, in headless Chromium."""

import re
from functools import cache
from pathlib import Path

import pytest
from composed import GAMES, blind_review
from pages import expected, is_in_sight, point, shown, small_targets
from playwright.sync_api import expect

import goeval
from goeval.review.page import html_page

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
GAME = (SAMPLES / "game-blunder.sgf").read_bytes()
RACE = GAMES["is one move late in a race"]
PHONE = 390, 664

# What the tooltip says of each stone.
TIPS = """[...document.querySelectorAll(".point:not(.empty)")].map(target => {
    target.dispatchEvent(new PointerEvent("pointermove", { pointerType: "mouse", bubbles: true }));
    return [...document.querySelectorAll("#tip p")].map(line => line.textContent);
})"""


@cache
def reviewed():
    review = goeval.review_game(goeval.load(GAME), effort=0.1, most=4)
    return review, html_page(review)


@pytest.fixture
def open_page(open_html):
    return lambda data, phone=None: open_html(html_page(blind_review(data, effort=0.3)), phone)


def opened(page):
    """The moves of the moments whose text shows."""
    return [*map(int, page.locator(".moment:has(.body:visible) .head .stone").all_inner_texts())]


def swipe(page, selector, across, down):
    box, session = page.locator(selector).bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4]):
        touch = {"x": x + across * step / 4, "y": y + down * step / 4}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [touch]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_keys_buttons_slider_and_chart_step_through_a_game(open_html):
    page = open_html(reviewed()[1])
    page.keyboard.press("Home")
    for move in range(1, 4):
        page.keyboard.press("ArrowRight")
        assert shown(page) == expected(GAME, move)
    page.locator("#slider").fill("98")
    page.keyboard.press("ArrowLeft")
    page.click("#back")
    assert shown(page) == expected(GAME, 96)
    assert page.inner_text("#where").startswith("Move 96 of 99: White")
    page.keyboard.press("End")
    assert shown(page) == expected(GAME, 99) and page.is_disabled("#forward")

    # A drag goes on past either end of the chart, and selects nothing.
    box = page.locator("#lead svg").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.505, box["y"] + 5)
    page.mouse.down()
    assert shown(page) == expected(GAME, 50)
    for x, move in (box["x"] - 60, 0), (box["x"] + box["width"] + 60, 99):
        page.mouse.move(x, box["y"] + 150)
        assert shown(page) == expected(GAME, move)
        lead = page.inner_text("#lead .now").replace("even", "0").replace("W+", "-")
        assert abs(int(lead.removeprefix("B")) - reviewed()[0].lead[move]) <= 0.5
    page.mouse.up()
    assert page.evaluate("String(getSelection())") == ""


def test_the_slider_and_the_markers_open_their_moment(open_html):
    review, html = reviewed()
    page = open_html(html)
    moves = [moment.move for moment in review.moments]
    assert opened(page) == moves[:1] and len(moves) == 4
    for move in moves[::-1]:
        page.locator("#slider").fill(str(move))
        assert opened(page) == [move] and shown(page) == expected(GAME, move)
    for move in moves[::-1]:
        page.click(f"#markers [data-move='{move}']", force=True)  # they may overlap
        assert opened(page) == [move] and shown(page) == expected(GAME, move - 1)
    page.locator("#slider").fill("1")
    assert opened(page) == []


def test_every_string_has_a_status_and_a_reason_in_the_game_and_in_a_line(open_html):
    page = open_html(reviewed()[1])
    status = r"(Black|White) \w+: (alive|dead|unsettled|seki)\b.*"
    for key in "ArrowRight", "End":
        page.keyboard.press(key)
        tips = page.evaluate(TIPS)
        assert len(tips) == len(shown(page)) > 20
        for heading, reason, *_ in tips:
            assert re.fullmatch(status, heading) and re.match("It|Neither|This line", reason)


def test_a_group_has_one_name_in_its_moment_its_story_and_the_chart(open_page):
    data = GAMES["ignores a placement"].sgf()
    data = data.replace(b"[al]", b"", 1).replace(b";B[cm]", b";B[kk];W[al];B[cm]")
    page = open_page(data)  # its top left stone, A2, is now its newest
    name = page.inner_text("#groups .at-stake .name")
    assert name != "A2" and f"8 stones at {name} " in page.inner_text(".moment.open")
    assert f"stones at {name}: dead" in page.inner_text("button.fact")
    page.click("button.fact")
    assert page.inner_text("#where").startswith("Move 3 of")


def test_the_arrow_walks_both_lines_of_a_moment_while_the_charts_pause(open_page):
    data = RACE.sgf()
    (moment,) = blind_review(data, effort=0.3).moments
    page = open_page(data)
    assert moment.explanation in page.inner_text(".moment")
    labels = page.locator(".moment .label").all_inner_texts()
    assert labels == ["Better", "Played", "Refutation by goeval, not from the game"]
    assert page.locator(".steps:has(:text-is('Played')) button").all_inner_texts() == ["1\nK10"]
    assert page.locator(".pause:visible").count() == 0
    played = [(moment.colour, moment.played), *moment.punishing_moves]
    for line, fate in (moment.better_moves, "alive"), (played, "dead"):
        for step in range(1, len(line) + 1):
            page.keyboard.press("ArrowRight")
            assert shown(page) == expected(data, 0, line[:step])
            if step == 2:
                page.hover(point("C3"))
                assert page.inner_text("#tip").startswith(f"Black C3: {fate}")
                assert "in this line" in page.inner_text("#tip")
        assert page.locator(".stones .number").count() > 2
        assert page.locator(".pause:visible").count() == 2
        assert set(page.locator(".now").all_text_contents()) == {""}
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#where").startswith("Move 1 of")
    assert page.locator(".pause:visible").count() == 0
    page.click("[data-line=played] [data-step='2']")
    assert shown(page) == expected(data, 0, played[:2])
    page.click("#leave")
    assert shown(page) == expected(data, 1)


def test_the_tooltip_and_the_key_explain_and_no_liberty_hides_a_sign(open_page):
    page = open_page(RACE.sgf())
    page.hover(point("C3"))
    assert page.locator("#tip p").all_inner_texts()[2:] == [
        "6 stones, 3 liberties.",
        "If Black never answers, White needs 3 moves to capture. If Black fights back, about 3.",
        "Entropy 1.50: 0 is atari, and higher is harder to capture.",
    ]
    assert page.locator(".stones .liberty").count() == 3
    page.hover(point("G3"))  # the better move is one of its three liberties
    assert page.locator(".stones .liberty").count() == 2
    assert sorted(page.locator(".stones .number").all_text_contents()) == ["!", "?"]
    key = page.inner_text(".key")
    assert all(words in key for words in ("! is", "? is", "Triangles", "Seki", "Dead"))

    page.keyboard.press("End")
    spots = page.locator(".stones [href^='#go-heat']")
    assert spots.count() == len(shown(page))
    page.uncheck("[data-layer=entropy]")
    assert spots.count() == 0 and page.is_hidden("#tip")


def test_a_reload_keeps_the_place_and_an_unsettled_group_has_no_chance_given(open_page):
    page = open_page(RACE.sgf())
    page.hover(point("C3"))
    assert "unsettled" in page.inner_text("#tip") and "%" not in page.inner_text("#tip")
    for key in "ArrowRight", "End":
        page.keyboard.press(key)
        before = page.inner_text("#where"), shown(page)
        page.reload()
        assert (page.inner_text("#where"), shown(page)) == before


def test_seki_has_a_colour_and_a_mark_of_its_own(open_page):
    page = open_page((SAMPLES / "race-seki.sgf").read_bytes())
    fill = "element => getComputedStyle(element).fill"
    seki, alive = (page.eval_on_selector(f"#groups path.{f}", fill) for f in ("seki", "alive"))
    assert seki != alive
    page.check("[data-layer=status]")
    assert page.locator(".halos .in-seki").count() >= 8


def test_groups_that_died_are_told_when_no_moment_is_found(open_html):
    review = blind_review(GAMES["leaves a straight three"].sgf(), effort=0.3, colour="b")
    text = open_html(html_page(review)).inner_text("main")
    (story,) = [group.story for group in review.groups if group.story]
    assert "No costly move" in text and story in text


def test_a_record_without_moves(open_page):
    page = open_page(b"(;SZ[5:3]AB[ea])")
    page.keyboard.press("ArrowRight")
    assert shown(page) == {"XE3"} and "No costly move" in page.inner_text("main")


def test_the_header_is_whole_and_stays_text(open_page):
    name = "</script><script>alert(1)</script><!-- ] \\ 围棋 " + "long" * 30
    data = RACE.sgf(PB=name, PW="{{ 1 + 1 }}", BR="3k", WR="<i>1d", HA=2, RE="<img src=x>")
    page = open_page(data.replace(b"SZ[13]", b"SZ[13]KM[<b>]"), PHONE)
    assert page.locator("h1 bdi").all_text_contents() == [name, "3k", "{{ 1 + 1 }}", "<i>1d"]
    assert "2 handicap stones · result <img src=x>" in page.inner_text("header")
    assert name in page.title() and "KM[<b>]" in page.inner_text("main")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_on_a_phone_19x19_is_zoomed_to_the_fight_and_can_be_read(open_page):
    page = open_page(GAMES["leaves a straight three"].sgf(size=19), PHONE)
    assert page.locator(".point").count() < 200 and page.is_visible("[data-stone=A4]")
    assert page.is_visible(point("D10"))  # the move played
    page.tap(point("B3"))
    assert page.inner_text("#tip").startswith("White B3")
    page.tap("#zoom")
    assert page.locator(".point").count() == 361
    pixels = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert page.eval_on_selector(".coordinates text", pixels) >= 10
    assert small_targets(page) == []


def test_a_finger_on_a_chart_scrolls_upwards_and_seeks_sideways(open_html):
    page = open_html(reviewed()[1], PHONE)
    page.eval_on_selector("#lead", "chart => chart.scrollIntoView()")
    swipe(page, "#lead svg", 170, 0)
    expect(page.locator("#where")).to_contain_text("Move 99 ")
    page.eval_on_selector("#lead", "chart => chart.scrollIntoView()")
    where, scrolled = page.inner_text("#where"), page.evaluate("scrollY")
    swipe(page, "#lead svg", 3, -120)
    page.wait_for_function("before => scrollY > before + 50", arg=scrolled)
    assert page.inner_text("#where") == where


@pytest.mark.parametrize("screen", [(390, 664), (375, 553), (844, 340)])
def test_on_a_small_screen_the_board_and_the_moment_are_seen_together(open_html, screen):
    page = open_html(reviewed()[1], screen)
    for button in "#forward", ".moment:last-child .head", "#forward":
        page.tap(button)
        assert all(is_in_sight(page, part) for part in ("#board", "#forward", ".open .head"))
    page.tap(".open [data-line=played] [data-step='1']")
    assert is_in_sight(page, "#board") and is_in_sight(page, ".open [aria-current=true]")
    assert page.locator("#board").bounding_box()["height"] >= 250
    assert page.evaluate("document.documentElement.scrollWidth") == screen[0]
