"""A review at the player's level: the ranks, and which of the good moves a person would find."""

from collections.abc import Sequence

from goeval.errors import GoevalError, expect
from goeval.estimate.cache import Cache
from goeval.go.board import Colour, parse_colour
from goeval.play.people import evidence, human_chances
from goeval.play.ranks import Rank, estimate_rank, find_rank, parse_rank, rank_name
from goeval.records.messages import printable
from goeval.records.record import Record
from goeval.review.areas import key_moves, meets_reply
from goeval.review.comparing import Comparison, first_moves, instead, met_there
from goeval.review.following import GamePosition
from goeval.review.stakes import stake_of
from goeval.review.workers import Workers
from goeval.words.plurals import listed

STRONGER = 3  # ranks: what such a player finds, a pupil can learn
USUAL_RANK = "10k"  # where nothing tells
_LIKELY, _MOST_MOVES = 0.02, 6
_AS_GOOD = 1.5  # points
_MOST_NAMES = 30


def colour_played(record: Record, player: str) -> Colour | None:
    expect(player, str, "a player is a name")
    wanted = player.strip().casefold()
    return next(
        (c for c, name in record.players.items() if (name or "\n").casefold() == wanted), None
    )


def sides(record: Record, colour: str | None, player: str | None) -> tuple[Colour, ...]:
    """Those whose moves are wanted."""
    if player is None:
        return (parse_colour(colour),) if colour else ("b", "w")
    if colour is not None:
        raise GoevalError("a colour and a player each choose a side: give one")
    if (found := colour_played(record, player)) is None:
        raise no_such_player(player, [record])
    return (found,)


def no_such_player(player: str, records: Sequence[Record]) -> GoevalError:
    names = [name for record in records for name in record.players.values() if name]
    known = sorted(dict.fromkeys(names), key=names.count, reverse=True)
    shown = [repr(printable(name)) for name in known[:_MOST_NAMES]]
    shown += [f"{len(known) - _MOST_NAMES} more"] if known[_MOST_NAMES:] else []
    others = f"there {'are' if known[1:] else 'is'} {listed(shown)}" if known else "none is named"
    return GoevalError(f"no player is called {printable(player)!r:.60}: {others}")


def evidence_of(record: Record, positions: Sequence[GamePosition], colour: Colour) -> list[float]:
    moves = [*zip(record.moves, positions, strict=False)][record._line.handicap[1] :]
    own = ((move, at) for (mover, move), at in moves if mover == colour == at.board.to_play)
    return [each for move, at in own for each in evidence(at.board, move, at.estimate)]


def rank_of(games: Sequence[Sequence[float]], given: str | None) -> Rank | None:
    if given is None:
        return estimate_rank(games)
    name = rank_name(parse_rank(given))
    return Rank(name, name, name, 0)


def level_of(rank: Rank | None, recorded: str | None) -> int:
    """Without an estimate, as on a small board, the record's rank will do."""
    level = find_rank(rank.rank if rank else recorded or "")
    return parse_rank(USUAL_RANK) if level is None else level


def tolerance(points: float) -> float:
    """Where the move played lost so many, a move that loses no more than this keeps the result."""
    return max(points / 4, min(points / 2, 2.0))


def likely_moves(move: Comparison, rank: int) -> dict[str, float]:
    return human_chances(move.board, move.before.estimate, rank)


def at_level(
    move: Comparison, rank: int, cache: Cache, workers: Workers
) -> tuple[Comparison, float]:
    """The move as a teacher would show it, and the player's chance of keeping the result.

    Of the moves that do about as well, it advises a natural one that meets the reply.
    """
    own, stronger = likely_moves(move, rank), likely_moves(move, rank + STRONGER)
    tried = [m for m in [*own][:_MOST_MOVES] if own[m] >= _LIKELY]
    losses = first_moves(move, tried, cache, workers)
    keeping = {m for m, loss in losses.items() if loss <= tolerance(move.points)} - {move.played}
    keeping.add(move.better)
    as_good = {m for m in keeping if losses[m] <= _AS_GOOD}
    stake = stake_of(move)
    meeting = {m for m in as_good if meets_reply(move, stake, m)}
    natural = max(sorted(meeting or as_good), key=stronger.__getitem__)
    if move.points and natural != move.better:
        other, loss = instead(move, natural, cache, workers)
        its_stake = stake_of(other)
        is_clearer = (meeting and move.better not in meeting) or its_stake == stake
        if is_clearer and loss <= min(_AS_GOOD, tolerance(move.points)):
            move, stake = other, its_stake
    if move.points and key_moves(move, stake) == [move.better] != [move.reply]:
        move = met_there(move, cache, workers)
    return move, round(sum(own[m] for m in sorted(keeping)), 3)
