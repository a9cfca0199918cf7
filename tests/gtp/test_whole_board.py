"""KataGo's analysis streams, and passing and resigning."""

import io
import re
import time

import pytest
from gtp_client import set_up

from goeval import Board
from goeval.gtp import Engine

CRUSHED = "XXXXXXXOO\nX.X.X.XO.\nXXXXXXXOO\nX.X.X.XO.\nXXXXXXXOO\n" + "X.X.X.XXX\nXXXXXXXXX\n" * 2
INFO = re.compile(r"info move (\w+) visits (\d+) winrate (\S+) .*?scoreLead (\S+) .*?order (\d+)")


def engine_with(diagram, **options):
    engine = Engine(nodes=2000, **options)
    set_up(engine, Board.from_diagram(diagram))
    return engine


@pytest.mark.parametrize(("colour", "sign"), [("b", 1), ("w", -1)])
def test_a_report_is_for_the_side_to_move(colour, sign):
    report = engine_with(CRUSHED).execute(f"kata-analyze {colour} 10 ownership true")
    _, _, winrate, lead, order = INFO.match(report).groups()
    owners = [float(word) for word in report.partition("ownership")[2].split()]
    assert (order, len(owners)) == ("0", 81)
    assert min(sign * (float(winrate) - 0.5), sign * float(lead), sign * owners[0]) > 0.4


def test_visits_grow_until_any_input():
    def requests():
        yield from ("boardsize 9", "kata-analyze b 1 avoid b E5 1 maxmoves 40")
        while replies.getvalue().count("\ninfo") < 3:
            time.sleep(0.01)
        yield "name"

    replies = io.StringIO()
    Engine(nodes=100).serve(requests(), replies)
    reports = [INFO.findall(line) for line in replies.getvalue().splitlines() if "info" in line]
    totals = [sum(int(info[1]) for info in report) for report in reports]
    assert totals == sorted(set(totals))
    assert "E5" not in [info[0] for info in reports[-1]]
    assert replies.getvalue().endswith("\n\n= goeval\n\n")


def test_genmove_analyze_plays_its_first_choice():
    engine = engine_with(".......\n" * 7)
    *_, report, played = engine.execute("kata-genmove_analyze b 50").splitlines()
    assert played == f"play {INFO.match(report)[1]}"
    assert engine.board.moves == [("b", played.split()[1])]


def test_it_resigns_only_when_lost_and_allowed():
    assert engine_with(CRUSHED, resign=True).execute("genmove w") == "resign"
    assert engine_with(CRUSHED, resign=True).execute("genmove b") == "pass"
    assert engine_with(CRUSHED).execute("genmove w") == "pass"
    engine = Engine(nodes=1, resign=True)
    engine.execute("fixed_handicap 9")
    assert engine.execute("genmove w") not in ("resign", "pass")


def test_under_territory_rules_dead_stones_are_left():
    engine = engine_with("O.XO...\n" + "..XO...\n" * 6)
    engine.execute("kgs-rules japanese")
    assert engine.execute("reg_genmove b") == "pass"
    assert engine.execute("kgs-genmove_cleanup b") in ("A6", "B7")
