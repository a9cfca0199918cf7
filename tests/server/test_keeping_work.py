"""What is done on the served page is not lost, and is not taken for the record's own."""

from pathlib import Path

import pytest
from composed import GAMES
from pages import expected, point, says, settled, shown
from server_client import Client
from sgfmill import sgf

import goeval
from goeval.records.problems import problem_lines
from goeval.review.notes import annotated_sgf

THREE = GAMES["lets a straight three live"]  # Black kills at C1
GAME = b"(;SZ[9]PB[Kuro]RE[B+R];B[cc];W[gg];B[cg])"
TAKEN_BACK = b"(;SZ[5]RE[B+25];B[cc](;W[aa])(;W[];B[]))"
PROBLEM = (Path(__file__).parents[2] / "sgf_samples" / "problems.sgf").read_bytes().splitlines()[0]


def save(page):
    with settled(page).expect_download() as download:
        page.click("#save")
    return download.value.path().read_bytes()


def click(page, *selectors):
    for selector in selectors:
        page.click(point(selector) if selector[0].isupper() else selector)
        settled(page)
    return page


def play(page, *points):
    page.select_option("#patience", "0")
    return click(page, *points)


def lines(data):
    record = goeval.load(data)
    return [[move for _, move in record.variation(n + 1).moves] for n in range(record.variations)]


def main_line(data):
    moves = (node.get_move() for node in sgf.Sgf_game.from_bytes(data).get_main_sequence())
    return [move for move in moves if move[0]]


def asks(page, action):
    """Does it ask a question first? The answer is no."""
    questions = []

    def refuse(dialog):
        questions.append(dialog.message)
        dialog.dismiss()

    page.on("dialog", refuse)
    action(page)
    settled(page).remove_listener("dialog", refuse)
    return bool(questions)


def new(page):
    click(page, "[data-dialog=starting]", "#starting [value=go]")


def paste(page):
    page.click("[data-dialog=opening]")
    page.fill("#text", "(;SZ[3])")
    page.click("#opening [value=go]")


@pytest.mark.parametrize("game", [GAME, TAKEN_BACK])
def test_tries_after_the_last_move_do_not_lengthen_the_game(visit, game):
    own = goeval.load(game).moves
    saved = save(play(visit(game), "D4", "D2"))
    assert goeval.load(saved).moves == own and main_line(saved) == main_line(game)
    assert lines(saved)[-1] == [*(move for _, move in own), "D4", "D2"]

    page = visit(saved)
    end = shown(page)
    says(page, "#where", f"Move {len(own)}:")
    says(click(page, "#forward", "#forward"), "#where", "Trying 2")
    assert shown(click(page, "#leave")) == end
    assert save(page) == saved


def test_a_saved_try_is_not_reviewed_and_a_saved_review_is_replaced(visit, server):
    game = THREE.walled().sgf("K5 C1 C7 G7")
    third = ["#forward"] * 3
    saved = save(play(visit(game), *third, "G5", "G3"))
    page = click(visit(saved), *third, "#variations :text('G5')", "#forward")
    click(page, "[data-tab=review]", "#start-review", "#moment-1 .head")
    client = Client(server.url)
    assert client.call("position", node=client.call("review")["nodes"][-1])["last"] == ["w", "G7"]
    assert asks(page, new)
    reviewed = save(click(page, "C1"))  # a step into the better line
    assert reviewed.count(b"-- goeval review") > 2 and main_line(reviewed) == main_line(game)

    again = annotated_sgf(goeval.review_game(goeval.load(reviewed), effort=0.1, most=1, colour="w"))
    assert b"Move 1: Black" in reviewed and b"Move 1: Black" not in again
    assert ["K5", "C1", "C7", "G5", "G3"] in lines(again) and main_line(again) == main_line(game)


@pytest.mark.parametrize("problem", [PROBLEM, PROBLEM.replace(b";B[bb]", b"")])
def test_tries_are_no_part_of_a_problems_answer(visit, problem):
    page = play(visit(problem), ".turn:visible", "A9", "B8", "#leave", "C9")
    click(page, "[data-tab='set up']", "G3", "[data-tab=ask]", "#leave", "B7")
    says(page, "#summary", "unsettled")
    before, after = goeval.load(problem), goeval.load(saved := save(page))
    assert len(lines(saved)) == 3 and problem_lines(saved) == [1]
    assert (after.board(0), after.moves, after.warnings) == (before.board(0), before.moves, [])
    found, wanted = (goeval.answer_tree(each, nodes=3000).to_sgf() for each in (after, before))
    assert lines(found) == lines(wanted) and b"unsettled" not in found


def test_a_verdict_is_not_dropped_without_a_question_even_from_another_tab(visit, server, browser):
    page = visit(THREE.sgf(" ", size=9))
    other = browser.new_page()
    other.goto(server.url)
    settled(other)
    says(click(page, "B3"), "#summary", "unsettled")
    assert asks(page, new) and asks(page, paste) and asks(other, paste)
    assert b"unsettled" in save(page)
    assert not asks(other, paste) and shown(other) == set()
    other.close()


def test_every_game_of_a_collection_is_saved_with_its_tries(visit):
    broken = b"(;SZ[99];B[aa])"
    chinese = "(;SZ[5]CA[GBK]PB[吴清源];B[cc])".encode("gbk")
    page = play(visit(GAME + broken + GAME + chinese), "D4", "[data-turn-by='1']")
    says(page, "header", "game 3")
    says(page, "#warnings", "passed over Pasted text, game 2")
    assert asks(page, new)  # the try is in another game
    says(click(page, "E5", "[data-turn-by='-1']", "#forward"), "#where", "Trying 1: White D4")
    saved, errors = save(page), []
    first, third, fourth = goeval.load_all(saved, on_error=errors.append)
    assert [record.variation(2).moves[-1][1] for record in (first, third)] == ["D4", "E5"]
    assert (fourth.players["b"], fourth.warnings, len(errors)) == ("吴清源", [], 1)
    assert b"SZ[99]" in saved and not asks(page, new)


@pytest.mark.parametrize("problem", [PROBLEM, None])
def test_a_corrected_set_up_stays_corrected(visit, problem):
    page = visit(problem or GAME)
    if not problem:
        new(page)
        click(page, "[data-stone-tool=w]", "C3", "[data-tab=ask]")
    old = shown(page)
    play(page, "G3", "#leave", "[data-tab='set up']", "[data-stone-tool=b]", "G3", "H3")
    click(page, "[data-tab=ask]", "G5", "#leave")
    assert shown(page) == old | {"XG3", "XH3"}
    saved = save(page)
    assert expected(saved, 0) == shown(visit(saved)) == old | {"XG3", "XH3"}
    record = goeval.load(saved)
    assert ["G3"] in lines(saved) and (record.moves, problem_lines(saved)) == ([], [1])
    assert not any(record.variation(n + 1).warnings for n in range(record.variations))
    assert shown(click(page, "#variations :text('Other stones')")) == old


def test_a_problem_keeps_its_answer_once_a_correction_is_undone(visit):
    saved = save(click(visit(PROBLEM), "[data-tab='set up']", "G3", "G3"))
    assert lines(saved) == [["B8"]] and expected(saved, 0) == expected(PROBLEM, 0)


def test_from_a_try_on_stones_set_up_in_a_game_the_way_back_is_by_them(visit):
    page = visit(GAME)
    end = shown(page)
    play(click(page, "[data-tab='set up']", "A1", "[data-tab=ask]"), "D4")
    says(page, "#leave", "Back to the set-up")
    assert shown(click(page, "#leave")) == end | {"XA1"}
    assert shown(click(page, "#leave")) == end == shown(visit(save(page)))


def test_moves_on_a_new_board_are_its_game(visit):
    page = visit(GAME)
    new(page)
    play(click(page, "[data-tab=ask]"), "D4", "Q16", "Q4", "#take-back", "D16")
    says(page, "#where", "Move 3: Black D16")
    assert lines(save(page)) == [["D4", "Q16", "D16"]]
