import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from small_fights import Fight, State, TooLargeError, ko_fight, plain_race, random_fight, solved
from small_proofs import (
    CORNER_KO,
    LONG_RACE,
    NEEDLESS_KO,
    NODES,
    RACE_SEKI,
    SEKI,
    THREE,
    export,
    solve,
)

import goeval
from goeval import Board, GoevalError
from goeval.go.board import opponent, vertices
from goeval.proofs import counting
from goeval.proofs.model import COUNTING_RULES, Branch, Claim, Proof, Tree
from goeval.proofs.rules import Game
from goeval.proofs.sgf import read_proof, write_proof

FAULTS = Path(__file__).parent.parent / "data" / "faults"


def opened(diagram, to_play):
    return read_proof(goeval.load(export(diagram, to_play)))


def fault(proof, **changes):
    return goeval.verify(write_proof(replace(proof, **changes))).fault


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
    poorer = with_threats._replace(claim=replace(with_threats.claim, threats=0))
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
    assert "Black is captured, with any number of ko threats for Black, after C4" in fault(
        proof, move="C4"
    )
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


def test_a_long_race_is_counted_by_the_checker():
    sgf = export(LONG_RACE, "b", nodes=3000)
    found = goeval.verify(sgf)
    assert (found.certainty, found.trusted, found.nodes) == ("proved-given-walls", (), 2)
    # With a liberty less for Black, the same tree is a forgery.
    proof = read_proof(goeval.load(sgf))
    board = proof.board.copy()
    board.setup(white=["B10"])
    assert 'ends with "counted", but White wins' in fault(proof, board=board)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("forged-proof", 'after C4: the line ends with "counted", which does not apply here'),
        ("race-inside-proof", "White is said to be inside, but survives too"),
    ],
)
def test_false_proofs_that_the_first_release_accepted(name, cause):
    found = goeval.verify(FAULTS / f"{name}.sgf")
    assert (found.holds, found.certainty) == (False, None)
    assert cause in found.fault


def test_a_bent_four_is_a_ko_unless_the_attacker_can_wait():
    """White must make the shape at once here. Version 1 took Black's threats away all the same."""
    old = goeval.verify(FAULTS / "bent-four-proof.sgf")
    assert (old.holds, old.ko, old.certainty) == (True, None, "on-trust")
    assert old.trusted == (goeval.TrustedNode(0, ("C5", "C4"), "bent four"),)
    relabelled = (FAULTS / "bent-four-proof.sgf").read_bytes().replace(b"proof:1", b"proof:2")
    assert not goeval.verify(relabelled).holds
    for diagram, ko, move in [
        ("oo.Xo oX.Xo XXXXo ooooo #####", "good", "C5"),
        ("oo.Xo oXXXo .Xooo XXo## ooo## #####", None, "PASS"),
    ]:
        found = goeval.verify(export(diagram, "w"))
        assert (found.outcome, found.ko, found.move) == ("wins", ko, move)
        assert found.certainty == "proved-given-walls"


def test_a_win_against_four_threats_alone_is_on_trust():
    """Nine threats would win for White."""
    fight = Fight.parse("o.XOOO ooXOO. ..XOOO xx.O.O o.ox.. oooxxx ######")
    solution = solve(fight, "b")
    assert solution.certainty == "estimated"
    forged = replace(solution, certainty="proved-given-walls")
    found = goeval.verify(goeval.export_proof(fight.board, forged, nodes=NODES))
    assert (found.holds, found.certainty) == (True, "on-trust")
    assert {node.rule for node in found.trusted} == {"ko threats"}


@pytest.mark.parametrize(
    "diagram", ["x.oXXo .XXXXo x.XXoo oooooo ######", "..X.O. oXXOOO oooxx. oooxxx ######"]
)
def test_a_win_that_outlasts_the_threats_is_checked_for_any_number(diagram):
    assert goeval.verify(export(diagram, "w")).certainty == "proved-given-walls"


def test_only_moves_that_are_alike_can_be_merged():
    proof = opened("oX...X.o oXXXXX.o oooooooo ########", "b")
    lost = Claim("b", "survival", 4, "w")
    for left_out, cause in [(("D4",), "D4 is merged, but is like no"), (("G3", "G4"), "D4 has no")]:
        others = {"C4", "E4", "G3", "G4", "PASS"}.difference(left_out)
        root = Branch(children=[Branch(move) for move in sorted(others)], merged=left_out)
        assert cause in fault(replace(proof, trees=[Tree(lost, root)]))


def test_what_is_too_hard_to_check_is_on_trust(monkeypatch):
    sgf = export("..XO.x .oXO.x XXXO.x " + "o.XO.x " * 12 + "oooxxx ######", "b", nodes=3000)
    assert goeval.verify(sgf).certainty == "proved-given-walls"
    monkeypatch.setattr(counting, "_STATES", 3)
    found = goeval.verify(sgf)
    assert (found.holds, found.certainty) == (True, "on-trust")
    assert "counted" in {node.rule for node in found.trusted}


def forgeries(rng, fight, mover):
    """Trees that claim a win for whoever really loses, and stop short in every way there is."""
    names = [vertices(fight.board, map(fight.core, s)) for s in (fight.targets, fight.stake)]
    region = vertices(fight.board, map(fight.core, fight.region))
    winner = "b" if mover == "O" else "w"
    proof = Proof(
        fight.board,
        to_play=opponent(winner),
        stones=names[0],
        outcome="loses",
        move="PASS",
        against=names[1],
        region=region,
    )
    claim = Claim("b", "survival", 4, winner)
    game = Game(proof, claim)

    def grow(move, position, depth):
        if game.end(position):
            return Branch(move)
        moves = game.moves(position)
        if not depth or not moves or rng.random() < 0.2:
            return Branch(move, counted=rng.choice(COUNTING_RULES))
        shown = rng.sample(moves, rng.randint(1, len(moves)) if position.mover != winner else 1)
        shown += ["PASS"] * ("PASS" in moves and "PASS" not in shown and position.mover != winner)
        merged = tuple(set(moves) - set(shown)) if position.mover != winner else ()
        children = [grow(m, game.after(position, m), depth - 1) for m in shown]
        return Branch(move, children, merged=merged)

    walls = tuple(string.stones[0] for string in fight.board.strings())
    for depth in 0, 0, 1, 1, 2, 3:
        yield replace(proof, walls=walls, trees=[Tree(claim, grow("", game.start, depth))])


def test_no_short_cut_gets_a_false_claim_past_the_checker():
    rng, causes = random.Random(5), Counter()
    for make in random_fight, ko_fight, plain_race:
        for fight, _, _ in solved(6, 6, 5, make):
            states = [State(fight.rows, "O", 4), State(fight.rows, "X", -4)]
            with suppress(TooLargeError):
                winners = fight.winners(states, 2000)
                for state in (state for state in states if winners[state] == state.mover):
                    for proof in forgeries(rng, fight, state.mover):
                        cause = fault(proof)
                        assert cause and cause.startswith("claim 1"), write_proof(proof)
                        causes[cause.rpartition(", ")[2][:9]] += 1
    assert min(causes["which doe"], causes["but is li"], causes["but White"]) >= 3


def test_a_good_proof_with_one_forged_node_fails():
    """Gives the winner a move that brute force refutes, and ends the line there."""
    rng, refuted = random.Random(7), 0
    for diagram, to_play in (THREE, "w"), (CORNER_KO, "b"), (RACE_SEKI, "w"), (NEEDLESS_KO, "b"):
        fight, proof = Fight.parse(diagram), opened(diagram, to_play)
        tree = next(t for t in proof.trees if t.claim.defender == "b")
        symbol = "XO"[tree.claim.winner == "w"]
        sign = 1 if to_play == "w" else -1
        start = State(fight.rows, "XO"[to_play == "w"], sign * tree.claim.threats)
        winners, todo = fight.winners([start], 20_000), [(tree.root, start)]
        for branch, state in todo:
            moves = {vertices(fight.board, [fight.core(m)])[0]: s for m, s in fight.moves(state)}
            todo += [(c, moves[c.move]) for c in branch.children if c.move in moves]
            bad = [move for move in moves if winners.get(moves[move], symbol) != symbol]
            for move in bad if branch.children else ():
                forged = Branch(move, counted=rng.choice(COUNTING_RULES))
                kept, branch.children = branch.children, [forged, *branch.children]
                assert fault(proof), (diagram, state)
                branch.children, refuted = kept, refuted + 1
    assert refuted >= 10


def test_a_proof_needs_no_walls_among_pass_alive_stones():
    board = Board.from_diagram("X...XO.\nXXXXXOO\nOOOOOO.\n")
    found = goeval.verify(goeval.export_proof(board, goeval.solve(board, "A3", to_play="w")))
    assert (found.holds, found.certainty, found.walls) == (True, "proved", ())


def test_a_best_try_is_no_part_of_a_proof():
    fight = Fight.parse(THREE.replace("...", ".o."))
    sgf = goeval.export_proof(fight.board, replace(solve(fight, "b"), move="C4"))
    assert (goeval.verify(sgf).holds, goeval.verify(sgf).move) == (True, "PASS")


def test_a_group_that_lives_already_may_play_any_move_that_keeps_it_alive():
    fight = Fight.parse("oX.X.X.o oXXXXXXo oooooooo ########")
    solution = replace(solve(fight, "b"), region=("C4", "E4", "G4"), move="G4")
    proof = read_proof(goeval.load(goeval.export_proof(fight.board, solution)))
    assert (proof.move, fault(proof)) == ("G4", None)
    assert "a missing branch" in fault(with_root(proof, Branch(children=line("C4"))), move="C4")
    with pytest.raises(GoevalError, match="did not show that Black survives"):
        goeval.export_proof(fight.board, replace(solution, move="C4"))


def test_what_is_not_proved_is_not_exported():
    fight = Fight.parse(THREE)
    solution = solve(fight, "w")
    for board, changes, limit, cause in [
        (fight.board, {"certainty": "estimated"}, NODES, "is an estimate"),
        (fight.board, {"move": "C4"}, NODES, "did not show that Black is captured"),
        (fight.board, {}, 1, "within the limit"),
        (Board(7, 4), {}, NODES, "not one of this board"),
        (Board(2), {}, NODES, "board"),
        (fight.board, {"outcome": "both-live"}, NODES, "has no outcome"),
        (fight.board, {}, "many", "node limit"),
        (solution, {}, NODES, "Board"),
    ]:
        with pytest.raises(GoevalError, match=cause):
            goeval.export_proof(board, replace(solution, **changes), nodes=limit)
    for wrong in None, "B4", fight.board, goeval.entropy(fight.board, "B4"):
        with pytest.raises(GoevalError, match="expected a Solution"):
            goeval.export_proof(fight.board, wrong)


def test_stones_inside_an_eye_lose_only_to_two_eyes():
    for to_play, outcome in ("b", "loses"), ("w", "wins"):
        proof = opened("oX.O.Xo oXXXXXo ooooooo #######", to_play)
        assert (proof.inside, proof.outcome) == ("w", outcome)
        assert fault(proof) is None
        assert "a losing branch: Black has captured first" in fault(proof, inside=None)


def test_only_a_few_enclosed_stones_can_be_called_inside():
    proof = read_proof(goeval.load(export(LONG_RACE, "b", nodes=3000)))
    assert "White is said to be inside, but is not" in fault(proof, inside="w")
