from dataclasses import replace

import pytest
from consistency import commands
from consistency.positions import Position
from consistency.run import MOVES, PROOFS, REPLIES, Case, Tally

import goeval


def run(seeds):
    tally = Tally()
    for seed in seeds:
        Case(seed, tally).run()
    return tally


@pytest.mark.slow
def test_no_two_proved_answers_disagree():
    tally = run(range(30))
    print(tally)
    assert not tally.faults, "\n".join(tally.faults)
    kinds = [MOVES, PROOFS, REPLIES, "answers: capture with group", "answers: group with race"]
    assert min(tally.comparisons[kind] for kind in kinds) >= 10
    assert tally.comparisons.total() >= 1000


def cut_short_is_lost(found, nodes):
    is_cut_short = found.certainty == "estimated" and nodes < 100
    changes = {"outcome": "loses", "ko": None, "certainty": "proved-given-walls"}
    return replace(found, **changes) if is_cut_short else found


def never_moves(found, nodes):
    return replace(found, move="PASS")


def loses_every_race(found, nodes):
    return replace(found, outcome="loses", ko=None) if found.against else found


@pytest.mark.parametrize(
    ("flaw", "kinds"),
    [
        (cut_short_is_lost, ["other budget and symmetry"]),
        (never_moves, [MOVES, REPLIES, PROOFS]),
        (loses_every_race, ["group with race"]),
    ],
)
@pytest.mark.slow
def test_a_flawed_reader_is_caught(monkeypatch, flaw, kinds):
    solve = goeval.solve
    monkeypatch.setattr(goeval, "solve", lambda *a, **k: flaw(solve(*a, **k), k["nodes"]))
    tally = Tally()
    case = Case(0, tally)
    case.position = Position(("O.XO.X", "O.XO.X", "O.XO.X", "OOOXXX", *["......"] * 3))
    case.stone, case.region = "C7", ("B7", "B6", "B5", "E7", "E6", "E5")
    for _ in range(3):
        case.run()
    assert all(any(kind in fault for fault in tally.faults) for kind in kinds)


def examined(*rows):
    case = Case(1, tally := Tally(), is_game=True)
    case.position, case.stone = Position(rows), "A2"
    commands.examine(case)
    return tally


@pytest.fixture
def few_nodes(monkeypatch):
    monkeypatch.setattr(commands, "NODES", 3_000)


def test_no_command_contradicts_a_proof_of_another(few_nodes):
    tally = examined(".X.XO.O.", "XXXXOOOO", "OOOOXXXX", "OO.OXX..", "...OXXX.")
    assert not tally.faults, "\n".join(tally.faults)
    assert tally.comparisons[commands.STATUSES] and tally.comparisons[commands.COUNTS]


def test_a_count_that_misses_a_proof_in_one_orientation_is_caught(monkeypatch, few_nodes):
    def flawed(record, **options):
        found = score(record, **options)
        return replace(found, dead=()) if "A2" in found.dead else found

    score = goeval.score
    monkeypatch.setattr(goeval, "score", flawed)
    faults = examined(".X.X.X", "XXXXXX", "OOOOOO", "OOOOOO", "OOOO..").faults
    assert all(
        any(kind in fault for fault in faults) for kind in (commands.STATUSES, commands.COUNTS)
    )
