"""A game against goeval on the served page."""

import json

import pytest
from pages import point, says, settled, shown, small_targets
from playwright.sync_api import expect
from server_client import Client
from sgfmill import sgf

import goeval

PHONE = (375, 553)


def start(page, rank, **fields):
    page.click("[data-dialog=sparring]")
    page.select_option("#rank", rank)
    for name, value in fields.items():
        page.fill(f"#sparring [name={name}]", value)
    page.click("#sparring [value=go]")


def stage(page):
    page.wait_for_selector("#board[aria-busy=false]")
    return page.wait_for_selector("#standing:not([data-stage=waiting])").get_attribute("data-stage")


def saved(server):
    return Client(server.url).call("save")["sgf"].encode()


def test_a_whole_game_is_played_counted_and_reviewed_on_a_phone(visit, server):
    page = visit(b"(;SZ[3])", PHONE)
    start(page, size="9", rank="20k", handicap="2")
    says(page, "header", "2 handicap stones")
    while stage(page) == "playing":
        board = goeval.load(saved(server)).board()
        if len(board.moves) == 9:
            page.reload()
            assert stage(page) == "playing" and small_targets(page) == []
            assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        has_passed = board.moves[-1][1] == "PASS"
        move = "PASS" if has_passed else goeval.evaluate(board, nodes=1).moves[0].move
        # Not by a tap, since two in quick succession count as one.
        page.press("[data-spar=PASS]" if move == "PASS" else point(move), "Enter")
    record = goeval.load(saved(server))
    assert [move for _, move in record.moves[-2:]] == ["PASS", "PASS"]
    assert (record.handicap, record.ranks["w"], record.warnings) == (2, "20k", [])
    assert sgf.Sgf_game.from_bytes(saved(server)).get_winner() == record.result[0].lower()
    says(page, "#standing", record.result)
    page.click("#review-sparring")
    expect(page.locator("#review .review")).to_be_visible()


def test_a_large_mistake_is_warned_of_and_can_be_taken_back(visit, server):
    page = visit(b"(;SZ[3])")
    page.click("[data-dialog=sparring]")
    page.check("[name=warns]")
    page.click("#sparring [value=go]")
    says(page, "#standing", "Your move")
    page.click(point("A1"))
    says(page, "#standing", "A1 seems to lose about")
    page.click("[data-spar=BACK]")
    assert stage(page) == "playing" and shown(page) == set()
    page.click("[data-spar=PASS]")
    page.click("#play-on")
    says(page, "#standing", "Your move")
    assert [stone[0] for stone in shown(settled(page))] == ["O"]
    page.click("[data-spar=RESIGN]")
    says(page, "#standing", "W+R")
    record = goeval.load(saved(server))
    assert (len(record.moves), record.result, record.variations) == (2, "W+R", 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"rank": "<b>"}, "no rank"), ({"size": 8, "handicap": 5}, "handicap of 4 at most")],
)
def test_terms_that_make_no_game_are_refused(server, change, cause):
    terms = {"size": 9, "rank": "5k", "colour": "w", "handicap": 0, "warns": False}
    status, text = Client(server.url).send("/new-game", json.dumps(terms | change))
    assert status == 400 and cause in text
