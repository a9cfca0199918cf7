"""Boards as SVG. The pages' board, `assets/board.js`, places the same symbols."""

import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence
from html import escape

from goeval.drawing.grid import COLUMN_LETTERS, Window, crop, star_points
from goeval.drawing.heat import BANDS, INFINITE, LABELS, band_of

Indices = tuple[int, int]

STEP = 40  # between lines; the point (row, column) is at x = STEP × column, y = STEP × row
_MARGIN = 50
_PIXELS = 0.7  # to a unit, where nothing else sets the size
_NARROWEST = 8 * STEP  # that holds the legend
_LINE_HEIGHT = 24
_INK = "#3b2a12"

SYMBOLS = f"""<defs>
<linearGradient id="go-wood" x2="1" y2="1">
<stop stop-color="#ecca8b"/><stop offset="1" stop-color="#dcb068"/></linearGradient>
<radialGradient id="go-slate" cx=".36" cy=".3" r=".7">
<stop stop-color="#5b5f66"/><stop offset=".5" stop-color="#23252a"/>
<stop offset="1" stop-color="#0c0d0f"/></radialGradient>
<radialGradient id="go-shell" cx=".38" cy=".32" r=".75">
<stop offset=".3" stop-color="#fff"/><stop offset=".8" stop-color="#e9e7e0"/>
<stop offset="1" stop-color="#cdcac0"/></radialGradient>
<circle id="go-shadow" cx="1.2" cy="1.8" r="19.2" fill="#3a2500" opacity=".3"/>
<g id="go-X"><use href="#go-shadow"/><circle r="19" fill="url(#go-slate)"/></g>
<g id="go-O"><use href="#go-shadow"/>
<circle r="18.8" fill="url(#go-shell)" stroke="#8d8672" stroke-width=".6"/></g>
<g id="go-triangle" fill="none" stroke-width="2.6" stroke-linejoin="round">
<path d="M0-11 10 6.5H-10Z"/></g>
<circle id="go-last" r="14" fill="none" stroke-width="2.6"/>
<path id="go-heat{INFINITE}" d="M0-6 6 0 0 6-6 0Z" fill="#3f9be0" stroke="#fff" stroke-width=".8"/>
{
    "".join(
        f'<circle id="go-heat{i}" r="{band.radius}" fill="{band.colour}" '
        f'stroke="{"#ffd9cf" if i == 0 else "#6b3a10"}" stroke-width=".9"/>'
        for i, band in enumerate(BANDS)
    )
}
</defs>"""


def svg_board(
    rows: Sequence[str],
    *,
    heat: Mapping[Indices, float] | None = None,
    ownership: Sequence[Sequence[float]] | None = None,
    labels: Mapping[Indices, str] | None = None,
    triangles: Collection[Indices] = (),
    last: Indices | None = None,
    caption: str = "",
    window: Window | None = None,
    symbols: str = SYMBOLS,
) -> str:
    """`rows` of X, O and dots, top first. `heat` is each stone's entropy, and adds a legend.

    A point shows its label, or else its triangle, or else its heat. `ownership`, from 1 for Black
    to -1 for White, puts a square on each empty point and on each stone that may be lost.
    Only the `window` is drawn. A page of many boards may hold the `symbols` once for all.
    """
    down, across = window = window or crop(len(rows[0]), len(rows))
    parts = [symbols, *_grid(len(rows[0]), len(rows), window)]
    for r in down:
        for c in across:
            cell = rows[r][c]
            x, y, ink = STEP * c, STEP * r, "#fff" if cell == "X" else "#16181c"
            if cell != ".":
                parts.append(_use(cell, x, y))
            if ownership:
                parts += _owner(ownership[r][c], cell, x, y)
            if labels and (r, c) in labels:
                if cell == ".":
                    parts.append(f'<circle cx="{x}" cy="{y}" r="14" fill="#e4bd7a"/>')
                parts.append(_text(labels[r, c], x, y, f' fill="{ink}" font-size="21"'))
            elif (r, c) in triangles:
                parts.append(_use("triangle", x, y, ink))
            elif heat and (r, c) in heat:
                parts.append(_use(f"heat{band_of(heat[r, c])}", x, y))
            if (r, c) == last:
                parts.append(_use("last", x, y, ink))

    inner = max(STEP * (len(across) - 1), _NARROWEST if heat or caption else 0)
    middle, top = STEP * (across[0] + across[-1]) // 2, STEP * down[0] - _MARGIN
    left, width = middle - inner // 2 - _MARGIN, inner + 2 * _MARGIN
    y = STEP * down[-1] + _MARGIN
    if heat:
        parts += _legend(middle, y + 20)
        y += 52
    if caption:
        for line in textwrap.wrap(caption, width // 10):
            parts.append(_text(line, middle, y + 8, ' font-size="17"'))
            y += _LINE_HEIGHT
        y += 8
    height = y - top
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Go board" '
            f'viewBox="{left} {top} {width} {height}" width="{width * _PIXELS:.0f}" '
            f'height="{height * _PIXELS:.0f}" font-family="system-ui, sans-serif" '
            f'font-size="15" text-anchor="middle" fill="{_INK}">',
            f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="10" '
            'fill="url(#go-wood)"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _grid(columns: int, rows: int, window: Window) -> Iterator[str]:
    """Where the board goes on beyond the window, so do its lines, for half a step."""
    down, across = window
    left, top = (max(STEP * span.start - STEP // 2, 0) for span in (across, down))
    right = min(STEP * across.stop - STEP // 2, STEP * (columns - 1))
    bottom = min(STEP * down.stop - STEP // 2, STEP * (rows - 1))
    for is_edge, style in (
        (False, 'opacity=".75"'),
        (True, 'stroke-width="2" stroke-linecap="square"'),
    ):
        lines = [f"M{left} {STEP * r}H{right}" for r in down if (r in (0, rows - 1)) == is_edge]
        lines += [
            f"M{STEP * c} {top}V{bottom}" for c in across if (c in (0, columns - 1)) == is_edge
        ]
        yield f'<path d="{"".join(lines)}" stroke="{_INK}" {style}/>'
    for r, c in sorted(star_points(columns, rows)):
        if r in down and c in across:
            yield f'<circle cx="{STEP * c}" cy="{STEP * r}" r="4"/>'
    yield '<g opacity=".8">'
    for c in across:
        ends = STEP * down[0] - 34, STEP * down[-1] + 34
        yield from (_text(COLUMN_LETTERS[c], STEP * c, y) for y in ends)
    for r in down:
        ends = STEP * across[0] - 35, STEP * across[-1] + 35
        yield from (_text(str(rows - r), x, STEP * r) for x in ends)
    yield "</g>"


def _owner(share: float, cell: str, x: int, y: int) -> Iterator[str]:
    """The square's area is its owner's share. On a stone, that is the chance of losing it."""
    if cell != ".":
        share = (share - 1) / 2 if cell == "X" else (share + 1) / 2
    if abs(share) >= 0.15:
        half, colour = 10 * abs(share) ** 0.5, "#16181c" if share > 0 else "#fff"
        yield (
            f'<rect class="owner" x="{x - half:.1f}" y="{y - half:.1f}" width="{2 * half:.1f}" '
            f'height="{2 * half:.1f}" rx="2" fill="{colour}" opacity=".85"/>'
        )


def _legend(middle: int, y: int) -> Iterator[str]:
    x = middle - 200
    yield _text("entropy", x + 34, y)
    for band, label in enumerate(LABELS):
        at = x + 84 + 56 * band
        yield f'<g transform="translate({at} {y}) scale(.7)">'
        yield f"{_use('O', 0, 0)}{_use(f'heat{band}', 0, 0)}</g>"
        yield _text(label, at + 17, y, ' font-size="13" text-anchor="start"')


def _use(symbol: str, x: int, y: int, ink: str = "") -> str:
    stroke = f' stroke="{ink}"' if ink else ""
    return f'<use href="#go-{symbol}" x="{x}" y="{y}"{stroke}/>'


def _text(text: str, x: int, y: int, style: str = "") -> str:
    """XML has no way at all to write most control characters."""
    text = escape("".join(c if c.isprintable() else " " for c in text))
    return f'<text x="{x}" y="{y}" dy=".35em"{style}>{text}</text>'
