import io
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

from goeval import GoevalError
from goeval.theory import read_matrix

PAYOFFS = ((Fraction(3, 2), -2), (0, 4000))


def read(text, encoding="utf-8", **options):
    return read_matrix(io.BytesIO(text.encode(encoding)), **options)


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2\n0,4000",
        "1,5;-2\r\n0;4000\r\n",
        "1,5\t-2\r0\t4000\r",
        "1.5;-2\n0;4000",
        "  1.5   -2\n  0   4000\n",
        "1.5,\t-2\n0,\t4000",
        '"1,5","-2"\n"0","4.000"',
        '1.5,-2\n0,"4,000"',
        "3/2, −2\n0, 4e3",
        "1,5;-2\n0;4\xa0000",
        "150%|-2\n0|+4000",
        "sep=;\n3/2;-2\n0;4000",
        "\ufeffA title,,\n,,\n,1.5,-2,\n\n,0,4000,\n,,\nSource: a book,,\n",
        "# a comment; with 2 parts\n1.5,-2\n0,4000",
    ],
)
def test_spellings_of_one_table(text):
    game = read(text)
    assert (game.payoffs, game.rows, game.columns) == (PAYOFFS, ("1", "2"), ("1", "2"))


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        (",L,R\nT,1.5,-2\nB,0,4000", "TB", "LR"),
        ("Payoffs\n\nme \\ you;L;R\nT;1,5;-2\nB;0;4000", "TB", "LR"),
        ("L,R\nT,1.5,-2\nB,0,4000", "TB", "LR"),
        ("L,R\n1.5,-2\n0,4000", "12", "LR"),
        ("T,1.5,-2\nB,0,4000", "TB", "12"),
        (",0,1\n0,1.5,-2\n1,0,4000", "01", "01"),
        (",7,8\nT,1.5,-2\nB,0,4000", "TB", "78"),
        ("L,R,plan\n1.5,-2,top\n0,4000,low", ["top", "low"], "LR"),
        ("plan,L,R,remarks\nT,1.5,-2,checked\nB,0,4000,", "TB", "LR"),
        ("plan,L,R\n,EUR,EUR\nT,1.5,-2\nB,0,4000", "TB", "LR"),
        ("fingers,1,2\n1,1.5,-2\n2,0,4000", "12", "12"),
    ],
)
def test_labels(text, rows, columns):
    game = read(text)
    assert (game.payoffs, game.rows, game.columns) == (PAYOFFS, tuple(rows), tuple(columns))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert read(";Côté;Schere\nBöse;1;2\n", encoding).columns == ("Côté", "Schere")


def test_options_settle_what_is_in_doubt():
    assert read("1.234;2", decimal=",").payoffs == ((1234, 2),)
    assert read("1.234;2", decimal=".").payoffs == ((Fraction("1.234"), 2),)
    numbered = "n,L,R\n1,5,6\n2,7,8"
    assert read(numbered, labels="both").payoffs == ((5, 6), (7, 8))
    assert read(numbered, labels="columns").payoffs == ((1, 5, 6), (2, 7, 8))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no numbers"),
        ("1,2\n3\n", "ragged: line 2 has 1 payoffs and line 1 has 2"),
        ("a,b,c\n1,2\n3,4", "ragged: the header"),
        ("1,2\n3,\n", "line 2: a payoff is missing"),
        (",2,7\n3,4,5\n8,0,1", "the first payoff is missing"),
        ("L,R\n1,NaN\n3,NaN", "line 2: 'NaN' is not a number"),
        ("1,x\n3,4", "line 1: 'x' is not a number"),
        ("1,2\nx,4", "line 2: 'x' is not a number"),
        ("1,2\n3,1/0", "line 2: '1/0'"),
        ("1,2\n3,nan", "line 2: 'nan'"),
        ("1,2\n3,1e999999999", "line 2"),
        ("1,2\n3,02-Jan", "fractions as text"),
        ("$1,2\n$3,4", r"line 1: '\$1' is not a number"),
        ('1,2\n3,"(1, -1)"', "only the row player's payoff"),
        ("1.234;2", "may mean 1.234 or 1234: say --decimal"),
        ("1.5;2,5", "'2,5' is not a number with '.' as the decimal mark"),
        ("n,L,R\n1,5,6\n2,7,8", "say --labels both"),
        ("T,1,5\nB,3,4\nTotal,4,9", "looks like a summary"),
        ("PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(GoevalError, match=message):
        read(text)


@given(st.text('012.,;/-"e \t\n\r\0a#%', max_size=30))
def test_any_text_is_a_table_or_a_clear_error(text):
    with suppress(GoevalError):
        game = read(text)
        assert {len(row) for row in game.payoffs} == {len(game.columns)}
