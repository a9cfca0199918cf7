"""The engine as a class that scripts extend."""

import io
import re
from pathlib import Path

import pytest

from goeval import GoevalError
from goeval.gtp import Engine


def converse(engine, *requests):
    replies = io.StringIO()
    engine.serve(requests, replies)
    return replies.getvalue()


def test_an_added_command_is_answered_and_listed():
    engine = Engine()
    menu = "plist/Liberties/liberties %p"
    engine.add_command("liberties", lambda at: len(engine.board.string(at).liberties), menu=menu)
    assert engine.execute("known_command liberties") == "true"
    assert "liberties" in engine.execute("list_commands").split()
    assert menu in engine.execute("gogui-analyze_commands").splitlines()
    assert converse(engine, "play b A1", "1 liberties a1", "liberties B2", "liberties") == (
        "=\n\n=1 2\n\n? there is no stone at B2\n\n? syntax error: use liberties AT\n\n"
    )


def test_a_careless_handler_cannot_break_the_conversation():
    engine = Engine()
    engine.add_command("gaps", lambda: "a\n\n \nb\r\x1b\n")
    engine.add_command("fault", lambda: 1 / 0)
    assert converse(engine, "gaps", "fault", "name") == (
        "= a\nb  \n\n? ZeroDivisionError: division by zero\n\n= goeval\n\n"
    )


@pytest.mark.parametrize("name", ["", "two words", "12", "a#b", "a\nb", None])
def test_a_name_that_no_client_could_send_is_refused(name):
    with pytest.raises(GoevalError, match="cannot name a command"):
        Engine().add_command(name, print)


def test_engines_share_nothing():
    first, second = Engine(), Engine()
    first.add_command("mine", str)
    first.execute("play b D4")
    assert second.execute("known_command mine") == "false"
    assert second.board["D4"] is None


def test_every_opinion_has_a_name_that_no_backend_hides():
    names = set(Engine().execute("list_commands").split())
    shared = {"name", "version", "protocol_version", "known_command", "list_commands", "quit"}
    shared |= {"boardsize", "rectangular_boardsize", "clear_board", "komi", "play", "undo"}
    shared |= {"fixed_handicap", "place_free_handicap", "set_free_handicap", "loadsgf"}
    shared |= {"time_settings", "kgs-time_settings", "time_left", "kgs-rules", "kata-set-rules"}
    assert shared <= names
    for name in names - shared:
        assert name.startswith(("goeval-", "gogui-")) or f"goeval-{name}" in names


def test_the_manual_has_every_command():
    page = (Path(__file__).parents[2] / "docs" / "gtp.md").read_text("utf-8")
    documented = set()
    for cell in re.findall(r"^\| (`.*?) \|", page, re.MULTILINE):
        for name, star in re.findall(r"`([\w-]+)[^`]*`( \*)?", cell):
            documented |= {name, f"goeval-{name}"} if star else {name}
    assert set(Engine().execute("list_commands").split()) - documented == set()
