"""The served page in the hand: books, marks, taps, keys, and questions that last."""

import json

import pytest
from pages import is_in_sight, point, says, settled, shown, small_targets
from playwright.sync_api import expect

PHONE = (375, 553)
HOSTILE = "<img src=x onerror=fail()>"
BOOK = f"""(;SZ[9](;PL[B]AB[aa]AW[ba]C[one])(;PL[W]AB[ii]AW[hi]C[two]))
(;SZ[9]PB[{HOSTILE}]AB[cc]AW[dc]C[three]TR[cc]SQ[dc]CR[ee:fe]MA[gg]LB[aa:A][bb:{HOSTILE}][zz:B])"""


@pytest.mark.parametrize("screen", [None, PHONE])
def test_a_book_is_gone_through_with_its_marks_and_the_next_file_starts_anew(visit, screen):
    page = visit(BOOK.encode(), screen, HOSTILE)
    assert page.is_disabled("[data-turn-by='-1']") and is_in_sight(page, "#book")
    page.click(":text-is('Next')")
    says(page, "header", f"{HOSTILE}, game 1, problem 2")
    assert shown(settled(page)) == {"XJ1", "OH1"}
    says(page, ".turn:visible", "White to play")
    page.fill("#number", "4")
    page.keyboard.press("Enter")
    says(page, "#problem", "from 1 to 3")
    page.fill("#number", "3")
    page.keyboard.press("Enter")
    says(page, "#comment", "three")
    assert page.locator(".stones text").all_text_contents() == ["A", "<img"]
    assert page.locator(".stones :is(.shape, [href='#go-triangle'])").count() == 5
    assert page.locator("img").count() == 0 and page.is_disabled("[data-turn-by='1']")
    if screen:
        assert small_targets(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == screen[0]
    page.set_input_files("#file", {"name": "a.sgf", "mimeType": "", "buffer": b"(;SZ[3];B[bb])"})
    expect(page.locator("#book")).to_be_hidden()
    assert shown(settled(page)) == {"XB2"}


def test_a_double_tap_asks_and_plays_nothing(visit):
    page = visit(b"(;SZ[19];B[pd];W[dp];B[qf])", PHONE)
    box = page.locator(point("Q16")).bounding_box()
    # The taps are 100 ms apart by their own clock, however slow the machine.
    page.evaluate("""let clock = 0; addEventListener("click",
        (event) => Object.defineProperty(event, "timeStamp", { value: (clock += 100) }), true)""")
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_selector("#zoom[aria-pressed=true]")
    assert shown(settled(page)) == {"XQ16", "XR14"}
    says(page, "#where", "Move 3")
    page.tap(point("O13"))
    assert "OO13" in shown(settled(page))


def test_arrow_keys_step_after_a_list_was_used(visit):
    page = visit(b"(;SZ[5];B[aa];W[bb])")
    page.focus("#patience")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowLeft")
    assert (shown(settled(page)), page.input_value("#patience")) == ({"XA5"}, "10")


@pytest.mark.parametrize("way_back", ["#take-back", "#back", "#leave"])
def test_whose_turn_it_is_outlasts_a_try(visit, way_back):
    page = visit(b"(;SZ[5]AB[aa]AW[ee])")
    page.select_option("#patience", "0")
    for selector in ".turn:visible", point("C3"), way_back:
        page.click(selector)
    assert "White to play" in settled(page).inner_text(".turn:visible") and len(shown(page)) == 2


def test_a_long_think_that_ends_early_says_so(visit):
    page = visit(b"(;SZ[9]AB[cc][dd]AW[cd][dc])")  # nothing here can be proved

    def hurry(route):
        route.continue_(post_data=json.dumps(route.request.post_data_json | {"seconds": 0.02}))

    page.route("**/ask?*", hurry)
    page.click(point("C7"))
    page.wait_for_selector("#question[aria-busy=false]")
    assert page.is_hidden("#early")
    page.click("#longer")
    says(page, "#early", "of the 10, as its answer was clear")
    assert page.is_hidden("#longer")
    page.unroute_all(behavior="ignoreErrors")


def test_a_question_follows_its_string_back_and_waits_while_it_is_gone(visit):
    page = visit(b"(;SZ[5];B[cc];W[aa];B[cd])")
    page.click(point("C2"))
    says(page, "#answer h3", "Black C2")
    page.keyboard.press("ArrowLeft")
    says(page, "#answer h3", "Black C3")
    page.keyboard.press("Home")
    says(page, "#waiting", "C3 comes back")
    page.keyboard.press("End")
    says(page, "#answer h3", "Black C2")
    assert page.is_hidden("#waiting")
