"""What every picture of a board has: column letters and star points."""

COLUMN_LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


def star_points(columns: int, rows: int) -> set[tuple[int, int]]:
    """As (row, column). Small boards have none, and only large ones have them on the sides."""
    if min(columns, rows) < 9:
        return set()
    edge = 3 if min(columns, rows) >= 12 else 2
    across, down = [edge, columns - 1 - edge], [edge, rows - 1 - edge]
    centre = set()
    if columns % 2 and rows % 2:
        centre = {(rows // 2, columns // 2)}
        if min(columns, rows) >= 15:
            across.append(columns // 2)
            down.append(rows // 2)
    return centre | {(row, column) for row in down for column in across}
