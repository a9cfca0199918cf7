"""The checker's own rules, against brute force in every position that small fights can reach."""

import random
from collections import Counter

import pytest
from small_fights import Fight, ko_fight, plain_race, random_fight, solved, starts, stones

from goeval.go.board import vertices
from goeval.proofs.model import COUNTING_RULES, Claim, Proof
from goeval.proofs.rules import Game, Position
from goeval.proofs.search import Search, TooHardError
from goeval.proofs.shortcuts import Judge, Shortcuts

COLOUR = {"X": "b", "O": "w"}


class Checker:
    """Speaks to the checker in the terms of `small_fights`. White is the claim's winner."""

    def __init__(self, fight, holder):
        self.fight = fight
        targets, stake, region = (
            tuple(map(self.name, sorted(points)))
            for points in (fight.targets, fight.stake, fight.region)
        )
        proof = Proof(
            fight.board,
            to_play="b",
            stones=targets,
            outcome="wins",
            move="",
            against=stake,
            region=region,
        )
        self.game = Game(proof, Claim("b", "survival" if holder == "X" else "eyes", 0, "w"))
        self.judge = Judge(proof.grid)
        # The checker plays a race against a pass-alive string as life and death.
        self.is_comparable = bool(self.game.stake) == bool(stake)

    def winner(self, position, rule):
        return Shortcuts(self.game, position).winner(rule, self.judge.counter)

    def name(self, point):
        return vertices(self.fight.board, [self.fight.core(point)])[0]

    def position(self, state):
        width = len(state.rows[0])
        masks = (sum(1 << r * width + c for r, c in stones(state.rows, s)) for s in "XO")
        banned = state.ban and self.name(state.ban)
        return Position(*masks, COLOUR[state.mover], banned, state.threats)


def check_rules(fights, holder):
    seen = Counter()
    for fight, _, winners in fights:
        checker = Checker(fight, holder)
        for state, winner in winners.items() if checker.is_comparable else ():
            position, where = checker.position(state), (str(fight), state)
            if end := checker.game.end(position):
                assert end[0] == COLOUR[winner], where
                continue
            for rule in COUNTING_RULES:
                found = checker.winner(position, rule)
                assert found in (None, COLOUR[winner]), (rule, *where)
                seen[rule, found] += 1
            following = {checker.name(move): after for move, after in fight.moves(state)}
            moves = checker.game.moves(position)
            assert following.keys() >= set(moves), where
            merged = Shortcuts(checker.game, position).merged(moves)
            kept = [following[move] for move in moves if move not in merged]
            assert any(winners[s] == state.mover for s in kept) == (winner == state.mover), where
            seen["merged"] += bool(merged)
    return seen


@pytest.mark.parametrize("holder", "XO")
@pytest.mark.parametrize("make", [random_fight, ko_fight, plain_race])
def test_no_rule_is_ever_wrong(make, holder):
    count = 25 if make is random_fight else 5
    seen = check_rules(solved(1, count, 5, make, holder=holder), holder)
    assert min(seen["counted", "b"] + seen["counted", "w"], seen["merged"]) >= 10
    assert seen["no eye space", "w"] >= 10 or make is plain_race


def test_moves_are_those_of_the_oracle():
    seen = Counter()
    for fight, _, winners in solved(2, 12, 5, ko_fight):
        checker = Checker(fight, "X")
        for state in winners if checker.is_comparable else ():
            for move, after in fight.moves(state):
                position, name = checker.position(state), checker.name(move)
                assert checker.game.refusal(position, name) is None
                assert checker.game.after(position, name) == checker.position(after)
                seen[move is None, after.threats != state.threats] += 1
    assert len(seen) == 4  # ko threats were spent, and cancelled by bent four


@pytest.mark.parametrize("make", [random_fight, ko_fight])
def test_reading_out_agrees_with_brute_force(make):
    seen = Counter()
    for fight, states, winners in solved(3, 10, 5, make):
        checker = Checker(fight, "X")
        for state in states if checker.is_comparable else ():
            found = checker.judge.read_out(checker.game, checker.position(state))
            assert found == COLOUR[winners[state]], (str(fight), state)
            seen[found] += 1
    assert len(seen) == 2


@pytest.mark.parametrize(("size", "worth"), [(3, 3), (4, 5), (5, 8), (6, 12)])
def test_big_eyes_have_their_published_worth(size, worth):
    """Black has that eye with a stone on its vital point, and White has only outside liberties."""
    top, middle, bottom = {
        3: (".o.X", "XXXX", "XXXX"),
        4: (".o.X", "X.XX", "XXXX"),
        5: (".o.X", "..XX", "XXXX"),
        6: ("..XX", ".o.X", "X.XX"),
    }[size]
    for liberties in worth - 2, worth - 1, worth:
        rows = ["X" + row + "O" * 13 for row in ("XXXX", top, middle, bottom, "XXXX")]
        rows += [("ooooox" + "." * liberties).ljust(18, "x"), "ooooo" + "x" * 13, "#" * 18]
        fight = Fight.parse(" ".join(rows))
        checker = Checker(fight, "X")
        for state in starts(fight, [0]):
            found = checker.winner(checker.position(state), "counted")
            lead = worth - 1 - liberties + (state.mover == "X")
            assert found == ("b" if lead > 0 else "w") or liberties < 2


def test_the_search_solves_games_with_cycles():
    rng, seen = random.Random(4), Counter()
    for _ in range(300):
        game = {n: (rng.random() < 0.5, rng.sample(range(1, 14), 2)) for n in range(1, 13)}
        game[13] = False
        lost = {13}
        for _ in game:
            for n in range(1, 13):
                chooses, following = game[n]
                if (all if chooses else any)(m in lost for m in following):
                    lost.add(n)
        search = Search(game.get, 1000)
        for n in game:
            assert search.lasts(n) == (n not in lost)
            seen[n in lost] += 1
    assert min(seen.values()) > 500
    with pytest.raises(TooHardError):
        Search(lambda n: (True, [n + 1]), 5000).lasts(1)
