"""The names of moves."""

import random

import numpy as np
import pytest

import goeval
from goeval import Board, name_move


def names(diagram: str, size: int = 19) -> tuple[str, ...]:
    """Of Black's move at *, with the diagram in the lower left corner."""
    rows = [row.ljust(size, ".") for row in diagram.split()]
    rows = ["." * size] * (size - len(rows)) + rows
    board = Board.from_diagram("\n".join(rows).replace("*", "."))
    return name_move(board, divmod("".join(rows).index("*"), size))


@pytest.mark.parametrize(
    ("name", "diagram"),
    [
        ("4-4 point", "...* . . ."),
        ("approach", "...O .....* . ."),
        ("enclosure", "..X ....* . ."),
        ("pincer", "...X .....O.* . ."),
        ("3-3 invasion", "...O ..* . ."),
        ("invasion", "......O..*..O . ."),
        ("extension", "......X..* . ."),
        ("slide", "...O .....X ...* ."),
        ("shoulder hit", ".........* ........O . ."),
        ("cap", ".........* . .........O . ."),
        ("attachment", "........O* . . . . ."),
        ("hane", "........XO .........* . . . . ."),
        ("cut", "........XO ........O* . . . . ."),
        ("wedge", ".......O*O . . . . ."),
        ("connection", "........OX ........X* . . . . ."),
        ("peep", ".......O.O ........* . . . . . ."),
        ("jump", ".......X.* . . . . . . ."),
        ("double atari", "......X.X .....XO*OX . . . ."),
        ("ladder", "....X ...XO* ...X.. . ."),
        ("net", "....X.* ....XO .....XX . . ."),
        ("snapback", "XXXX OOOX .*OX"),
        ("throw-in", "..OO .O*.O"),
        ("capture", ".X XO* .X"),
    ],
)
def test_a_textbook_move_has_its_name_first(name, diagram):
    assert names(diagram)[0] == name


def test_a_broken_ladder_is_only_an_atari():
    ladder = "....X ...XO* ...X.. . ."
    assert names(ladder)[:2] == ("ladder", "atari")
    assert names(ladder.removesuffix(". .") + "......O .")[0] == "atari"


def test_a_placement_in_an_eye_space_is_no_net():
    board = Board.from_diagram("XXXX.X\nOOOXXX\n..OOX.\n...OXX")
    found = goeval.solve(board, "D1", to_play="b", nodes=5000)
    assert (found.move, "net" in found.explanation) == ("B1", False)
    assert "net" not in name_move(board, "B1")


def test_a_pass_is_named_and_an_illegal_move_refused():
    board = Board(9)
    board.play("b", "E5")
    assert name_move(board, "pass") == ("pass",)
    with pytest.raises(goeval.IllegalMoveError, match="E5"):
        name_move(board, "E5")


def test_names_are_true_and_the_same_however_the_board_is_turned():
    rng, board, seen = random.Random(1), Board(11, 9), set()
    for _ in range(110):
        mover = board.to_play
        legal = [p for p in np.ndindex(9, 11) if board.is_legal(mover, p)]
        move, before = rng.choice(legal), board.copy()
        found = name_move(board, move)
        board.play(mover, move)
        seen.update(found)
        vertex = board.moves[-1][1]
        touched = [s for s in before.strings() if vertex in s.liberties and s.colour != mover]
        left = [len(board.string(s.stones[0]).liberties) for s in touched if board[s.stones[0]]]
        assert ("capture" in found) == (board.captures != before.captures)
        assert ("atari" in found) == (1 in left) and ("ladder" not in found or 1 in left)

        grid = before.to_array() * (1 if mover == "b" else -1)
        grid[move] = 2
        turned = np.rot90(grid.T if rng.random() < 0.5 else grid, rng.randrange(4))
        sign = rng.choice((1, -1))
        other = Board.from_array(np.where(turned == 2, 0, turned * sign))
        other.to_play = "b" if sign == 1 else "w"
        assert name_move(other, tuple(map(int, np.argwhere(turned == 2)[0]))) == found
    assert {"capture", "atari", "cut", "hane"} <= seen
