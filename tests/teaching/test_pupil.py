"""A player's level, study and drills."""

import json
import pickle

import pytest
from composed import GAMES, Blind
from playwright.sync_api import expect
from sgfmill import sgf, sgf_moves

import goeval
from goeval.cli import main

HOSTILE = "<img src=x onerror=fail()> [sound:a] {{ 7*7 }}"
PHONE = (360, 640)
KILL, SAVE = GAMES["lets a straight three live"].walled(), GAMES["leaves a straight three"].walled()


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([*map(str, arguments), "--effort", "0.2"])
        return exit.value.code, *capsys.readouterr()

    return run


def games():
    """The pupil misses a kill as Black and a save as White. The last game is other people's."""
    return [
        KILL.sgf(PB=HOSTILE, PW="Shiro", DT="2024-03-09"),
        SAVE.sgf(PB="Kuro", PW=HOSTILE, DT="2024-3-1"),
        KILL.sgf("K11 C1", PB="Kuro", PW="Shiro"),
    ]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    for number, data in enumerate([*games(), games()[0]]):
        (tmp_path / "games" / f"{number}.sgf").write_bytes(data)
    return tmp_path / "games"


@pytest.fixture(scope="module")
def drills():
    record = goeval.load(KILL.sgf())
    record._name = HOSTILE
    return goeval.problems(record, colour="b", rank="5k", effort=0.3)


def test_a_study_counts_every_move_of_either_colour_once(run, folder):
    status, out, _ = run("study", folder, "--player", HOSTILE.upper(), "--json")
    found = json.loads(out)
    reviews = [goeval.review_game(goeval.load(g), player=HOSTILE, effort=0.2) for g in games()[:2]]
    own = [r for v, c in zip(reviews, "bw", strict=True) for r in v.per_move if r.colour == c]
    assert (status, found["player"], found["games"], found["rank"]) == (0, HOSTILE, 2, None)
    assert sum(phase["moves"] for phase in found["phases"].values()) == len(own) == 4
    lost = sum(r.points for r in own if r.theme)
    assert sum(theme["points"] for theme in found["themes"]) == pytest.approx(lost / 2, abs=0.3)
    assert [game["date"] for game in found["trend"]] == ["2024-03-01", "2024-03-09"]
    fights = next(theme for theme in found["themes"] if theme["theme"] == "life and death")
    assert {(e["name"], e["move"]) for e in fights["examples"]} == {("0.sgf", 1), ("1.sgf", 1)}
    assert fights["usual"] is None and "life and death" in found["lessons"]


@pytest.mark.parametrize("command", ["study", "review", "problems -o out.sgf"])
def test_a_name_that_matches_no_game_lists_the_names(run, folder, command, monkeypatch):
    monkeypatch.chdir(folder.parent)
    status, out, err = run(*command.split(), folder, "--player", "Nobody")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert all(name in err for name in ("'Nobody'", "'Kuro'", "'Shiro'"))


def test_the_study_page_fits_a_phone_and_keeps_text_as_text(open_html):
    opening = "(;SZ[19]PB[x]DT[2024-01-0{}];B[{}];W[pd];B[ba];W[dp])"
    records = [goeval.load(opening.format(n, c + "b").encode()) for n, c in enumerate("abcd", 1)]
    for record in records:
        record._name = record._line.header.players["b"] = HOSTILE
    found = goeval.study(records, HOSTILE, rank="5k", effort=0.1)
    assert pickle.loads(pickle.dumps(found)) == found
    assert found.phases["opening"].points > found.phases["opening"].usual > 0
    page = open_html(goeval.study_page(found).encode(), PHONE)
    assert page.text_content("h1") == HOSTILE and page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert page.locator("#trend b").count() == 4
    assert page.locator(".lesson").count() == len(found.lessons) > 0
    assert page.is_visible(".lesson details[open] svg >> nth=0")


def test_a_move_is_more_findable_for_a_stronger_player():
    board = goeval.load(KILL.sgf()).board(0)
    moments = [goeval.review_move(board, "K10", rank=r, effort=0.3) for r in ("25k", "3d")]
    assert [moment.better for moment in moments] == ["C1", "C1"]
    assert 0 < moments[0].findable < moments[1].findable <= 1


def test_a_drill_is_the_games_position_and_the_reader_agrees_with_its_verdicts(drills):
    tree, game = drills[0], sgf.Sgf_game.from_bytes(KILL.sgf())
    assert goeval.Board.from_sgfmill(sgf_moves.get_setup_and_moves(game)[0]) == tree.board
    assert next(one.move for one in tree.variations if not one.right) == "K10"
    for one in tree.variations:
        after = tree.board.copy()
        after.play("b", one.move)
        assert one.right == (goeval.solve(after, "A2", nodes=5_000).outcome == "loses")
    root = sgf.Sgf_game.from_bytes(tree.to_sgf()).get_root()
    assert [node.has_property("TE") for node in root] == [one.right for one in tree.variations]


def test_a_drill_accepts_each_move_that_wins_a_race():
    race = GAMES["is one move late in a race"].walled()
    tree, *_ = goeval.problems(goeval.load(race.sgf()), colour="b", rank="5k")
    right = {one.move for one in tree.variations if one.right}
    assert len(right) > 1 and right <= set(race.better)


def test_drills_need_nothing_of_an_estimator_but_the_protocol():
    record = goeval.load(GAMES["leaves a straight three"].sgf())
    found = goeval.problems(record, colour="w", estimator=Blind(), effort=0.3)
    assert [tree.solution.move for tree in found] == ["C1"]


def test_a_drill_is_judged_at_once_and_plays_its_line(open_html, drills):
    page = open_html(goeval.problem_sheet(drills[:1]).encode(), PHONE)
    page.press("[data-point=K10]", "Enter")
    assert page.text_content(".status").startswith("Wrong. Black K10. It was played in the game")
    expect(page.locator("[data-stone=C1]")).to_be_attached()
    page.click(".undo")
    page.press("[data-point=C1]", "Enter")
    assert page.text_content(".status strong") == "Right."
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


@pytest.mark.filterwarnings("error:Field contained")
def test_a_deck_imports_twice_and_is_updated_not_doubled(run, folder, drills, tmp_path):
    anki = pytest.importorskip("anki.collection")
    first, second = tmp_path / "first.apkg", tmp_path / "second.apkg"
    assert run("problems", folder / "0.sgf", "--colour", "b", "--rank", "5k", "-o", first)[0] == 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("goeval.teaching.anki.time.time", lambda: first.stat().st_mtime + 60)
        second.write_bytes(goeval.problem_deck([*drills, *drills]))
    collection = anki.Collection(str(tmp_path / "collection.anki2"))
    for path, name in (first, "0.sgf"), (second, "&lt;img"):
        collection.import_anki_package(anki.ImportAnkiPackageRequest(package_path=str(path)))
        (card,) = map(collection.get_card, collection.find_cards("deck:goeval"))
        assert "<svg" in card.question() and name in card.answer()
    assert "<img" not in card.answer() and card.answer_av_tags() == []
    collection.close()


def test_a_game_with_no_clear_mistake_writes_nothing(run, tmp_path):
    (tmp_path / "short.sgf").write_text("(;SZ[9];B[ee];W[cc])")
    status, _, err = run("problems", tmp_path / "short.sgf", "-o", tmp_path / "set.html")
    assert (status, "not written" in err, (tmp_path / "set.html").exists()) == (0, True, False)
