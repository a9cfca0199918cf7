"""The proof format. Its private properties are listed in docs/proofs.md."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, opponent, parse_colour, player_name, vertices
from goeval.proofs.model import (
    COUNTING_RULES,
    LONGEST_LINE,
    VERSION,
    Branch,
    Claim,
    Goal,
    Proof,
    Statement,
    Tree,
)
from goeval.records.messages import quoted
from goeval.records.points import move_points, point_list
from goeval.records.record import Record
from goeval.records.tree import Node, line_nodes, new_game, sgf_point, to_sgf

_MOST_CLAIMS = 32
_GOALS: tuple[Goal, ...] = ("survival", "eyes", "connection")
_Word = TypeVar("_Word", bound=str)


def write_proof(proof: Proof) -> bytes:
    statement, board = proof.statement, proof.statement.board

    def put(node: Node, name: str, points: Iterable[str]) -> None:
        node.set(name, *(sgf_point(board, point) for point in points))

    def grow(node: Node, branch: Branch, mover: Colour) -> None:
        notes = [branch.comment] if branch.comment else []
        if branch.label is not None:
            node.set("XI", str(branch.label))
            notes.append(f"Position {branch.label}.")
        if branch.reference is not None:
            node.set("XJ", str(branch.reference))
            notes.append(f"As position {branch.reference}.")
        if branch.counted:
            node.set("XT", branch.counted)
            notes.append(f"Not played out: {branch.counted}.")
        if branch.merged:
            put(node, "XU", branch.merged)
            notes.append(f"No better than the moves shown: {' '.join(branch.merged)}.")
        put(node, "XL", branch.left_out)
        if notes:
            node.set("C", " ".join(notes))
        for child in branch.children:
            grow(node.add_move(board, mover, child.move), child, opponent(mover))

    root = new_game(board)
    root.set("PL", statement.to_play.upper())
    root.set("XP", f"goeval-proof:{statement.version}")
    root.set("XO", statement.outcome)
    root.set("XK", *filter(None, [statement.ko]))
    put(root, "XM", [statement.move])
    put(root, "XB", filter(None, [statement.banned]))
    put(root, "XS", statement.stones)
    put(root, "XA", statement.against)
    root.set("XN", *filter(None, [(statement.inside or "").upper()]))
    put(root, "XR", statement.region)
    put(root, "XZ", statement.zone)
    put(root, "XC", statement.connect)
    put(root, "XW", proof.walls)
    put(root, "TR", fought_over := statement.stones + statement.against)
    put(root, "SQ", [wall for wall in proof.walls if wall not in fought_over])
    ko = f" with a {statement.ko} ko" if statement.ko else ""
    root.set(
        "C",
        f"{player_name(statement.to_play)} to play: {statement.outcome}{ko}, {statement.move}. "
        "Triangles mark the stones fought over, and squares the strings assumed safe. "
        "Each variation proves one claim. Check it with goeval verify.",
    )
    for tree in proof.trees:
        root.children.append(node := Node())
        node.set("N", tree.claim.describe(statement.to_play))
        node.set("XD", tree.claim.defender.upper())
        node.set("XG", tree.claim.goal)
        node.set("XH", str(tree.claim.threats))
        node.set("XV", tree.claim.winner.upper())
        put(node, "XF", tree.only or ())
        grow(node, tree.root, statement.to_play)
    return to_sgf(root)


def read_proof(record: Record) -> Proof:
    """Raises GoevalError for what is no proof in this format, true or false."""
    root = line_nodes(record)[0]
    version = re.fullmatch(r"goeval-proof:([0-9]{1,9})", "".join(root.get("XP")))
    if version is None:
        raise GoevalError("this is not a proof: write one with goeval solve --proof")
    if not 1 <= int(version[1]) <= VERSION:
        raise GoevalError(f"the proof has version {version[1]}; this goeval reads 1 to {VERSION}")
    if record._repairs:
        raise GoevalError(f"the proof is damaged: {record._repairs[0]}")
    if root.is_move:
        raise GoevalError("the root of a proof cannot hold a move")
    board = record.board(0)
    statement = Statement(
        board=board,
        to_play=_colour(root, "PL"),
        banned=_move(root, "XB", board) if "XB" in root.raw else None,
        stones=_points(root, "XS", board),
        against=_points(root, "XA", board),
        inside=_colour(root, "XN") if "XN" in root.raw else None,
        region=_points(root, "XR", board),
        outcome=_word(root, "XO", ("wins", "loses", "seki", "both-live")),
        ko=_word(root, "XK", ("good", "bad")) if "XK" in root.raw else None,
        move=_move(root, "XM", board),
        version=int(version[1]),
        zone=_points(root, "XZ", board) if int(version[1]) == VERSION else (),
        connect=_points(root, "XC", board) if int(version[1]) == VERSION else (),
    )
    if statement.zone and (statement.region or statement.inside):
        raise GoevalError("a proof with a zone, XZ, has no XR or XN")
    if statement.connect and (
        statement.against
        or not statement.zone
        or not set(statement.stones).issuperset(statement.connect)
        or len(statement.connect) != 2
    ):
        raise GoevalError("XC must list two of the stones in XS, with a zone and no XA")
    if {board[stone] for stone in statement.stones} not in ({"b"}, {"w"}):
        raise GoevalError("XS must list stones of one colour")
    if any(board[stone] != opponent(statement.owner) for stone in statement.against):
        raise GoevalError("XA must list stones of the other colour than XS")
    if statement.inside and not statement.against:
        raise GoevalError("XN names a side of a race, but XA lists no stones")
    if len(root.children) > _MOST_CLAIMS:
        raise GoevalError(f"the proof has more than {_MOST_CLAIMS} claims")
    trees = [_tree(node, statement) for node in root.children]
    return Proof(statement, _points(root, "XW", board), trees)


def _tree(node: Node, statement: Statement) -> Tree:
    board = statement.board
    if node.is_move:
        raise GoevalError("each variation of a proof must start with a claim, not with a move")
    claim = Claim(
        _colour(node, "XD"), _word(node, "XG", _GOALS), _number(node, "XH"), _colour(node, "XV")
    )
    if claim.defender != statement.owner and not statement.against:
        raise GoevalError(f"a claim is about {player_name(claim.defender)}, but XA lists no stones")
    if (claim.goal == "connection") != bool(statement.connect):
        raise GoevalError("a claim is about a connection if, and only if, XC lists its stones")
    only = tuple(_vertex("XF", value, board) for value in node.raw.get("XF", ()))
    return Tree(claim, _branch(node, board, statement.to_play, 0), only or None)


def _branch(node: Node, board: Board, mover: Colour, depth: int) -> Branch:
    if depth > LONGEST_LINE:
        raise GoevalError(f"a line of the proof is longer than {LONGEST_LINE} moves")
    if node.raw.keys() & {"AB", "AW", "AE"}:
        raise GoevalError("only the root of a proof may set up stones")
    branch = Branch(
        label=_number(node, "XI") if "XI" in node.raw else None,
        reference=_number(node, "XJ") if "XJ" in node.raw else None,
        counted=_word(node, "XT", COUNTING_RULES) if "XT" in node.raw else None,
        merged=_points(node, "XU", board),
        left_out=_points(node, "XL", board),
    )
    for child in node.children:
        if mover.upper() not in child.raw:
            raise GoevalError(f"move {depth + 1} of a line is not {player_name(mover)}'s")
        branch.children.append(_branch(child, board, opponent(mover), depth + 1))
        branch.children[-1].move = _move(child, mover.upper(), board)
    return branch


def _value(node: Node, name: str) -> bytes:
    values = node.raw.get(name, ())
    if len(values) != 1:
        raise GoevalError(f"the proof needs one value of {name}, and has {len(values)}")
    return values[0]


def _word(node: Node, name: str, choices: Sequence[_Word]) -> _Word:
    value = _value(node, name)
    for choice in choices:
        if value.split() == choice.encode().split():
            return choice
    raise GoevalError(f"{quoted(name, value)} must be one of: {', '.join(choices)}")


def _colour(node: Node, name: str) -> Colour:
    return parse_colour(_word(node, name, ("B", "W")))


def _number(node: Node, name: str) -> int:
    if not re.fullmatch(rb"[-+]?\d{1,9}", value := _value(node, name)):
        raise GoevalError(f"{quoted(name, value)} is not a whole number of up to nine digits")
    return int(value)


def _vertex(name: str, value: bytes, board: Board) -> str:
    point = move_points(board.size).get(value)
    if point is None:
        raise GoevalError(f"{quoted(name, value)} is not on the board")
    return vertices(board, [point])[0]


def _move(node: Node, name: str, board: Board) -> str:
    return _vertex(name, _value(node, name), board)


def _points(node: Node, name: str, board: Board) -> tuple[str, ...]:
    found: set[int] = set()
    for value in set(node.raw.get(name, ())):
        if (points := point_list(value, board.size)) is None:
            raise GoevalError(f"{quoted(name, value)} is not on the board")
        found.update(points)
    return vertices(board, sorted(found))
