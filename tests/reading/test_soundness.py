"""The reader, with all its short cuts, against exhaustive search on brute-force rules."""

import math
import random
from collections import Counter
from contextlib import suppress

import pytest
from small_fights import (
    Fight,
    State,
    TooLargeError,
    begin,
    ko_fight,
    plain_race,
    random_fight,
    solved,
    starts,
)

import goeval
from goeval._core.reading import ENDLESS, THREATS
from goeval._core.truth import NO, YES, Truth

NODES = 100_000


def check_proofs(fight, states, winners, reader=None):
    reader = reader or fight.reader(1)
    for state in states:
        begin(reader, state)
        found = reader.prove(None, NODES)
        assert (found.wins, found.exact) == (Truth.of(winners[state] == state.mover), True), (
            str(fight),
            state,
        )
        if found.wins is YES and found.move:
            after = {fight.core(move): child for move, child in fight.moves(state)}[found.move]
            assert winners[after] == state.mover, (str(fight), state)
        if found.ko_free:
            assert all(winners[s] == winners[state] for s in states if s.mover == state.mover)


def check_judgements(fight, state, winners):
    """Compares what the reader says at a glance all over the game, and counts its reasons."""
    reader, seen, reasons = fight.reader(), set(), Counter()

    def walk(state, depth):
        seen.add(state)
        if (judged := reader.judge()).exact:
            assert judged.wins is Truth.of(winners[state] == state.mover), (
                str(fight),
                state,
                judged,
            )
            reasons[judged.reason] += 1
        for move, child in () if fight.winner(state) or depth > 20 else fight.moves(state):
            if child not in seen:
                reader.push(fight.core(move))
                walk(child, depth + 1)
                reader.pop()

    begin(reader, state)
    walk(state, 0)
    return reasons


@pytest.mark.parametrize("make", [random_fight, ko_fight])
def test_the_reader_agrees_with_a_search_that_has_no_table(make):
    rng, seen = random.Random(1), Counter()
    for _ in range(60):
        fight = make(rng, 4)
        with suppress(TooLargeError):
            states = starts(fight)
            winners = {state: fight.search(state, 400) for state in states}
            reader = fight.reader()
            for state in states:
                begin(reader, state)
                wins = reader.prove(None, NODES).wins
                assert wins is Truth.of(winners[state] == state.mover), (str(fight), state)
            # The larger tests rest on the two brute forces agreeing.
            assert winners.items() <= fight.winners(states, 3000).items()
            seen["race" if fight.stake else "life"] += 1
            seen["ko"] += len({(state.mover, winners[state]) for state in states}) > 2
    assert min(seen["race"], seen["life"]) >= 3
    assert seen["ko"] >= (2 if make is ko_fight else 0)


def test_every_short_cut_is_right_wherever_it_is_sure():
    reasons = Counter()
    for fight, states, winners in solved(2, 40, 5, threats=[0]):
        check_proofs(fight, states, winners)
        reasons += check_judgements(fight, states[0], winners)
    assert min(reasons[r] for r in ("counted", "no eye space", "two eyes", "captured")) > 50


def test_one_table_serves_every_number_of_ko_threats():
    kos = 0
    for fight, states, winners in solved(3, 30, 5, ko_fight, threats=range(-2, 3)):
        check_proofs(fight, states, winners, fight.reader(0.01))
        kos += len({(state.mover, winners[state]) for state in states}) > 2
    assert kos >= 5


@pytest.mark.parametrize(
    ("diagram", "sign"),
    [
        ("x.oXXo .XXXXo x.XXoo oooooo ######", -1),
        ("..X.O. oXXOOO oooxx. oooxxx ######", -1),
        ("o..Xo ..XXo .XX.o XXXXo ooooo #####", 1),
    ],
)
def test_a_win_that_outlasts_the_threats_is_proved_for_any_number(diagram, sign):
    fight = Fight.parse(diagram)
    states, reader = [State(fight.rows, "O", sign * n) for n in (1, 4, 7)], fight.reader()
    begin(reader, states[1])
    assert not reader.prove(None, NODES).ko_free
    begin(reader, State(fight.rows, "O", sign * ENDLESS))
    assert reader.prove(None, NODES).ko_free
    check_proofs(fight, states, fight.winners(states, 40_000), reader)


def test_a_win_against_four_threats_alone_is_no_proof():
    fight = Fight.parse("o.XOOO ooXOO. ..XOOO xx.O.O o.ox.. oooxxx ######")
    found = {}
    for threats in THREATS, 9, ENDLESS:
        begin(reader := fight.reader(), State(fight.rows, "X", threats))
        found[threats] = reader.prove(None, NODES).wins
    assert found == {THREATS: YES, 9: NO, ENDLESS: NO}


@pytest.mark.parametrize("make", [random_fight, plain_race])
def test_two_eyes_are_told_from_seki(make):
    answers = Counter()
    for fight, states, winners in solved(4, 14, 5, make, threats=[0], holder="O"):
        check_proofs(fight, states, winners)
        check_judgements(fight, states[0], winners)
        answers.update(winners[state] for state in states)
    assert min(answers["X"], answers["O"]) >= 3


@pytest.mark.parametrize(
    "diagram",
    [
        pytest.param(".oX..O XXXoxO oXooxx oooxxx ######", id="a wall parts the two strings"),
        pytest.param(".X.Ox. oX.Oxx XXOOOO ooxxxx ######", id="an eye holds no liberty"),
        pytest.param("Xoo.x# Xo.Xo# .oooo# ######", id="a captured target is played again"),
    ],
)
def test_rare_fights(diagram):
    fight = Fight.parse(diagram)
    states = starts(fight, [0])
    winners = fight.winners(states, 10_000)
    check_proofs(fight, states, winners)
    assert check_judgements(fight, states[0], winners)


def has_single_strings(fight):
    """So that one stone names each side."""
    sides = filter(None, (fight.targets, fight.stake))
    return all(len(fight.board.string(min(side)).stones) == len(side) for side in sides)


def net_moves(fight, limit):
    """White's moves less Black's up to the capture, by improving a bound on each state's."""
    start = State(fight.rows, "O", THREATS)
    states = list(fight.winners([start], limit))
    value = {state: 0 if fight.winner(state) == "O" else math.inf for state in states}
    moves = {state: list(fight.moves(state)) for state in states[::-1] if not fight.winner(state)}
    while True:
        before = dict(value)
        for state, options in moves.items():
            best, cost = (min, 1) if state.mover == "O" else (max, -1)
            value[state] = best(
                (value[child] + cost * (move is not None) for move, child in options),
                default=math.inf,
            )
        if value == before:
            return value[start]


def test_effective_liberties_agree_with_brute_force():
    rng, seen = random.Random(5), Counter()
    while seen.total() < 25:
        fight = random_fight(rng, 6)
        stone = min(fight.targets)
        string = fight.board.string(stone)
        # The variant chooses its own region, so only fights where that is ours will do.
        region = goeval.solve(fight.board, stone, nodes=1).region
        if fight.stake or not has_single_strings(fight):
            continue
        if {fight.core(p) for p in region} != {fight.core(p) for p in fight.region}:
            continue
        found = goeval.entropy(fight.board, stone, "alternating", nodes=NODES)
        if found.exact:
            with suppress(TooLargeError):
                count = net_moves(fight, 800)
                assert found.effective_liberties == count, str(fight)
                seen["lives" if count == math.inf else count > len(string.liberties)] += 1
    assert min(seen["lives"], seen[True], seen[False]) >= 2


def verdict(fight, to_play, swap):
    """What the reader says, and whether that is proved."""
    diagram = "\n".join(fight.rows)
    if swap:
        diagram = diagram.translate(str.maketrans("XO", "OX"))
    found = goeval.solve(
        goeval.Board.from_diagram(diagram),
        min(fight.targets),
        min(fight.stake, default=None),
        to_play="bw"[to_play != swap],
        nodes=NODES,
    )
    return (found.outcome, found.ko, found.move == "PASS"), found.certainty != "estimated"


@pytest.mark.parametrize("make", [random_fight, ko_fight])
@pytest.mark.slow
def test_turning_the_board_or_swapping_the_colours_changes_nothing(make):
    rng, outcomes = random.Random(6), Counter()
    while outcomes.total() < 40:
        fight, to_play = make(rng, 8), rng.randrange(2)
        found, is_proved = verdict(fight, to_play, False) if has_single_strings(fight) else ((), 0)
        if is_proved:
            for swap in (False, True):
                # Certainty may differ: of two winning moves, one may only outlast the ko threats.
                turned, _ = verdict(fight.turned(rng.randrange(8)), to_play, swap)
                assert turned == found, str(fight)
            outcomes[found[0]] += 1
    assert len(outcomes) > 1


def test_a_count_that_is_called_exact_names_the_winner():
    rng, seen = random.Random(7), Counter()
    while seen.total() < 60:
        fight = plain_race(rng, 6)
        stones = min(fight.targets), min(fight.stake)
        race = goeval.solve(fight.board, *stones, region=sorted(fight.region), nodes=NODES).race
        if race.exact and has_single_strings(fight):
            with suppress(TooLargeError):
                winners = fight.winners(states := starts(fight, [0]), 600)
                for state in states:
                    captures = race.lead("w") >= (state.mover == "X")
                    assert captures == (winners[state] == "O"), (str(fight), race)
                    seen[captures] += 1
    assert min(seen[True], seen[False]) >= 5
