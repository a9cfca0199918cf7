"""What goeval writes into a user's tree, marked so that a later run can take it back out.

Version 1 of the notes, which every later release must be able to remove. A review signs as
`goeval`, a problem's answer as `goeval-answer`, and what was tried in `serve` as `goeval-serve`:

- `GV[goeval 1 move]` is on each node that was added;
- `GV[goeval-serve 1 end]` is an empty node that ends a line, so that tries do not lengthen it;
- `GV[goeval 1 TR dd ee]` lists the values that were added to a property, here TR;
- a review's comment is a block from `-- goeval review 1 --` to `-- end of goeval review --`;
- an answer's is a bare paragraph, since pupils see it and viewers look at how it starts.
  `GV[goeval-answer 1 C 1c291ca3]` gives the CRC-32 of its letters and digits.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from zlib import crc32

from goeval.errors import GoevalError
from goeval.go.board import Board, Colour
from goeval.records.line import is_try
from goeval.records.points import marks_in, sgf_name
from goeval.records.tree import Node

_VERSION = 1
_LEDGER = "GV"
_ENTRY = re.compile(rb"(\S+) (\d{1,9}) (.+)", re.S)
_BLOCK = re.compile(
    rb"(?:\r?\n\r?\n)?-- goeval review \d+ --"
    rb"(?:(?!-- goeval review ).)*?-- end of goeval review --",
    re.S,
)
_BLANK_LINE = re.compile(rb"(?=(?:\r\n\r\n|\n\n)[^\r\n])")
_MARKS = ("TR", "SQ", "CR", "MA", "LB")  # SGF allows a point only one
_JUDGEMENTS = ("TE", "BM", "DO", "IT")  # and a move only one


@dataclass(frozen=True, slots=True)
class Notes:
    signature: str
    in_blocks: bool

    def remove(self, root: Node, keep: Collection[Node] = ()) -> None:
        """Leaves the tree as it was before these notes, with all that users have added since."""
        nodes = [root]
        for node in nodes:
            nodes += node.children
        ours = {node for node in nodes if self._clear(node)}.difference(keep)
        for node in reversed(nodes):
            node.children = [
                child
                for child in node.children
                if child not in ours or child.children or set(child.raw) - {"B", "W"}
            ]

    def _clear(self, node: Node) -> bool:
        """Removes our comments and marks, and says whether the node itself is ours."""
        if self.in_blocks and any(map(_BLOCK.search, node.raw.get("C", ()))):
            _keep(node, "C", filter(None, (_BLOCK.sub(b"", text) for text in node.raw["C"])))
        is_ours = False
        for value in node.raw.get(_LEDGER, ()):
            if not (entry := _ENTRY.fullmatch(value)) or entry[1] != self.signature.encode():
                continue
            if int(entry[2]) > _VERSION:
                raise GoevalError(
                    "its notes are from a later release of goeval, which can replace them"
                )
            name, *added = entry[3].decode(errors="replace").split(" ")
            is_ours |= name == "move"
            if name in _MARKS + _JUDGEMENTS:
                _keep(node, name, (v for v in node.raw.get(name, ()) if v.decode() not in added))
            elif name == "C":
                _keep(node, "C", filter(None, (_without(t, added) for t in node.raw.get("C", ()))))
            _keep(node, _LEDGER, (other for other in node.raw.get(_LEDGER, ()) if other != value))
        return is_ours

    def _enter(self, node: Node, *words: str) -> None:
        node.add(_LEDGER, " ".join([self.signature, str(_VERSION), *words]))

    def sign(self, node: Node, what: str = "move") -> Node:
        """As one that we added."""
        if f"{self.signature} {_VERSION} {what}" not in node.get(_LEDGER):
            self._enter(node, what)
        return node

    def comment(self, node: Node, text: str) -> None:
        """After what the node already says."""
        if self.in_blocks:
            text = f"-- goeval review {_VERSION} --\n{text}\n-- end of goeval review --"
        note = Node()
        note.set("C", text)
        *others, last = node.raw.get("C", [b""])
        node.raw["C"] = [*others, (last + b"\n\n" if last else b"") + note.raw["C"][0]]
        if not self.in_blocks:
            self._enter(node, "C", _checksum(note.raw["C"][0]))

    def mark(self, node: Node, board: Board, name: str, values: Iterable[str]) -> None:
        """On those of the points that have no mark yet."""
        marked = {sgf_name(point).decode() for point in marks_in(node.raw, board.size)}
        if values := [value for value in values if value[:2] not in marked]:
            node.add(name, *values)
            self._enter(node, name, *values)

    def judge(self, node: Node, name: str) -> None:
        """TE for a good move or BM for a bad one, unless the move has been judged."""
        if node.raw.keys().isdisjoint(_JUDGEMENTS):
            node.set(name, "1")
            self._enter(node, name, "1")

    def branch(self, parent: Node, board: Board, moves: Iterable[tuple[Colour, str]]) -> Node:
        """Adds the moves as a last variation, and gives the first one's node."""
        node = parent
        for colour, vertex in moves:
            node = self.sign(node.add_move(board, colour, vertex))
        return parent.children[-1]


REVIEW = Notes("goeval", in_blocks=True)
ANSWER = Notes("goeval-answer", in_blocks=False)
TRIES = Notes("goeval-serve", in_blocks=False)


def remove_tries(root: Node) -> None:
    """With all that follows from them, and the verdicts."""
    nodes = [root]
    for node in nodes:
        node.children = [child for child in node.children if not is_try(child.raw)]
        nodes += node.children
    TRIES.remove(root)


def _checksum(paragraph: bytes) -> str:
    """Editors wrap and escape text in their own ways."""
    return f"{crc32(re.sub(rb'[^0-9A-Za-z]', b'', paragraph)):08x}"


def _without(text: bytes, checksums: Collection[str]) -> bytes:
    first, *rest = _BLANK_LINE.split(text)
    kept = b"".join(paragraph for paragraph in rest if _checksum(paragraph) not in checksums)
    return kept.lstrip() if _checksum(first) in checksums else first + kept


def _keep(node: Node, name: str, values: Iterable[bytes]) -> None:
    node.raw[name] = list(values)
    if not node.raw[name]:
        del node.raw[name]
