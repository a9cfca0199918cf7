"""A review in words, for the terminal and for the other outputs to quote."""

import textwrap
from collections.abc import Iterator

from goeval.drawing.text import text_board
from goeval.go.board import indices, player_name
from goeval.records.messages import printable
from goeval.review.game import Review, Tally
from goeval.review.moment import Kind, Moment, spelt
from goeval.words import games, lessons
from goeval.words.certainty import PHRASES
from goeval.words.plurals import count

_WIDTH = 80
_KINDS: dict[Kind, tuple[str, str]] = {
    "missed-save": ("group left to die", "groups left to die"),
    "missed-kill": ("missed kill", "missed kills"),
    "lost-race": ("lost race", "lost races"),
    "lost-stones": ("lost fight over a few stones", "lost fights over a few stones"),
    "lost-connection": ("lost connection", "lost connections"),
    "lost-ko": ("lost ko", "lost kos"),
    "lost-points": ("move that lost only points", "moves that lost only points"),
    "wasted-move": ("move on a settled group", "moves on settled groups"),
}


def headline(review: Review) -> str:
    return f"{count(len(review.moments), 'moment')} in {count(review.moves, 'move')}"


def cards(review: Review) -> list[Moment]:
    """The moments, and the turning point if it is not among them."""
    turn = review.turning_point
    return [*review.moments, *([turn] if turn and turn not in review.moments else [])]


def kinds_text(tallies: list[Tally]) -> str:
    """Such as "2 missed kills (about 40 points), 1 lost ko (about 12 points)"."""
    return ", ".join(
        f"{each.count} {_KINDS[each.kind][each.count > 1]}"
        + f" (about {count(round(each.points), 'point')})" * (each.points >= 1)
        for each in tallies
    )


def story(review: Review) -> Iterator[str]:
    if review.result:
        yield f"The record's result is {printable(review.result)}."
    if turn := review.turning_point:
        yield games.turning_point(turn.colour, turn.move, turn.played)
    if review.moves:
        yield games.last_lead(review.lead[-1])
    for colour, rank in review.ranks.items():
        if rank and rank.moves:
            yield lessons.strength(player_name(colour), rank.rank, rank.weakest, rank.strongest)


def overview(review: Review) -> Iterator[str]:
    """The game as a whole, a sentence or two at a time."""
    yield " ".join([*story(review), *review._record.terms.inferred.values()])
    for colour, phases in review.phases.items():
        losses = [(n, p.points / p.moves, p.costliest) for n, p in phases.items() if p.costliest]
        yield from [games.losses(colour, losses)] if losses else []
    yield from players_mistakes(review)


def players_mistakes(review: Review) -> Iterator[str]:
    for colour, tallies in review.summary.items():
        if tallies:
            yield f"{player_name(colour)}: {kinds_text(tallies)}."


def corrections(review: Review) -> Iterator[str]:
    for each in review.corrections:
        stones = f"{player_name(each.colour)}'s {len(each.stones)} stones at {each.stones[0]}"
        status = "in seki" if each.status == "seki" else each.status
        yield f"After move {each.move}, {stones} are {status} ({PHRASES[each.certainty]})."


def report(review: Review) -> Iterator[str]:
    black, white = (printable(name or "") for name in review.players.values())
    yield f"{review._record._name}: {headline(review)}"
    yield f"Black (X) {black}".rstrip() + f", White (O) {white}".rstrip()
    for line in filter(None, overview(review)):
        yield textwrap.fill(line, _WIDTH, subsequent_indent="  ")
    for rank, moment in enumerate(cards(review), 1):
        label = f"{rank}." if moment in review.moments else "The turning point."
        yield f"\n{label} Move {moment.move}: {moment.title}\n   ({moment.standing})"
        yield f"\n{_picture(review, moment)}\n"
        sentences = [moment.explanation, *games.span(*moment.span), moment.how_findable]
        yield textwrap.fill(" ".join(sentences), _WIDTH)
        lines = {"Better": moment.better_moves, f"After {moment.played}": moment.punishing_moves}
        for label, moves in lines.items():
            yield textwrap.fill(f"{label}: {spelt(moves)}", _WIDTH, subsequent_indent="  ")
    if cards(review):
        yield "\nBoards are before the move.  * at stake   ? played   ! better"
    stories = [track.story for track in review.groups if track.story]
    sections = {
        "Groups that died": stories,
        "Proofs that contradict the estimator": [*corrections(review)],
    }
    yield from lists(sections)


def lists(sections: dict[str, list[str]]) -> Iterator[str]:
    for title, items in sections.items():
        if items:
            yield f"\n{title}:"
            for item in items:
                yield textwrap.fill(item, _WIDTH, initial_indent="- ", subsequent_indent="  ")


def _picture(review: Review, moment: Moment) -> str:
    board = review._positions[moment.move - 1].board
    marks = dict.fromkeys(moment.stones + moment.against, "*")
    marks |= {moment.played: "?", moment.better: "!"}
    labels = {indices(board, vertex): mark for vertex, mark in marks.items() if vertex != "PASS"}
    return text_board(board.to_diagram().splitlines(), labels)
