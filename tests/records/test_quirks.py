"""Small files as servers and editors write them, with the results in quirks/expected.json."""

import json
from pathlib import Path

import pytest

import goeval

QUIRKS = Path(__file__).parent / "quirks"
EXPECTED = json.loads((QUIRKS / "expected.json").read_text("utf-8"))


def stones(board, colour):
    return sorted(stone for s in board.strings() if s.colour == colour for stone in s.stones)


@pytest.mark.parametrize("name", EXPECTED)
def test_quirk(name):
    expected = EXPECTED[name]
    if expected["outcome"] == "refuses":
        with pytest.raises(goeval.GoevalError) as refusal:
            goeval.load(QUIRKS / name).board()
        message = str(refusal.value).removeprefix(f"{QUIRKS / name}: ")
        assert message != str(refusal.value)
    else:
        record = goeval.load(QUIRKS / name)
        board = record.board()
        assert list(record.size) == expected["size"]
        assert (stones(board, "b"), stones(board, "w")) == (expected["black"], expected["white"])
        assert record.komi == expected.get("komi", record.komi)
        assert record.players["b"] == expected.get("player_black", record.players["b"])
        assert len(record.warnings) == (expected["outcome"] == "reads-with-warning")
        assert len(list(goeval.load_all(QUIRKS / name))) == expected.get("games", 1)
        message = " ".join(record.warnings)
    assert [word for word in expected.get("message_names", ()) if word not in message] == []
