"""Each of the three pages, in Firefox."""

import pytest
from composed import GAMES, blind_review
from pages import STONES, expected, point, program
from selenium import webdriver
from selenium.webdriver.support.expected_conditions import text_to_be_present_in_element
from selenium.webdriver.support.wait import WebDriverWait

import goeval
from goeval.review.page import html_page

GAME = GAMES["lets a straight three live"].sgf("H8 C1", size=9)


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)  # spare processes cost time
    options.set_preference("network.dns.disabled", True)  # or it calls its maker
    options.set_preference("network.proxy.type", 0)
    options.set_preference("fission.autostart", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.implicitly_wait(30)
        yield driver


def test_the_pages_draw_and_answer_a_click(firefox, tmp_path):
    def click(selector, place, words):
        firefox.find_element("css selector", selector).click()
        has_answer = text_to_be_present_in_element(("css selector", place), words)
        WebDriverWait(firefox, 30, 0.05).until(has_answer)
        return set(firefox.execute_script(f"return {STONES}"))

    board = goeval.load(GAME).board(0)
    sheet = goeval.problem_sheet([goeval.answer_tree(board, "B3", nodes=2_000)]).encode()
    for name, page in ("review", html_page(blind_review(GAME, effort=0.3))), ("sheet", sheet):
        (tmp_path / f"{name}.html").write_bytes(page)

    firefox.get((tmp_path / "review.html").as_uri())
    assert click(point("C1"), "#where", "Better, 1 of") == expected(GAME, 0, [("b", "C1")])
    firefox.get((tmp_path / "sheet.html").as_uri())
    assert "OC1" in click(point("B1"), ".status", "White C1")
    with goeval.serve(goeval.load(GAME), browser=False) as server:
        firefox.get(server.url)
        assert click(point("B3"), "#summary", "unsettled") == expected(GAME, 0)
