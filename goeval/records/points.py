"""SGF's coordinates, as the core's points."""

from functools import cache
from string import ascii_lowercase

from goeval._core.board import ORIGIN, PASS_POINT, ROW_STEP

Size = tuple[int, int]


@cache
def board_points(size: Size) -> dict[bytes, int]:
    """Each point of the board by its SGF name."""
    return {
        (x + y).encode(): ORIGIN + row * ROW_STEP + column
        for row, y in enumerate(ascii_lowercase[: size[1]])
        for column, x in enumerate(ascii_lowercase[: size[0]])
    }


@cache
def move_points(size: Size) -> dict[bytes, int]:
    """As `board_points`, with the two standard ways to pass."""
    return {b"": PASS_POINT, b"tt": PASS_POINT} | board_points(size)


def sgf_name(point: int) -> bytes:
    if point == PASS_POINT:
        return b""
    row, column = divmod(point - ORIGIN, ROW_STEP)
    return (ascii_lowercase[column] + ascii_lowercase[row]).encode()


def tidy(value: bytes) -> bytes:
    """Without the spaces, line breaks and capitals that mailers and old programs put in."""
    return b"".join(value.replace(b"\\", b"").split()).lower()


def odd_move(value: bytes, size: Size) -> int | None:
    """The point or pass meant by a move that is not written in the standard way."""
    name = tidy(value)
    past_the_corner = (ascii_lowercase[size[0]] + ascii_lowercase[size[1]]).encode()
    passes = (past_the_corner, b"pass", b"zz", b"yy", b"``", b"@@", b"--", b"..")
    return move_points(size).get(name, PASS_POINT if name in passes else None)


def point_list(value: bytes, size: Size) -> list[int] | None:
    """The points of `aa` or of the rectangle `aa:cc`; None if that is not on the board."""
    points = board_points(size)
    if value in points:
        return [points[value]]
    corners = tidy(value).split(b":")
    if corners == [b""]:
        return []
    if len(corners) > 2 or not all(corner in points for corner in corners):
        return None
    rows, columns = zip(*(divmod(points[c] - ORIGIN, ROW_STEP) for c in corners), strict=True)
    return [
        ORIGIN + row * ROW_STEP + column
        for row in range(min(rows), max(rows) + 1)
        for column in range(min(columns), max(columns) + 1)
    ]


def marks_in(node: dict[str, list[bytes]], size: Size) -> dict[int, tuple[str, bytes]]:
    """Each marked point, with its property and any label."""
    found: dict[int, tuple[str, bytes]] = {}
    for name in "TR", "SQ", "CR", "MA", "M", "SL", "LB":
        for value in node.get(name, ()):
            place, _, label = value.partition(b":") if name == "LB" else (value, b"", b"")
            found |= dict.fromkeys(point_list(place, size) or (), (name, label))
    return found
