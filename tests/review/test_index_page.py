"""The pages of several games, as `goeval review` writes them, in headless Chromium."""

import pytest
from composed import GAMES
from pages import point, says

from goeval.cli import main

HOSTILE = "<img src=x onerror=fail()> {{ 7*7 }} " + "long" * 30
PHONE = (360, 640)


@pytest.fixture
def index(open_url, tmp_path):
    game = GAMES["leaves a straight three"].walled()
    (tmp_path / "two.sgf").write_bytes(game.sgf(PB=HOSTILE) + game.sgf(PB="Kuro"))
    output = tmp_path / "all #1.html"
    with pytest.raises(SystemExit, match="0"):
        main(["review", str(tmp_path / "two.sgf"), "--effort=0.2", "--jobs=1", "-o", str(output)])
    (tmp_path / "all").write_text("blank")  # the page may ask for each file whose name starts so
    page = open_url((tmp_path / "all").as_uri(), PHONE)
    page.goto(output.as_uri())
    return page


@pytest.mark.slow
def test_the_index_and_its_pages_link_to_each_other_on_a_phone(index):
    for number, name in enumerate([HOSTILE, "Kuro"]):
        says(index, f"a.card >> nth={number}", name)
        assert index.locator("img").count() == 0
        assert index.evaluate("document.documentElement.scrollWidth") == PHONE[0]
        index.tap(f"a.card >> nth={number}")
        says(index, "h1", name)
        index.tap(":text('All the games')")
    says(index, "h1", "2 games")


def test_the_stones_of_a_moment_are_unsettled_before_it_as_its_card_says(index):
    index.tap("a.card >> nth=1")
    says(index, ".moment.open", "misses a save")
    index.tap(point("B2"))
    says(index, "#tip", "White B2: unsettled")
