"""The pupil's page, in headless Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import goeval

HOSTILE = "</script><script>alert(1)</script><img src=x onerror=alert(2)> <!-- & \"' {{ 7*7 }}"
SIX = "SZ[9]PL[B]AB[ea][eb][fb][ec][bd][cd][dd][ad]AW[da][db][ac][bc][cc][dc]"


@pytest.fixture(scope="module")
def tree():
    return goeval.answer_tree(goeval.load(f"(;{SIX}LB[aa:<b>]C[{HOSTILE}])".encode()), nodes=20_000)


@pytest.fixture
def page(open_html, tree):
    return open_html(goeval.problem_sheet([tree], title=HOSTILE).encode())


def stones(page):
    found = page.eval_on_selector_all("[data-stone]", "all => all.map(s => s.dataset.stone)")
    return set(found)


def follow(page, board, one):
    """Plays the pupil's side of a line, and checks the stones against a real board."""
    while True:
        board.play(one.colour, one.move)
        if one.colour == "b":
            page.click(f'[data-point="{one.move}"]')
        else:
            expect(page.locator(".status")).to_contain_text(f"White {one.move}.")
            assert stones(page) == {p for string in board.strings() for p in string.stones}
        if not one.variations:
            return one
        one = one.variations[0]


def test_a_right_move_is_answered_to_the_end_and_then_by_another_defence(page, tree):
    last = follow(page, tree.board.copy(), tree.variations[0])
    expect(page.locator(".status")).to_have_attribute("data-state", "right")
    expect(page.locator(".status")).to_contain_text(last.comment.removeprefix("Correct: "))
    page.click(".restart")
    page.click('[data-point="B8"]')
    second = tree.variations[0].variations[1]
    expect(page.locator(".status")).to_contain_text(f"White {second.move}.")


def test_a_wrong_move_is_refuted_and_can_be_taken_back(page, tree):
    before, wrong = stones(page), tree.variations[-1]
    follow(page, tree.board.copy(), wrong)
    expect(page.locator(".status")).to_have_attribute("data-state", "wrong")
    while page.is_enabled(".undo"):
        page.click(".undo")
    assert stones(page) == before


def verdict(page, vertex):
    """At once, before any reply."""
    page.click(f'[data-point="{vertex}"]')
    return page.text_content(".status strong")


def test_any_first_move_is_judged_at_once_as_the_solver_judges_it(open_html, tree):
    page = open_html(goeval.problem_sheet([tree]).encode(), (360, 640))
    for vertex in ("A9", "B9", "C9", "A8", "B8", "C8", "F5"):
        after = tree.board.copy()
        after.play("b", vertex)
        lives = goeval.solve(after, "D9", nodes=20_000).outcome != "loses"
        assert verdict(page, vertex) == ("Wrong." if lives else "Right so far.")
        page.evaluate("document.querySelector('.restart').click()")
        page.wait_for_timeout(20)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_move_with_no_line_is_judged_but_not_played(page):
    before = stones(page)
    page.focus('[data-point="F6"]')
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".status")).to_contain_text("Wrong. F5 does not work.")
    assert stones(page) == before


@pytest.mark.parametrize("others", ["", "(;B[bb]C[Correct])"], ids=["alone", "beside our key"])
def test_a_move_that_the_author_marks_correct_is_never_refused(open_html, others):
    record = goeval.load(f"(;{SIX}(;B[ca];W[bb];B[fe]C[Correct. <i>]){others})".encode())
    page = open_html(goeval.problem_sheet([goeval.answer_tree(record, nodes=5_000)]).encode())
    assert verdict(page, "C9") == "Right so far."
    expect(page.locator(".status")).to_contain_text("White B8.")
    assert verdict(page, "F5") == "Solved."
    expect(page.locator(".status")).to_contain_text("Black F5. <i>")
    assert ("marked stones" in page.text_content("h2")) == bool(others)


@pytest.mark.parametrize("phone", [None, (360, 640)])
def test_hostile_text_stays_text(open_html, tree, phone):
    sheet = goeval.problem_sheet([replace(tree, name=HOSTILE + "long" * 30)], title=HOSTILE)
    page = open_html(sheet.encode(), phone)
    page.click(".buttons a")
    assert HOSTILE + "long" in page.text_content("main")
    assert page.evaluate("document.documentElement.scrollWidth") <= (phone or [1000])[0]
    assert page.text_content(".comment") == page.title() == HOSTILE
    assert page.text_content(".board .number") == "<b"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 3)


def test_answers_are_hidden_on_screen_and_printed_on_a_page_apart(page):
    assert not page.is_visible("#answer-1 figure")
    assert not page.is_visible(".comment")  # it may give the answer away
    assert page.pdf().count(b"/Type /Page\n") >= 2
    page.click(".buttons a")
    assert page.is_visible("#answer-1 figure")
    page.emulate_media(media="print")
    is_printed = page.is_visible(".printed") and not page.is_visible(".buttons")
    page.emulate_media(media="null")
    assert is_printed
