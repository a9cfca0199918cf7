"""Text in every encoding, declared or not, and never at the cost of a move."""

import codecs

import pytest
from hypothesis import given, strategies as st

import goeval
from goeval.records.tree import line_nodes

MOVES = [("b", "A9"), ("w", "B8"), ("b", "C7")]
TEXTS = {  # two names, and a comment
    "gbk": ("王小明", "陈大文", "黑棋先行，这块棋需要两只眼才能活。"),
    "big5": ("許文功", "陳大文", "黑棋先行，這塊棋因為沒有眼，也許會死。"),
    "shift_jis": ("山田太郎", "佐藤花子", "この手は可能です。ソの表を評価する"),
    "euc_jp": ("山田太郎", "さとう", "この石には眼が一つしかありません。"),
    "euc_kr": ("홍길동", "김철수", "흑이 먼저 두면 이 돌은 살 수 있습니다."),
    "cp1251": ("Чёрные", "Белые", "Эта группа живёт, если чёрные ходят первыми."),
    "koi8_r": ("Чёрные", "Белые", "Эта группа живёт, если чёрные ходят первыми."),
    "cp1252": ("Équipe noire", "Weiß", "Déjà vu: ce groupe a un œil."),
    "cp1253": ("Μαύρος", "Λευκός", "Αυτή η ομάδα ζει αν παίξει πρώτος ο μαύρος, αλλιώς πεθαίνει."),
}


def game(black=b"", white=b"", comment=b"", ca=None):
    label = b"CA[%b]" % ca.encode() if ca else b""
    return b"(;SZ[9]%bPB[%b]PW[%b];B[aa]C[%b];W[bb];B[cc]C[%b])" % (
        (label, black, white, comment, comment)
    )


def texts(record):
    assert record.moves == MOVES
    line = line_nodes(record)
    assert line[1].get("C") == line[3].get("C")
    return record.players["b"], record.players["w"], line[1].get("C")[0]


@pytest.mark.parametrize("codec", TEXTS)
def test_a_true_label_needs_no_warning(codec):
    record = goeval.load(game(*(text.encode(codec) for text in TEXTS[codec]), ca=codec))
    assert (texts(record), record.warnings) == (TEXTS[codec], [])


@pytest.mark.parametrize(
    "label", [None, "UTF-8", "ISO-8859-1", "gb2312", "Big5", "rot13", "UTF-16"]
)
@pytest.mark.parametrize("codec", TEXTS)
def test_a_missing_or_wrong_label(codec, label):
    record = goeval.load(game(*(text.encode(codec) for text in TEXTS[codec]), ca=label))
    assert texts(record) == TEXTS[codec]
    is_right = (codec, label) in [
        ("gbk", "gb2312"), ("big5", "Big5"), ("cp1252", "ISO-8859-1"), ("cp1252", None)
    ]  # fmt: skip
    assert ["encoding" in warning for warning in record.warnings] == [True] * (not is_right)


@pytest.mark.parametrize("codec", ["gbk", "big5", "shift_jis", "euc_kr", "cp1251", "cp1252"])
def test_two_names_are_enough_to_guess_from(codec):
    black, white, _ = TEXTS[codec]
    record = goeval.load(game(black.encode(codec), white.encode(codec)))
    assert record.players == {"b": black, "w": white}


@pytest.mark.parametrize("label", [None, "gb2312", "Shift_JIS", "ISO-8859-1"])
@pytest.mark.parametrize("name", ["José", "李", "Ян", "홍길동", "Zoë 😀"])
def test_utf8_under_any_label(name, label):
    assert goeval.load(game(name.encode(), ca=label)).players["b"] == name


@pytest.mark.parametrize("label", [None, "UTF-8"])
def test_one_damaged_character_spoils_no_other(label):
    black, white, comment = (text.encode() for text in TEXTS["gbk"])
    record = goeval.load(game(black[:-1], white, comment[:4] + comment[5:], ca=label))
    assert record.players["w"] == white.decode()
    assert texts(record)[2].endswith(comment[6:].decode())


def test_an_accent_at_the_end_of_a_name_is_no_cut_character():
    assert goeval.load(game("José".encode("cp1252"), ca="UTF-8")).players["b"] == "José"


@pytest.mark.parametrize("codec", ["gbk", "shift_jis", "euc_kr"])
def test_moves_and_control_codes_do_not_drown_the_names(codec):
    black, white, _ = TEXTS[codec]
    data = game(black.encode(codec), white.encode(codec), b"\x1b[0m\x07")
    record = goeval.load(data[:-1] + b";W[]WL[10.5];B[]BL[9]" * 200 + b")" + b"\0" * 100)
    assert record.players == {"b": black, "w": white}


@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "iso2022_jp"),
    ],
)
def test_whole_file_encodings(mark, codec):
    text = game(*(text.encode() for text in TEXTS["shift_jis"]), ca="UTF-8").decode()
    record = goeval.load(mark + text.encode(codec))
    assert texts(record) == TEXTS["shift_jis"]
    assert len(record.warnings) == (not mark)


def awkward_characters(codec):
    """Those whose second byte is a backslash or a bracket."""
    pairs = [bytes([lead, trail]) for lead in range(0x81, 0xFF) for trail in b"\\]["]
    decoded = [pair.decode(codec, "ignore") for pair in pairs]
    return [c for c in decoded if len(c) == 1 and "一" <= c <= "鿿" and c.encode(codec) in pairs]


def escape(data):
    return data.replace(b"\\", b"\\\\").replace(b"]", b"\\]")


@pytest.mark.parametrize("escapes_bytes", [False, True])
@pytest.mark.parametrize("codec", ["gbk", "big5", "shift_jis"])
def test_second_bytes_that_look_like_sgf(codec, escapes_bytes):
    piece = st.sampled_from(awkward_characters(codec)) | st.sampled_from(
        ["(注)", "3d", "[1]", "。"]
    )

    @given(st.lists(piece, min_size=1, max_size=4).map("".join))
    def check(text):
        if escapes_bytes:
            data = escape(text.encode(codec))
        else:
            data = escape(text.encode()).decode().encode(codec)
        comment = TEXTS[codec][2].replace("，", "")[:4]
        record = goeval.load(game(data, data, comment.encode(codec) + data, ca=codec))
        assert (texts(record), record.warnings) == ((text, text, comment + text), [])

    check()


@pytest.mark.parametrize("codec", ["gbk", "big5", "shift_jis", "euc_kr", "utf-8"])
def test_text_cut_in_mid_character(codec):
    black, white, comment = (text.encode(codec) for text in TEXTS.get(codec, TEXTS["gbk"]))
    record = goeval.load(game(black[:-1], white, comment[:-1], ca=codec))
    assert texts(record)[:2] == (black.decode(codec)[:-1] + "\ufffd", white.decode(codec))
    assert ["replaced" in warning for warning in record.warnings] == [True]


def test_each_game_of_a_collection_has_its_own_encoding():
    order = ["gbk", "shift_jis", "euc_kr", "big5"]
    games = [game(*(text.encode(codec) for text in TEXTS[codec])) for codec in order]
    records = list(goeval.load_all(b"\r\n".join([*games, game(b"plain")])))
    assert [texts(record) for record in records[:4]] == [TEXTS[codec] for codec in order]
    assert [len(record.warnings) for record in records] == [1, 1, 1, 1, 0]
