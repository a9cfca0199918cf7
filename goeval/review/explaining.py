"""From a comparison to a moment: it gathers the facts, and `words` phrases them."""

from goeval.estimate.cache import Cache
from goeval.estimate.chances import SURE, fate_of
from goeval.go.board import Board, opponent
from goeval.go.names import name_move
from goeval.reading.certainty import Certainty, weakest
from goeval.review.areas import area_of, key_moves
from goeval.review.comparing import Comparison
from goeval.review.following import FEWEST_STONES, after, judged, share
from goeval.review.lines import ending, is_gone, is_linked, played_out
from goeval.review.moment import Kind, Moment
from goeval.review.stakes import named, setting_of, stake_of, turned_near
from goeval.review.themes import faults_of, themes_of, told_fault
from goeval.review.workers import Workers
from goeval.words.facts import Fault, Mistake, Move, Stake
from goeval.words.moments import explanation, headline

_KINDS: dict[str, Kind] = {"race": "lost-race", "ko": "lost-ko"}


def explain(move: Comparison, number: int, cache: Cache, workers: Workers) -> Moment:
    board, later, stake = move.board, move.lost.at.board, stake_of(move)
    kept, lost = (stake.kept, stake.lost) if stake else ("unsettled", "unsettled")
    line = played_out(board, (move.better, *move.kept.line), stake, kept, cache, workers)
    punishment = played_out(later, move.lost.line, stake, lost, cache, workers)
    ends, keys = (after(board, *line), after(later, *punishment)), key_moves(move, stake)
    stake, sure = _borne_out(move, stake, ends, cache, workers) if stake else (None, [False, False])
    faults = faults_of(move, stake)
    fault = None if stake else told_fault(move, faults, line, punishment)
    found = Mistake(
        _move(board, move.played),
        _move(board, move.better, *ends),
        _move(later, move.reply, *ends[::-1]),
        move.points,
        stake,
        ending(board, line, ends[1], stake)._replace(is_sure=sure[0], is_told=move.better in keys),
        ending(later, punishment, ends[0], stake)._replace(
            is_sure=sure[1], is_told=move.reply in keys
        ),
        fault,
        area_of(move, keys),
        move.reply == move.lost.at.sequel,
    )
    kind, certainty = _fight(move, stake) if stake else _quiet(move, fault)
    wasted = fault.stones if fault and kind == "wasted-move" else None
    told = (stake.stones, stake.dependants) if stake else (wasted,)
    turned = turned_near(move, stake) if stake else []
    stones = dict.fromkeys(p for each in (*told, *turned) if each for p in each.points)
    against = stake.rival.points if stake and stake.rival and stake.setting == "race" else ()
    return Moment(
        move=number,
        colour=move.colour,
        played=move.played,
        kind=kind,
        stake=len({*stones, *against}) if stake and stake.kept != stake.lost else 0,
        stones=tuple(p for p in stones if p not in against),
        against=against,
        better=move.better,
        line=line,
        punishment=punishment,
        certainty=certainty,
        explanation=explanation(found),
        points=move.points,
        span=(number, number),
        basis="estimator" if certainty == "estimated" else "reader",
        themes=themes_of(stake, [*faults, fault] if fault else faults),
        names={"played": found.played.names, "better": found.better.names},
        _headline=headline(found),
        _owners=(move.kept.owners, move.lost.owners),
    )


def _borne_out(
    move: Comparison, stake: Stake, ends: tuple[Board, Board], cache: Cache, workers: Workers
) -> tuple[Stake | None, list[bool]]:
    """No more than the ends of both lines show, and whether each leaves the stones' fate sure."""
    board, (colour, points, _), fates, sure = move.board, stake.stones, [], []
    for outlook, end in zip((move.kept, move.lost), ends, strict=True):
        chances = [share(board, outlook.owners, colour, points)]
        if not is_gone(end, stake.stones):
            seen = judged(end, cache.context, workers)
            chances.append(share(board, seen.owners, colour, points))
        fates.append(fate_of(*chances))
        sure.append(min(chances) >= SURE or max(chances) <= 1 - SURE)
    if stake.setting == "ladder":
        return stake, sure
    is_own = colour == move.colour
    is_given_up = 3 * sum(ends[not is_own][point] != colour for point in points) > len(points)
    is_slight = "dead" not in fates and len(points) < FEWEST_STONES and stake.setting == "liberties"
    if is_given_up or is_slight:
        return None, sure
    links = stake.friend and [is_linked(end, stake.stones, stake.friend) for end in ends]
    if links and links != [is_own, not is_own]:  # so no cut is what they hang on
        stake = stake._replace(friend=None, setting=setting_of(move, stake._replace(friend=None)))
    return stake._replace(kept=fates[0], lost=fates[1]), sure


def _move(board: Board, point: str, *ends: Board) -> Move:
    """It parts or joins two strings if the end of its line has them so, and the other does not."""
    is_cut = "cut" in (names := name_move(board, point))
    colour = opponent(board.to_play) if is_cut else board.to_play
    beside = [s for s in board.strings() if s.colour == colour and point in s.liberties]
    pair = [named(board, [s]) for s in sorted(beside, key=lambda s: -len(s.stones))[:2]]
    is_shown = pair[1:] and [is_linked(end, *pair) for end in ends] == [not is_cut, is_cut]
    return Move(board.to_play, point, names, tuple(pair) if is_shown else ())


def _fight(move: Comparison, stake: Stake) -> tuple[Kind, Certainty]:
    stones, is_own = stake.stones.points, stake.stones.colour == move.colour
    if "dead" not in (stake.kept, stake.lost):
        return "lost-points", "estimated"
    kind: Kind = "missed-save" if is_own else "missed-kill"
    if is_own and stake.setting == "cut":
        kind = "lost-connection"
    elif len(stones) < FEWEST_STONES:
        kind = "lost-stones"
    # The opponent is to move in both lines, so an unsettled group goes the opponent's way.
    certainties = []
    for outlook, fate in (move.kept, stake.kept), (move.lost, stake.lost):
        for group in (outlook.at.group_at(stone) for stone in stones if outlook.at.board[stone]):
            status = {"unsettled": "dead" if is_own else "alive"}.get(group.status, group.status)
            certainties.append(group.certainty if status == fate and not group.ko else "estimated")
    return _KINDS.get(stake.setting, kind), weakest(*certainties)


def _quiet(move: Comparison, fault: Fault | None) -> tuple[Kind, Certainty]:
    if fault and fault.theme == "needless" and fault.stones:
        group = move.before.group_at(fault.stones.points[0])
        if group.certainty != "estimated" and group.status in ("alive", "dead"):
            return "wasted-move", group.certainty
    return "lost-points", "estimated"
