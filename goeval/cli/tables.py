"""Tables as text."""

from collections.abc import Sequence


def padded(rows: Sequence[Sequence[str]], left: int) -> str:
    """By hand, so that a narrow terminal or a pipe never cuts a number short.

    The first `left` columns are words, and the rest are aligned to the right.
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )
