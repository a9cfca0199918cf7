"""The reader against an exact solution of small boards, by rules that share nothing with it."""

import random
from dataclasses import replace

import oracle
import pytest

from goeval import Board
from goeval._core.board import stone_of
from goeval._core.reading import read_capture
from goeval.reading.tactics import attack, defend


def forced_captures(rows, target, most):
    """Each (position, attacker to move?, ko point) from which the attacker forces the capture.

    The defender may retake any ko at once. None if there are more than `most` states.
    """
    defender = rows[target[0]][target[1]]
    attacker = oracle.ENEMY[defender]

    def successors(rows, attacking, ko):
        if rows[target[0]][target[1]] == ".":  # a lone stone, which may be taken back
            after = oracle.play(rows, defender, target)
            if after is None or "".join(after).count(attacker) == "".join(rows).count(attacker):
                return [oracle.WON]
            moves = [target]
        else:
            moves = [point for point in oracle.points(rows) if point != ko]
        states = [] if moves == [target] else [(rows, not attacking, None)]
        for move in moves:
            after = oracle.play(rows, attacker if attacking else defender, move)
            if after is None:
                continue
            if after[target[0]][target[1]] == "." and len(oracle.string(rows, target)[0]) > 1:
                states.append(oracle.WON)
            elif not attacking and oracle.is_ko(rows, after, move):
                states.append((after, True, *oracle.string(after, move)[1]))
            else:
                states.append((after, not attacking, None))
        return states

    starts = [(rows, True, None), (rows, False, None)]
    return oracle.forced_wins(starts, successors, most)


def questions(seed, count, sizes):
    rng = random.Random(seed)
    while count:
        columns, lines = rng.choice(sizes)
        rows = oracle.random_position(rng, columns, lines, rng.randint(2, columns * lines // 2))
        target = rng.choice(oracle.points(rows))
        if rows[target[0]][target[1]] != "." and len(oracle.string(rows, target)[1]) < 5:
            count -= 1
            yield rows, target


def test_small_boards_agree_with_brute_force():
    proved = agreed = agreed_quickly = asked = 0
    for rows, target in questions(1, 40, [(3, 2), (4, 2), (3, 3), (4, 3)]):
        won = forced_captures(rows, target, 1200)
        if won is None:
            continue
        board = Board.from_diagram("\n".join(rows))
        for ask, attacking in (attack, True), (defend, False):
            result = ask(board, target, nodes=20_000)
            caught = result.success == attacking and result.ko is None
            truth = (rows, attacking, None) in won
            asked += 1
            agreed += caught == truth
            code = read_capture(board, stone_of(board, target), attacking, None, 20_000).code
            agreed_quickly += (code == attacking) == truth
            if result.certainty == "proved":
                proved += 1
                assert caught == truth, (rows, target, result)
    assert proved > 20
    assert min(agreed, agreed_quickly) > 0.9 * asked


def survives(board, target, rng):
    """Plays random defences, anywhere on the board, against the reader's attacks."""
    defender = board[target]
    attacker = "w" if defender == "b" else "b"
    for _ in range(200):
        result = attack(board, target, nodes=50_000)
        if not result.success or result.ko:
            return True
        board.play(attacker, result.move)
        if board[target] is None:
            return False
        columns, lines = board.size
        legal = [
            (r, c) for r in range(lines) for c in range(columns) if board.is_legal(defender, (r, c))
        ]
        board.play(defender, rng.choice(legal) if legal else "PASS")
    return True


def test_a_proved_capture_beats_every_first_reply():
    rng, checked = random.Random(2), 0
    for rows, target in questions(2, 400, [(5, 5), (6, 5), (7, 4)]):
        board = Board.from_diagram("\n".join(rows))
        result = defend(board, target, nodes=3000)
        if result.success or result.certainty != "proved":
            continue
        for point in oracle.points(rows):
            if board.is_legal(board[target], point):
                reply = board.copy()
                reply.play(board[target], point)
                checked += 1
                assert not survives(reply, target, rng), (rows, target, point)
    assert checked > 200


@pytest.mark.parametrize("ask", [attack, defend])
def test_lines_are_legal_and_colours_do_not_matter(ask):
    for rows, target in questions(3, 100, [(2, 2), (5, 5), (9, 9), (25, 2)]):
        text = "\n".join(rows)
        board = Board.from_diagram(text)
        result = ask(board, target, nodes=1000)
        swapped = Board.from_diagram(text.translate(str.maketrans("XO", "OX")))
        # The colours change the hashes, and so which entries of a full table make way.
        assert replace(ask(swapped, target, nodes=1000), nodes=result.nodes) == result
        assert board.to_diagram() == text
        assert (result.move is not None) == result.success
        first = "bw".index(board[target]) + (ask is attack)
        for number, move in enumerate(result.line):
            board.play("bw"[(first + number) % 2], move)
        if result.certainty == "proved" and result.kind != "safe" and ask is attack:
            assert (board[target] is None) == result.success


def test_proved_verdicts_agree_under_symmetry():
    compared = 0
    for rows, (r, c) in questions(4, 200, [(5, 5), (7, 7)]):
        turned = ["".join(line) for line in zip(*rows, strict=True)][::-1]
        first = attack(Board.from_diagram("\n".join(rows)), (r, c), nodes=3000)
        if first.certainty == "proved":
            board = Board.from_diagram("\n".join(turned))
            second = attack(board, (len(turned) - 1 - c, r), nodes=50_000)
            assert (second.success, second.ko) == (first.success, None), (rows, r, c)
            compared += 1
    assert compared > 50


def test_a_capturing_move_still_wins_when_the_defender_is_asked():
    asked = 0
    for rows, target in questions(5, 200, [(5, 5), (7, 7)]):
        board = Board.from_diagram("\n".join(rows))
        result = attack(board, target, nodes=3000)
        if result.success and not result.ko:
            board.play("w" if board[target] == "b" else "b", result.move)
            if board[target] and (reply := defend(board, target, nodes=3000)).finished:
                asked += 1
                assert not reply.success, (rows, target, result.move, reply)
    assert asked > 30
