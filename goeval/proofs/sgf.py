"""The proof format. Its private properties are listed in docs/proofs.md."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, get_args

from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, opponent, parse_colour, player_name, vertices
from goeval.proofs.model import COUNTING_RULES, VERSION, Branch, Claim, Goal, Proof, Tree
from goeval.records.messages import quoted
from goeval.records.points import move_points, point_list
from goeval.records.record import Record
from goeval.records.tree import Node, line_nodes, new_game, sgf_point, to_sgf

_MOST_CLAIMS, _LONGEST_LINE = 32, 250
_POINTS = {"XS": "stones", "XA": "against", "XR": "region", "XW": "walls"}  # a Proof's fields
_POINTS_WITH_ZONES = _POINTS | {"XZ": "zone", "XC": "connect"}
_Word = TypeVar("_Word", bound=str)


def write_proof(proof: Proof) -> bytes:
    board = proof.board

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
    root.set("PL", proof.to_play.upper())
    root.set("XP", f"goeval-proof:{proof.version}")
    root.set("XO", proof.outcome)
    root.set("XK", *filter(None, [proof.ko]))
    put(root, "XM", [proof.move])
    put(root, "XB", filter(None, [proof.banned]))
    root.set("XN", *filter(None, [(proof.inside or "").upper()]))
    for name, field in _POINTS_WITH_ZONES.items():
        put(root, name, getattr(proof, field))
    put(root, "TR", fought_over := proof.stones + proof.against)
    put(root, "SQ", [wall for wall in proof.walls if wall not in fought_over])
    ko = f" with a {proof.ko} ko" if proof.ko else ""
    root.set(
        "C",
        f"{player_name(proof.to_play)} to play: {proof.outcome}{ko}, {proof.move}. "
        "Triangles mark the stones fought over, and squares the strings assumed safe. "
        "Each variation proves one claim. Check it with goeval verify.",
    )
    for tree in proof.trees:
        root.children.append(node := Node())
        node.set("N", tree.claim.describe(proof.to_play))
        node.set("XD", tree.claim.defender.upper())
        node.set("XG", tree.claim.goal)
        node.set("XH", str(tree.claim.threats))
        node.set("XV", tree.claim.winner.upper())
        put(node, "XF", tree.only or ())
        grow(node, tree.root, proof.to_play)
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
    names = _POINTS_WITH_ZONES if int(version[1]) == VERSION else _POINTS
    points: dict[str, Any] = {field: _points(root, name, board) for name, field in names.items()}
    proof = Proof(
        board=board,
        to_play=_colour(root, "PL"),
        banned=_move(root, "XB", board) if "XB" in root.raw else None,
        inside=_colour(root, "XN") if "XN" in root.raw else None,
        outcome=_word(root, "XO", ("wins", "loses", "seki", "both-live")),
        ko=_word(root, "XK", ("good", "bad")) if "XK" in root.raw else None,
        move=_move(root, "XM", board),
        version=int(version[1]),
        **points,
    )
    if proof.zone and (proof.region or proof.inside):
        raise GoevalError("a proof with a zone, XZ, has no XR or XN")
    are_ends = len(proof.connect) == 2 and set(proof.stones).issuperset(proof.connect)
    if proof.connect and (proof.against or not proof.zone or not are_ends):
        raise GoevalError("XC must list two of the stones in XS, with a zone and no XA")
    if {board[stone] for stone in proof.stones} not in ({"b"}, {"w"}):
        raise GoevalError("XS must list stones of one colour")
    if any(board[stone] != opponent(proof.owner) for stone in proof.against):
        raise GoevalError("XA must list stones of the other colour than XS")
    if proof.inside and not proof.against:
        raise GoevalError("XN names a side of a race, but XA lists no stones")
    if len(root.children) > _MOST_CLAIMS:
        raise GoevalError(f"the proof has more than {_MOST_CLAIMS} claims")
    proof.trees.extend(_tree(node, proof) for node in root.children)
    return proof


def _tree(node: Node, proof: Proof) -> Tree:
    board = proof.board
    if node.is_move:
        raise GoevalError("each variation of a proof must start with a claim, not with a move")
    goal = _word(node, "XG", get_args(Goal))
    claim = Claim(_colour(node, "XD"), goal, _number(node, "XH"), _colour(node, "XV"))
    if claim.defender != proof.owner and not proof.against:
        raise GoevalError(f"a claim is about {player_name(claim.defender)}, but XA lists no stones")
    if (claim.goal == "connection") != bool(proof.connect):
        raise GoevalError("a claim is about a connection if, and only if, XC lists its stones")
    only = tuple(_move(node, "XF", board, value) for value in node.raw.get("XF", ()))
    return Tree(claim, _branch(node, board, proof.to_play, 0), only or None)


def _branch(node: Node, board: Board, mover: Colour, depth: int) -> Branch:
    if depth > _LONGEST_LINE:
        raise GoevalError(f"a line of the proof is longer than {_LONGEST_LINE} moves")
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


def _move(node: Node, name: str, board: Board, value: bytes | None = None) -> str:
    """Of the property's only value, or of this one."""
    value = _value(node, name) if value is None else value
    if (point := move_points(board.size).get(value)) is None:
        raise GoevalError(f"{quoted(name, value)} is not on the board")
    return vertices(board, [point])[0]


def _points(node: Node, name: str, board: Board) -> tuple[str, ...]:
    found: set[int] = set()
    for value in set(node.raw.get(name, ())):
        if (points := point_list(value, board.size)) is None:
            raise GoevalError(f"{quoted(name, value)} is not on the board")
        found.update(points)
    return vertices(board, sorted(found))
