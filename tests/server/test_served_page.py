"""The served page, in headless Chromium."""

import json
from pathlib import Path

import pytest
from composed import GAMES
from pages import expected, is_in_sight, point, says, settled, shown, small_targets
from playwright.sync_api import expect

import goeval

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
THREE = GAMES["lets a straight three live"].sgf(" ", size=9)  # Black kills at C1
RACE = GAMES["is one move late in a race"]
OPEN = b"(;SZ[9]AB[cc][dd]AW[cd][dc])"  # nothing here can be proved


def test_a_record_opens_by_picker_drop_and_paste_and_its_text_stays_text(visit):
    page, hostile = visit(b"(;SZ[5])"), "<img src=x onerror=fail()>"
    page.click("[data-dialog=opening]")
    with page.expect_file_chooser() as chooser:
        page.click("#choose")
    chooser.value.set_files(SAMPLES / "problems.sgf")
    says(page, "header", "problems.sgf, game 1")

    transfer = """([type, text, name]) => {
        const data = new DataTransfer();
        name ? data.items.add(new File([text], name)) : data.setData("text", text);
        document.body.dispatchEvent(type === "drop"
            ? new DragEvent(type, { dataTransfer: data, bubbles: true })
            : new ClipboardEvent(type, { clipboardData: data, bubbles: true }));
    }"""
    page.evaluate(
        transfer, ["drop", f"(;SZ[4]PB[{hostile}]KM[{hostile}];B[aa]C[{hostile}])", hostile]
    )
    says(page, "#comment", hostile)
    assert page.inner_text("header").count(hostile) == 2 and page.locator("img").count() == 0
    page.evaluate(transfer, ["paste", "no record", None])
    says(page, "#problem", "not an SGF file")
    assert shown(page) == {"XA4"}
    page.evaluate(transfer, ["paste", "(;SZ[3];W[bb])", None])
    assert shown(settled(page)) == {"OB2"} and page.is_hidden("#problem")


def test_it_steps_through_a_game_and_its_variations(visit):
    page = visit(b"(;SZ[5];B[aa](;W[bb];B[cc])(;W[dd];B[ee];W[ea]))")
    assert shown(page) == {"XA5", "OB4", "XC3"}
    for key in "Home", "ArrowRight":
        page.keyboard.press(key)
    page.click("#variations :text('White D2')")
    page.click("#back")
    settled(page).keyboard.press("End")
    assert shown(settled(page)) == {"XA5", "OD2", "XE1", "OE5"} and page.is_disabled("#forward")
    page.locator("#slider").fill("2")
    assert shown(settled(page)) == {"XA5", "OD2"}


def test_stones_are_set_up_by_hand_and_unsaved_work_is_not_dropped(visit):
    page = visit(b"(;SZ[5])")
    page.click("[data-dialog=starting]")
    page.fill("#size", "3")
    page.click("#starting [value=go]")
    says(page, "header", "New board")
    for selector in *map(point, ["A2", "B1", "C3", "C3"]), "[data-stone-tool=w]", point("B3"):
        page.click(selector)
    page.click(point("A1"))
    says(page, "#problem", "no liberties")
    page.click(".turn:visible")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("[data-dialog=starting]")
    page.click("#starting [value=go]")
    settled(page).reload()
    assert shown(settled(page)) == {"XA2", "XB1", "OB3"}
    says(page, ".turn:visible", "White to play")


def test_the_board_shows_status_ownership_and_entropy(visit):
    page = visit(THREE)
    says(page, "#danger", "A3 unsettled")
    assert page.locator(".halos .halo").count() == 12 and page.locator(".owner").count() > 20
    page.hover(point("B3"))
    says(page, "#tip", "White B3: unsettled (proved if the walls hold)")
    page.check("[data-layer=entropy]")
    assert page.locator(".stones [href^='#go-heat']").count() == len(shown(page))
    page.uncheck("[data-layer=entropy]")


def test_a_group_is_asked_about_tried_taken_back_reloaded_and_saved(visit):
    page = visit(THREE)
    page.click(point("B3"))
    says(page, "#answer h3", "White B3, 12 stones: unsettled proved if the walls hold")
    says(page, ".side[data-line=b]", "Black plays C1 and kills. C1 is the vital point")
    says(page, ".side[data-line=w]", "White plays C1 and lives")
    says(page, ".side[data-line=w] .certainty", "Proved")
    page.click(".side[data-line=w] [data-step='1']")
    assert shown(settled(page)) == expected(THREE, 0, [("w", "C1")])
    page.click("#leave")

    page.click(point("B1"))
    says(page, "#reply", "Black B1 is a mistake")
    says(page, "#summary", "alive")
    answered = expected(THREE, 0, [("b", "B1"), ("w", "C1")]), page.inner_text("#reply")
    page.reload()
    assert (shown(settled(page)), page.inner_text("#reply")) == answered
    says(page, "#summary", "alive")
    page.click("#take-back")
    assert shown(settled(page)) == expected(THREE, 0)

    page.click(point("C1"))
    says(page, "#reply", "Black C1 is right: White dies")
    says(page, "#reply", "White resists at")
    says(page, "#summary", "dead")
    with page.expect_download() as download:
        page.click("#save")
    saved = download.value.path().read_bytes()
    record = goeval.load(saved)
    own, *lines = [record.variation(number + 1).moves for number in range(record.variations)]
    assert own == []
    assert [line[0] for line in lines] == [("w", "C1"), ("b", "C1")] and len(lines[1]) == 2
    assert b"12 stones: unsettled" in saved and b"White resists" in saved


def test_two_enemies_are_a_race(visit):
    page = visit(RACE.sgf(" "))
    for selector in point("C3"), "#pair", point("G3"):
        page.click(selector)
    says(page, "#answer h3", "Black C3 against White G3: unsettled proved")
    says(page, ".side[data-line=w]", "wins the race")
    says(page, ".side[data-line=w]", "At the end of the line: ")


def test_two_friends_are_a_connection_which_is_cut_if_it_is_left(visit):
    page = visit(b"(;SZ[7]AB[ad:cd][ed:gd]AW[da:dc][de:dg])")
    page.click(point("C4"))
    page.click(point("E4"), modifiers=["Shift"])
    says(page, "#answer h3", "Black C4 and E4: unsettled")
    says(page, ".side[data-line=b]", "Black plays D4 and connects")
    page.click("#pass")
    says(page, "#reply", "White answers at D4")


def test_a_longer_think_is_cancelled_by_a_new_click(visit):
    page = visit(OPEN)

    def hurry(route):
        """The quick answers come at once, and the long one never."""
        fields = route.request.post_data_json
        if fields["seconds"] < 10:
            route.continue_(post_data=json.dumps(fields | {"seconds": 0.02}))

    page.route("**/ask?*", hurry)
    page.click(point("C7"))
    page.wait_for_selector("#question[aria-busy=false]")
    says(page, ".side[data-line=b] .certainty", "% sure")
    page.click("#longer")
    expect(page.locator("#stop")).to_be_visible()
    with page.expect_event("requestfailed", lambda sent: sent.post_data_json["seconds"] == 10):
        page.click(point("D7"))
    says(page, "#answer h3", "White D7")
    page.unroute_all(behavior="ignoreErrors")


def test_the_review_shows_progress_outlasts_a_reload_and_leads_to_its_moments(visit):
    game = GAMES["lets a straight three live"]
    data = game.walled().sgf("K5 C1 C7 G7")
    page = visit(data)
    page.click("[data-tab=review]")
    page.route("**/review?*", lambda route: None)  # so that the page does not hear of its end
    page.click("#start-review")
    expect(page.locator("#progress progress")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    page.click("#moment-1 .head")
    assert shown(settled(page)) == expected(data, 0) and page.is_visible("#moment-1 .body")
    page.click(point("C1"))  # the !
    says(page, "#where", "Better, 1 of")
    assert shown(page) == expected(data, 0, [("b", "C1")]) and page.is_visible("#lead .pause")


def test_a_game_is_scored_by_its_rules_or_by_others(visit):
    page = visit(b"(;SZ[7]KM[0.5]RU[Japanese]AB[da:dg][bb][bf]AW[ea:eg][fb][ff][bd])")
    page.click("[data-tab=score]")
    says(page, "#result", "B+7.5")
    assert page.locator(".stones .cross").count() == 1
    page.select_option("#rules", "Chinese")
    says(page, "#result", "B+6.5")


def test_the_score_says_what_it_inferred_and_adds_up(visit):
    walls = "".join(f";W[e{row}];B[d{row}]" for row in "abcdefg")
    page = visit(f"(;SZ[7]KM[1]RU[aga-button]AB[bb][bf]{walls};W[];B[])".encode())
    page.click("[data-tab=score]")
    says(page, "#result", "B+4.5")
    assert page.locator("#score .total td").all_inner_texts() == ["28", "23.5"]
    says(page, "#score .note", "first 2 stones for a handicap")


@pytest.mark.parametrize("screen", [(375, 553), (844, 340)])
def test_on_a_phone_the_board_and_the_answer_are_seen_together(visit, screen):
    page = visit(THREE, screen)
    page.tap(point("B3"))
    says(page, "#summary", "unsettled")
    assert is_in_sight(page, "#board") and is_in_sight(page, "#answer h3")
    assert small_targets(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == screen[0]
