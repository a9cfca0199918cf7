"""Problems as a deck for Anki, which spaces the repetitions."""

import io
import itertools
import sqlite3
import time
import zipfile
from collections.abc import Iterable
from contextlib import closing
from functools import partial

from goeval.drawing.pages import render_part
from goeval.plugins import load_extra
from goeval.teaching.sheet import checked, problem_parts
from goeval.teaching.trees import AnswerTree

# Anki knows a deck and a type of note by these, so they must never change.
_DECK, _MODEL = 1_738_204_611, 1_738_204_612
_CARD = {
    "name": "Problem",
    "qfmt": "{{Question}}",
    "afmt": '{{FrontSide}}<hr id="answer">{{Answer}}',
}
_STYLE = """.card { font: 17px sans-serif; text-align: center }
svg { width: 100%; max-width: 460px; height: auto } small { opacity: 0.7 }"""
# Anki gives meanings to [sound:x], [latex] and \(, and parts fields by a control character.
_INERT = str.maketrans({"[": "&#91;", "\\": "&#92;", "\x1f": " ", "\0": " "})
genanki = partial(load_extra, "genanki", "anki", "a deck needs genanki")


def problem_deck(trees: Iterable[AnswerTree]) -> bytes:
    """An .apkg file. A card is known by its position, so importing it again updates the card."""
    listed, anki = checked(trees), genanki()
    model = anki.Model(
        _MODEL, "goeval", [{"name": "Question"}, {"name": "Answer"}], [_CARD], _STYLE
    )
    deck = anki.Deck(_DECK, "goeval")
    cards = {anki.guid_for(t.board.to_diagram(), t.solution.to_play): t for t in listed}
    for guid, tree in cards.items():
        parts = problem_parts(tree)
        sides = (render_part("teaching/card.html", side, parts) for side in ("question", "answer"))
        fields = [side.translate(_INERT).encode(errors="replace").decode() for side in sides]
        deck.add_note(anki.Note(model, fields, guid=guid))
    # genanki's own way to write a file leaves a temporary one behind.
    now, data = time.time(), io.BytesIO()
    with (
        closing(sqlite3.connect(":memory:")) as database,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        anki.Package(deck).write_to_db(database.cursor(), now, itertools.count(int(now * 1000)))
        database.commit()
        archive.writestr("collection.anki2", database.serialize())
        archive.writestr("media", "{}")
    return data.getvalue()
