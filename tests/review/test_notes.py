"""Reviews as SGF, read back by sgfmill and GNU Go."""

import random

import pytest
from composed import GAMES, blind_review
from gtp_client import Client, gnugo
from sgfmill import sgf

import goeval
from goeval.review.game import review_game
from goeval.review.notes import annotated_sgf

RACE = GAMES["is one move late in a race"]
HOSTILE = "</script><script>alert(1)</script> ] \\ 围棋 (;B[aa"


def reviewed(data):
    return annotated_sgf(blind_review(data))


def parsed(data):
    return sgf.Sgf_game.from_bytes(data)


def main_line(game):
    return [node.get_move() for node in game.get_main_sequence()]


def holds(node, original):
    """Is all of the original tree here, with nothing but additions after it?"""
    for name, values in original.get_raw_property_map().items():
        if name == "C":
            assert node.get("C").startswith(original.get("C"))
        elif name in ("PB", "PW"):
            assert node.get(name) == original.get(name)
        else:
            assert node.get_raw_list(name)[: len(values)] == values
    return len(node) >= len(original) and all(map(holds, node, original))


@pytest.fixture(scope="module")
def original():
    game = parsed(RACE.sgf(PB=HOSTILE, C=HOSTILE))
    game.root.set_raw_list("ZZTOP", [b"a\\]b", b"c"])
    blunder = game.get_main_sequence()[1]
    blunder.set("C", f"{HOSTILE}\nsecond line")
    blunder.set("TR", {(2, 1), (9, 9)})
    blunder.set("CR", {(2, 2)})
    blunder.set_raw("GV", b"someone else's")
    side = game.root.new_child()
    side.set_move("b", (6, 6))
    side.set("C", "my idea")
    return game.serialise()


def test_everything_is_kept_and_the_moment_is_added(original):
    game = parsed(reviewed(original))
    assert game.get_charset() == "UTF-8" and holds(game.root, parsed(original).root)
    assert main_line(game) == main_line(parsed(original))
    blunder, _, better = game.root
    assert "Move 1: Black K10 loses a race" in game.root.get("C")
    assert "3 liberties each" in blunder.get("C")
    assert blunder.get("TR") == {(2, 1), (9, 9), (2, 3), (2, 4), (1, 4), (0, 4)}
    assert blunder.get("LB") == [(better.get_move()[1], "A")] and better[0].get_move()[0] == "w"
    assert "Why K10 fails" in blunder[1].get("C")


def test_a_second_review_replaces_the_first(original):
    once = reviewed(original)
    assert reviewed(once) == once == reviewed(parsed(once).serialise())


def test_what_a_user_adds_to_a_review_survives_the_next(original):
    game = parsed(reviewed(original))
    game.root.set("C", game.root.get("C") + "\nSo I see.")
    game.root[2][0].new_child().set_move("b", (8, 8))
    again = parsed(reviewed(game.serialise()))
    assert again.root.get("C").count("-- goeval review") == 1
    assert again.root.get("C").startswith(f"{HOSTILE}\nSo I see.")
    assert [node.get_move() for node in again.root[2][0]] == [("b", (8, 8))]


def test_version_1_notes_come_out_for_ever():
    stored = (
        b"(;SZ[9]C[Mine.\n\n-- goeval review 1 --\nOld.\n-- end of goeval review --]"
        b"(;B[cc]TR[aa][bb]LB[dd:A]GV[goeval 1 TR bb][goeval 1 LB dd:A])"
        b"(;B[dd]GV[goeval 1 move];W[ee]GV[goeval 1 move]))"
    )
    assert reviewed(stored) == reviewed(b"(;SZ[9]C[Mine.];B[cc]TR[aa])")
    with pytest.raises(goeval.GoevalError, match="later release"):
        reviewed(stored.replace(b"goeval 1 move", b"goeval 99 move"))


def test_a_blunder_on_the_last_move_does_not_lengthen_the_game():
    data = RACE.sgf("K10")
    game = parsed(reviewed(data))
    assert main_line(game) == main_line(parsed(data)) and len(game.root) == 3


def test_other_encodings_become_utf_8():
    data = RACE.sgf(PB="吴清源").decode().replace("UTF-8", "GBK").encode("gbk")
    assert "PB[吴清源]".encode() in reviewed(data)


def test_gnu_go_reads_the_same_game(original, tmp_path):
    replies = []
    with Client(gnugo()) as peer:
        for data in original, reviewed(original):
            (tmp_path / "game.sgf").write_bytes(data)
            asked = (
                f"loadsgf {tmp_path / 'game.sgf'}",
                "list_stones b",
                "list_stones w",
                "last_move",
            )
            replies.append([peer.ask(command) for command in asked])
    assert replies[0] == replies[1] and replies[1][-1] == "white D4"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_random_games_keep_their_main_line_and_get_legal_variations(seed):
    chance, size = random.Random(seed), 5 + seed % 3
    game, board = sgf.Sgf_game(size), goeval.Board(size, suicide=bool(seed % 2))
    game.root.set("RU", "NZ" if seed % 2 else "Japanese")
    for _ in range(2 * size * size):
        colour, (row, column) = board.to_play, chance.choices(range(size), k=2)
        if board.is_legal(colour, (row, column)):
            board.play(colour, (row, column))
            game.extend_main_sequence().set_move(colour, (size - 1 - row, column))
    review = review_game(goeval.load(game.serialise()), effort=0.2)
    record = goeval.load(annotated_sgf(review))
    assert record.moves == board.moves and record.variations > len(review.moments)
    assert not any(record.variation(n + 1).warnings for n in range(record.variations))
