"""Proofs by relevance zones: against plain search, through their files, and kept across a game."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
import scrambling

import goeval
from goeval import Board, GoevalError
from goeval._core.board import point_of
from goeval.go.budget import Budget
from goeval.go.position import Position
from goeval.proofs.sgf import read_proof, write_proof
from goeval.reading.certainty import Assumed
from goeval.reading.fight import Fight
from goeval.reading.read import read
from goeval.reading.result import Grade
from goeval.reading.zones import proved
from goeval.records.loading import load_game
from goeval.status.judge import Judge
from goeval.status.readings import Memory
from goeval.tsumego.solve import solution

NODES = 30_000
SEVEN_ON_THE_SIDE = """
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . . . . . . . . . . . . .
    . O O O O O O O O O O O .
    . O O X X X X X X X O O .
    . . . . . . . . . . . . .
"""
BROKEN_WALL = """
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    O O O O . . . . .
    X X X X O O O . .
    . . . X X X O . .
    . . . . . . O . .
"""


def solved(diagram, point, to_play, nodes=NODES):
    board = Board.from_diagram(diagram)
    return board, goeval.solve(board, point, to_play=to_play, nodes=nodes)


def proof_of(diagram, point, to_play):
    sgf = goeval.export_proof(*solved(diagram, point, to_play), nodes=NODES)
    return read_proof(load_game(sgf, 1, 1, advice=""))


def branches(branch):
    yield branch
    for child in branch.children:
        yield from branches(child)


def holds(proof):
    return goeval.verify(write_proof(proof)).holds


def test_a_result_stands_when_all_outside_its_zone_is_scrambled():
    rng, seen = random.Random(1), Counter()
    while seen["all"] < 600:
        assert scrambling.check(rng, seen) is None
    assert min(seen[kind] for kind in ("life", "kill", "ko", "race", "ban")) > 0


def test_scrambling_finds_a_zone_that_is_too_small():
    rng = random.Random(1)
    assert any(scrambling.check(rng, Counter(), forget=3) for _ in range(200))


def test_a_life_in_the_open_assumes_nothing():
    board, found = solved(SEVEN_ON_THE_SIDE, "D2", "b")
    assert (found.outcome, found.certainty, found.walls) == ("wins", "proved", ())
    assert {found.move, "D2"} <= set(found.zone)
    assert all(int(point[1:]) <= 3 for point in found.zone)
    checked = goeval.verify(goeval.export_proof(board, found))
    assert (checked.certainty, checked.move, checked.region) == ("proved", found.move, ())


def test_a_kill_names_only_the_walls_that_it_touches():
    board = Board.from_diagram(SEVEN_ON_THE_SIDE)
    board.setup(white=["F6", "G6"])
    found = goeval.solve(board, "D2", to_play="w", nodes=NODES)
    assert (found.outcome, found.certainty) == ("wins", "proved-given-walls")
    assert (found.walls, bool(found.zone)) == (("B3",), True)
    assert goeval.verify(goeval.export_proof(board, found)).certainty == "proved-given-walls"


def test_a_zone_proves_what_the_limit_is_too_short_for_in_the_region():
    diagram = "OX......XO\nOX..X.X.XO\nOXXXXXXXXO\nOOOOOOOOOO\n..........\n.........."
    board, found = solved(diagram, "B5", "w", nodes=1000)
    assert (found.outcome, found.certainty) == ("loses", "proved")
    assert goeval.verify(goeval.export_proof(board, found)).zone


def test_the_race_of_the_readme_is_proved():
    board = goeval.load(Path(__file__).parents[2] / "sgf_samples/race-big-eye.sgf").board()
    found = goeval.solve(board, "A3", "E3", nodes=NODES)
    assert goeval.verify(goeval.export_proof(board, found)).holds


def test_small_fights_of_every_kind_are_exported_and_hold():
    rng, seen = random.Random(2), Counter()
    while min(seen[kind] for kind in ("proved", "proved-given-walls", "ko")) < 2:
        question = scrambling.random_question(rng)
        if (board := scrambling.board_of(question.rows)) is None:
            continue
        position, mover = Position(board), rng.choice([1, 2])
        fight = Fight(position, (position.chain(point_of(board, min(question.targets))),))
        estimate = read(fight, mover, Budget(nodes=500)).assuming(Assumed.REGION)
        result = proved(estimate, budget := Budget(nodes=1000))
        if result.zone:
            found = solution(replace(result, line=(result.best_move,)), budget)
            checked = goeval.verify(goeval.export_proof(board, found, nodes=NODES))
            assert (checked.fault, checked.certainty) == (None, found.certainty), question
            seen.update([found.certainty, *["ko"] * bool(found.ko)])


@pytest.mark.parametrize("to_play", "bw")
def test_a_zone_without_a_point_of_the_eye_space_fails(to_play):
    proof = proof_of(SEVEN_ON_THE_SIDE, "D2", to_play)
    assert holds(proof)
    for point in "E1", "F1", "G1", "H1", "J1":
        zone = tuple(other for other in proof.zone if other != point)
        assert not holds(replace(proof, zone=zone))


def test_a_proof_holds_on_just_the_boards_that_agree_with_its_zone():
    proof = proof_of(SEVEN_ON_THE_SIDE, "D2", "b")
    for point in ("E1", "F1", "G1", "H1", "G5", "A7"):
        board = proof.board.copy()
        board.setup(white=[point])
        moved = replace(proof, board=board)
        assert holds(moved) == (point not in proof.zone)


def test_a_forged_tree_fails():
    proof = proof_of(SEVEN_ON_THE_SIDE, "D2", "b")
    (tree,) = proof.trees
    assert not holds(replace(proof, move="PASS"))
    reply = tree.root.children[0]
    answers = reply.children
    for forged in ([], answers[1:], answers[-1:]):  # the hardest is first, and the pass last
        reply.children = forged
        assert not holds(proof)
    reply.label, reply.children = (
        10**6,
        [replace(one, children=[], reference=10**6) for one in answers],
    )
    assert "earlier position" in goeval.verify(write_proof(proof)).fault


def test_a_kill_fails_without_its_wall():
    assert not holds(replace(proof_of(SEVEN_ON_THE_SIDE, "D2", "w"), walls=()))


def test_a_zone_and_a_region_are_not_mixed():
    proof = proof_of(SEVEN_ON_THE_SIDE, "D2", "b")
    with pytest.raises(GoevalError, match="has no XR"):
        holds(replace(proof, region=("A1",)))


@pytest.mark.parametrize("mover", [1, 2])
def test_a_doubtful_death_is_corrected_by_a_proof_of_life(mover):
    position = Position(board := Board.from_diagram(BROKEN_WALL))
    fight = Fight(position, (position.chain(point_of(board, "A3")),))
    truth = read(fight, mover, Budget(nodes=NODES))
    wrong = Grade.FAILS if mover == 1 else Grade.WORKS
    guess = replace(truth, grade=wrong, second=None, is_clear=False, assumed=Assumed.HEURISTIC)
    result = proved(guess, budget := Budget(nodes=NODES))
    found = solution(result, budget)
    assert (found.outcome, found.certainty) == ("wins" if mover == 1 else "loses", "proved")
    assert goeval.verify(goeval.export_proof(board, found)).holds


def test_a_game_does_not_read_again_what_its_zone_still_shows():
    board, memory = Board.from_diagram(SEVEN_ON_THE_SIDE), Memory()
    board.setup(black=["D1", "K1"])

    def nodes_to_prove():
        judge, budget = Judge(board, memory=memory), Budget(nodes=NODES)
        group = judge.position.group(judge.position.chain(point_of(board, "D2")))
        judge.readings.read([(group, ())], budget)
        status = judge.readings.alone(group)
        assert (status.fate, status.certainty) == ("alive", "proved")
        return budget.spent - len(judge.readings.fight(group, (), budget).points)

    assert nodes_to_prove() > 0
    board.setup(white=["G6"])
    assert nodes_to_prove() == 0
    board.setup(white=["E1", "J1"])
    assert nodes_to_prove() > 0


def test_a_full_table_ends_the_search_without_a_proof():
    board = Board(13)
    board.setup(black=["C3", "C4"], white=["D4", "D3", "C6", "F3"])
    found = goeval.solve(board, "C3", to_play="b", nodes=3000, table_mb=0.01)
    assert (found.certainty, found.zone) == ("estimated", ())
