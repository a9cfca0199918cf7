"""From a comparison to a moment: it gathers the facts, and `words` phrases them."""

from goeval.estimate.cache import Cache
from goeval.go.board import Board, opponent
from goeval.go.names import name_move
from goeval.reading.certainty import Certainty, weakest
from goeval.review.comparing import TURNED, Comparison
from goeval.review.following import FEWEST_STONES
from goeval.review.lines import ending, is_linked, played_out
from goeval.review.moment import Kind, Moment
from goeval.review.stakes import named, sides, stake_of
from goeval.review.themes import area_at, faults_of, is_shown, themes_of
from goeval.review.workers import Workers
from goeval.words.facts import Fault, Mistake, Move, Stake
from goeval.words.moments import explanation, headline

_KINDS: dict[str, Kind] = {"race": "lost-race", "ko": "lost-ko"}


def explain(move: Comparison, number: int, cache: Cache, workers: Workers) -> Moment:
    board, later = move.board, move.lost.at.board
    faults = faults_of(move, stake := stake_of(move))
    kept, lost = (stake.kept, stake.lost) if stake else ("unsettled", "unsettled")
    line = played_out(board, (move.better, *move.kept.line), stake, kept, cache, workers)
    punishment = played_out(later, move.lost.line, stake, lost, cache, workers)
    themes = themes_of(stake, faults)
    if stake and stake.friend:
        saving = (board, line) if stake.stones.colour == move.colour else (later, punishment)
        if not is_linked(*saving, stake.stones, stake.friend):  # so no cut is what they hang on
            setting = "weak" if stake.setting == "cut" else stake.setting
            stake = stake._replace(friend=None, setting=setting)
    found = Mistake(
        _move(board, move.played),
        _move(board, move.better),
        _move(later, move.reply),
        move.points,
        stake,
        ending(board, line, stake, move.kept.owners),
        ending(later, punishment, stake, move.lost.owners),
        next((fault for fault in faults if is_shown(move, fault, line, punishment)), None),
        area_at(move, move.better, board.to_play),
        area_at(move, move.reply, later.to_play),
        move.reply == move.lost.at.sequel,
    )
    main = stake.stones.points if stake else ()
    against = stake.rival.points if stake and stake.rival and stake.setting == "race" else ()
    hanging = stake.dependants.points if stake and stake.dependants else ()
    turned = [p for side in sides(move, TURNED) for p in named(board, side).points]
    kind, certainty = _fight(move, stake) if stake else _quiet(move, found.fault)
    if not stake:
        told = (found.at_better, found.at_reply, found.fault if kind == "wasted-move" else None)
        turned = [p for each in told if each and each.stones for p in each.stones.points]
    return Moment(
        move=number,
        colour=move.colour,
        played=move.played,
        kind=kind,
        stake=len({*main, *turned}) if kept != lost else 0,
        stones=tuple(p for p in dict.fromkeys([*main, *turned, *hanging]) if p not in against),
        against=against,
        better=move.better,
        line=line,
        punishment=punishment,
        certainty=certainty,
        explanation=explanation(found),
        points=move.points,
        span=(number, number),
        basis="estimator" if certainty == "estimated" else "reader",
        themes=themes,
        names={"played": found.played.names, "better": found.better.names},
        _headline=headline(found),
        _owners=(move.kept.owners, move.lost.owners),
    )


def _move(board: Board, point: str) -> Move:
    names = name_move(board, point)
    colour = {"cut": opponent(board.to_play), "connection": board.to_play}.get("".join(names[:1]))
    beside = [s for s in board.strings() if s.colour == colour and point in s.liberties]
    targets = sorted(beside, key=lambda string: -len(string.stones))[:2] if beside[1:] else []
    return Move(board.to_play, point, names, tuple(named(board, [s]) for s in targets))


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
