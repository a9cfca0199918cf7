"""How sure a result is."""

from goeval.reading.certainty import Certainty

PHRASES: dict[Certainty, str] = {
    "proved": "proved",
    "proved-given-walls": "proved if the walls hold",
    "estimated": "an estimate",
}


def sentence(certainty: Certainty) -> str:
    return f"{PHRASES[certainty].capitalize()}."
