import json
import random
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from small_fights import Fight, State, TooLargeError, ko_fight, random_fight

import goeval
from goeval import Board, GoevalError
from goeval.cli import main
from goeval.go.board import vertices
from goeval.records.proofs.model import Branch, Tree
from goeval.records.proofs.sgf import read_proof, write_proof

NODES = 200_000

THREE = "oX...Xo oXXXXXo ooooooo #######"
CORNER_KO = ".o.Xo oXXXo XXooo ooo## #####"
SEKI = "oX.ooo.Xo oXXXXXXXo ooooooooo #########"
RACE_SEKI = "oX.Ox oX.Ox oXXOx oooxx #####"
NEEDLESS_KO = "X.xOOOx XXo..Ox X.xxoxx o.oooxx #######"
LONG_RACE = "o.XO.x " * 16 + "oooxxx ######"


def solve(fight, to_play):
    return goeval.solve(
        fight.board,
        min(fight.targets),
        min(fight.stake, default=None),
        to_play=to_play,
        region=sorted(fight.region),
        nodes=NODES,
    )


def export(diagram, to_play, nodes=NODES):
    fight = Fight.parse(diagram)
    return goeval.export_proof(fight.board, solve(fight, to_play), nodes=nodes)


def opened(diagram, to_play):
    return read_proof(goeval.load(export(diagram, to_play)))


def fault(proof, **changes):
    changed = replace(proof, statement=replace(proof.statement, **changes))
    return goeval.verify(write_proof(changed)).fault


def branches(branch):
    yield branch
    for child in branch.children:
        yield from branches(child)


@pytest.mark.parametrize(
    ("diagram", "to_play", "outcome", "ko", "claims"),
    [
        (THREE, "b", "wins", None, 1),
        (THREE, "w", "wins", None, 1),
        (THREE.replace("...", ".o."), "b", "loses", None, 1),
        (CORNER_KO, "b", "wins", "good", 2),
        (SEKI, "b", "seki", None, 2),
        (SEKI, "w", "seki", None, 2),
        (RACE_SEKI, "b", "seki", None, 4),
        ("X.XO.O .XXOO. XXXOOO", "w", "both-live", None, 3),
        (NEEDLESS_KO, "b", "both-live", None, 4),
    ],
)
def test_each_outcome_is_proved_and_needs_every_claim(diagram, to_play, outcome, ko, claims):
    found = goeval.verify(export(diagram, to_play))
    assert (found.holds, found.outcome, found.ko, found.trusted) == (True, outcome, ko, ())
    assert len(found.claims) == claims
    proof = opened(diagram, to_play)
    for tree in proof.trees:
        others = [other for other in proof.trees if other is not tree]
        assert "the outcome needs a tree" in fault(replace(proof, trees=others))
    for other in {"wins", "loses", "seki", "both-live"} - {outcome}:
        # With no rival, a seki is also a win for the side that survives, and a loss for the other.
        is_true_too = diagram == SEKI and other == ("wins" if to_play == "b" else "loses")
        assert (fault(proof, outcome=other) is None) == is_true_too
    for other in {None, "good", "bad"} - {ko}:
        assert fault(proof, ko=other)


@pytest.mark.parametrize("make", [random_fight, ko_fight])
def test_whatever_is_solved_can_be_verified(make):
    rng, outcomes = random.Random(1), Counter()
    for _ in range(40):
        fight = make(rng, 6)
        solution = solve(fight, rng.choice("bw"))
        if solution.certainty == "estimated":
            continue
        found = goeval.verify(goeval.export_proof(fight.board, solution, nodes=NODES))
        assert found.holds, (str(fight), found.fault)
        for name in ("outcome", "ko", "move", "stones", "against", "region", "to_play"):
            assert getattr(found, name) == getattr(solution, name)
        outcomes[found.outcome] += 1
    assert len(outcomes) > 1 and outcomes.total() > 20


def test_no_proof_holds_on_a_board_where_its_claim_is_false():
    """Moves each tree to boards a stone away, and asks brute force who really wins there."""
    rng, seen = random.Random(2), Counter()
    while seen.total() < 100:
        fight = ko_fight(rng, 4)
        solution = solve(fight, rng.choice("bw"))
        if fight.stake or solution.certainty == "estimated":
            continue
        if {*map(fight.core, solution.stones)} != {*map(fight.core, fight.targets)}:
            continue
        proof = read_proof(goeval.load(goeval.export_proof(fight.board, solution, nodes=NODES)))
        claim, text = proof.trees[0].claim, str(fight)
        mover, sign = ("X", -1) if solution.to_play == "b" else ("O", 1)
        for i in rng.choices([i for i, symbol in enumerate(text) if symbol in "xo."], k=5):
            with suppress(GoevalError, TooLargeError):
                other = Fight.parse(text[:i] + rng.choice("o.") + text[i + 1 :])
                region = vertices(other.board, map(other.core, other.region))
                walls = tuple(string.stones[0] for string in other.board.strings())
                holds = not fault(replace(proof, walls=walls), board=other.board, region=region)
                state = State(other.rows, mover, sign * claim.threats)
                is_true = other.winners([state], 300)[state] == "XO"[claim.winner == "w"]
                assert is_true or not holds, (text, str(other))
                seen[is_true, holds] += 1
    assert min(seen[False, False], seen[True, True]) >= 5


@pytest.mark.parametrize(("diagram", "to_play"), [(THREE, "w"), (RACE_SEKI, "b"), (CORNER_KO, "b")])
def test_every_branch_is_needed(diagram, to_play):
    proof = opened(diagram, to_play)
    for tree in proof.trees:
        for branch in list(branches(tree.root)):
            for i, child in enumerate(branch.children[:]):
                del branch.children[i]
                assert "a missing branch" in fault(proof)
                branch.children.insert(i, child)
    assert fault(proof) is None


def line(*moves):
    return [Branch(moves[0], line(*moves[1:]))] if moves else []


def with_root(proof, root):
    return replace(proof, trees=[Tree(proof.trees[0].claim, root)])


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["B4"], "an illegal move: B4 is on a stone"),
        (["A1"], "an illegal move: A1 is outside the region"),
        (["C4"], "after C4: a missing branch: Black D4 has no answer"),
    ],
)
def test_a_wrong_first_move_is_rejected(moves, cause):
    assert cause in fault(with_root(opened(THREE, "w"), Branch(children=line(*moves))))


def test_a_losing_branch_is_rejected():
    proof = opened(THREE, "w")
    answers = [*line("D4"), *line("E4"), *line("PASS")]
    found = fault(with_root(proof, Branch(children=[Branch("PASS", [*answers, *line("C4")])])))
    assert found == "claim 1, after PASS D4: a losing branch: Black has two eyes"


def test_suicide_and_a_ko_without_a_threat_are_illegal():
    proof = opened(CORNER_KO.replace(".o.X", ".oXX").replace("oXXXo", "oXXX."), "w")
    assert "A5 is suicide" in fault(with_root(proof, Branch(children=line("A5"))))
    proof = opened(CORNER_KO, "b")
    with_threats = next(tree for tree in proof.trees if tree.claim.threats)
    poorer = replace(with_threats, claim=replace(with_threats.claim, threats=0))
    assert "retakes a ko without a threat" in fault(replace(proof, trees=[poorer]))


def test_an_attacker_may_not_go_round_in_circles():
    proof = opened(THREE, "w")
    vital = proof.trees[0].root.children[0]
    vital.label = 999
    waiting = next(child for child in vital.children if child.move == "PASS")
    kept, waiting.children = waiting.children, [Branch("PASS", reference=999)]
    vital.children.append(Branch("PASS", kept))  # other lines refer to positions in there
    assert fault(proof) == "claim 1, after D4 PASS PASS: a circular reference: White gets nowhere"


def test_a_reference_must_lead_to_the_same_position_shown_in_full():
    proof = opened(SEKI, "w")
    first = proof.trees[0].root.children[0]
    for label, reference, cause in [
        (999, 999, "a circular reference"),
        (None, 998, "there is no position 998"),
        (None, 997, "this is not position 997"),
    ]:
        proof.trees[0].root.label = 997
        proof.trees[0].root.children.append(Branch(first.move, label=label, reference=reference))
        assert cause in fault(proof)
        proof.trees[0].root.children.pop()
    assert fault(proof) is None


def test_the_statement_must_be_the_one_proved():
    proof = opened(THREE, "w")
    assert "Black is captured, with 4 ko threats for Black, after C4" in fault(proof, move="C4")
    assert "takes no ko" in fault(proof, banned="C4")
    assert "makes A4 safe" in fault(replace(proof, walls=()))
    assert "has none but a pass" in fault(opened(THREE.replace("...", ".o."), "b"), move="C4")


def test_a_ko_ban_at_the_start_is_kept():
    board = Fight.parse(CORNER_KO).board
    board.play("b", "A5")
    solution = goeval.solve(board, "D5", to_play="w", nodes=NODES)
    found = goeval.verify(goeval.export_proof(board, solution))
    assert (found.holds, found.banned, found.ko) == (True, "A4", "bad")


@pytest.mark.parametrize(
    ("diagram", "outcome", "ko"),
    [
        ("X.xOOOx XXo..Ox ..xx..x o.oooxx #######", "both-live", None),
        ("X.xOOOx XXo..Ox ..XX.xx o.oooxx #######", "wins", "bad"),
    ],
)
def test_retaking_a_ko_counts_as_an_attack_unless_it_risks_the_race(diagram, outcome, ko):
    fight = Fight.parse(diagram)
    board = fight.board
    board.play("w", "B5")
    solution = goeval.solve(board, "A5", "F5", region=[*fight.region, "C5"], nodes=NODES)
    assert (solution.outcome, solution.ko) == (outcome, ko)
    if outcome == "both-live":
        proof = read_proof(goeval.load(goeval.export_proof(board, solution)))
        assert fault(proof) is None
        assert [tree.claim.defender for tree in proof.trees if "C5" in (tree.only or ())] == ["b"]


def test_short_cuts_are_listed_as_taken_on_trust():
    found = goeval.verify(export(LONG_RACE, "b", nodes=3000))
    assert found.holds
    assert [(node.claim, node.line, node.rule) for node in found.trusted] == [
        (0, (found.move,), "counted")
    ]
    proof = opened(THREE, "w")
    vital = proof.trees[0].root.children[0]
    vital.merged = ("C4",)
    assert goeval.verify(write_proof(proof)).trusted[0].rule == "merged liberties"
    vital.merged = ("A1",)
    assert "A1 is merged, but is no liberty" in fault(proof)


def test_a_proof_needs_no_walls_among_pass_alive_stones():
    board = Board.from_diagram("X...XO.\nXXXXXOO\nOOOOOO.\n")
    found = goeval.verify(goeval.export_proof(board, goeval.solve(board, "A3", to_play="w")))
    assert (found.holds, found.certainty, found.walls) == (True, "proved", ())


def test_what_is_not_proved_is_not_exported():
    fight = Fight.parse(THREE)
    solution = solve(fight, "w")
    for board, changes, limit, cause in [
        (fight.board, {"certainty": "estimated"}, NODES, "is an estimate"),
        (fight.board, {"move": "C4"}, NODES, "did not show that Black is captured"),
        (fight.board, {}, 1, "within the limit"),
        (Board(7, 4), {}, NODES, "not one of this board"),
    ]:
        with pytest.raises(GoevalError, match=cause):
            goeval.export_proof(board, replace(solution, **changes), nodes=limit)


# As the first release writes it. Later ones must go on reading it.
STORED = b"""(;FF[4]GM[1]SZ[5:4]PL[B]XP[goeval-proof:1]XO[wins]XM[ba]
AB[da][ab:db]AW[ea:ec][ac:dc]XS[da][ab:db]XR[aa:ca]XW[ea]
;XD[B]XG[survival]XH[-4]XV[B];B[ba])"""


def test_version_1_is_read():
    found = goeval.verify(STORED)
    assert (found.holds, found.certainty, found.walls) == (True, "proved-given-walls", ("E4",))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"XP[goeval-proof:1]", b"", "not a proof"),
        (b"proof:1", b"proof:2", "version 2"),
        (b";B[ba])", b";B[b", "damaged"),
        (b"XO[wins]", b"XO[draws]", "must be one of"),
        (b"XM[ba]", b"", "one value of XM"),
        (b"XS[da]", b"XS[ea]", "one colour"),
        (b"XW[ea]", b"XA[da]", "other colour"),
        (b"XR[aa:ca]", b"XR[zz]", "not on the board"),
        (b"XH[-4]", b"XH[many]", "whole number"),
        (b"XD[B]", b"XD[W]", "XA lists no stones"),
        (b";B[ba]", b";W[ba]", "not Black's"),
        (b";B[ba]", b";B[ba]AB[aa]", "only the root"),
        (b";B[ba]", b";B[];W[]" * 200, "longer than 250"),
    ],
)
def test_a_file_that_is_no_proof_names_the_cause(old, new, cause):
    with pytest.raises(GoevalError, match=cause):
        goeval.verify(STORED.replace(old, new))


def test_damage_never_crashes_the_check():
    rng, sgf, results = random.Random(3), export(NEEDLESS_KO, "b"), Counter()
    for _ in range(300):
        start, source = rng.randrange(len(sgf)), rng.randrange(len(sgf))
        size = rng.choice([1, 1, 2, 6])
        damaged = sgf[:start] + sgf[source : source + size] + sgf[start + size :]
        try:
            results[goeval.verify(damaged).holds] += 1
        except GoevalError:
            results[None] += 1
    assert len(results) == 3


def run(sgf, *options):
    command = [sys.executable, "-m", "goeval", "verify", "-", *options]
    return subprocess.run(command, input=sgf, capture_output=True, timeout=120)


def test_the_exit_status_tells_a_false_proof_from_bad_input():
    holds, fails = run(STORED), run(STORED.replace(b";B[ba]", b";B[aa]"), "--json")
    assert (holds.returncode, fails.returncode) == (0, 1)
    assert b"Assumed safe: the strings at E4" in holds.stdout
    assert "a missing branch" in json.loads(fails.stdout)["fault"]
    bad = run(b"(;SZ[9];B[aa])")
    assert (bad.returncode, bad.stdout, bad.stderr.count(b"\n")) == (2, b"", 1)
    trusting = run(export(LONG_RACE, "b", nodes=3000), "--strict")
    assert trusting.returncode == 1
    assert b"On trust, in claim 1 after" in trusting.stdout


def test_solve_writes_a_proof_or_says_why_not(tmp_path, capsys):
    source, proof = tmp_path / "three.sgf", tmp_path / "proof.sgf"
    source.write_bytes(export(THREE, "w"))

    def status(*options):
        with pytest.raises(SystemExit) as stop:
            main(["solve", str(source), *options])
        return stop.value.code, capsys.readouterr().err

    for options, cause in [
        (["--proof", str(proof)], "name one with --at"),
        (["--at", "B4", "--proof", str(source)], "is an input"),
        (["--at", "B4", "--proof", str(proof), "-o", str(proof)], "different names"),
        (["--at", "A4", "--nodes", "1", "--proof", str(proof)], "is an estimate"),
    ]:
        code, message = status(*options)
        assert (code, cause in message, proof.exists()) == (2, True, False)
    assert status("--at", "B4", "--proof", str(proof)) == (0, "")
    found = goeval.verify(proof)
    assert (found.holds, found.move) == (True, "D4")


def test_stones_inside_an_eye_lose_only_to_two_eyes():
    for to_play, outcome in ("b", "loses"), ("w", "wins"):
        proof = opened("oX.O.Xo oXXXXXo ooooooo #######", to_play)
        assert (proof.statement.inside, proof.statement.outcome) == ("w", outcome)
        assert fault(proof) is None
        assert "a losing branch: Black has captured first" in fault(proof, inside=None)
