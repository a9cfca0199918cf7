"""Small line plots of percentages as SVG, with a logarithmic x axis and error bars."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape

# Apart for colour-blind eyes.
_COLOURS = ("#0072b2", "#d55e00", "#cc79a7", "#009e73", "#222222", "#e69f00")
_WIDTH, _HEIGHT, _MARGIN = 350, 230, 60


class Series(NamedTuple):
    name: str
    points: Sequence[Sequence[float]]  # a value, and the ends of its interval


class Panel(NamedTuple):
    title: str
    series: Sequence[Series]
    baseline: float


def line_plots(
    panels: Sequence[Panel], xs: Sequence[int], x_name: str, y_name: str, baseline_name: str
) -> str:
    """Two panels to a row, on one scale, under a legend."""
    lows = [low for panel in panels for series in panel.series for _, low, _ in series.points]
    floor = min(int(min(lows + [panel.baseline for panel in panels]) // 10 * 10), 90)
    width = 2 * (_WIDTH + _MARGIN) + 30
    height = (len(panels) + 1) // 2 * (_HEIGHT + _MARGIN + 20) + 40
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'font-family="sans-serif" font-size="12"><title>{escape(y_name)} by {escape(x_name)}'
        f'</title><rect width="{width}" height="{height}" fill="white"/>'
    ]
    x = _MARGIN
    for series, colour in zip(panels[0].series, _COLOURS, strict=False):
        parts += [
            _line([(x, 16), (x + 18, 16)], colour, 3),
            _text(x + 23, 20, series.name, "start"),
        ]
        x += 30 + 6 * len(series.name)
    parts += [
        _line([(x, 16), (x + 18, 16)], "#777", 1, "4"),
        _text(x + 23, 20, baseline_name, "start"),
    ]
    for i, panel in enumerate(panels):
        left, top = _MARGIN + i % 2 * (_WIDTH + _MARGIN), 60 + i // 2 * (_HEIGHT + _MARGIN + 20)
        parts += [
            f'<g transform="translate({left} {top})">',
            *_panel(panel, xs, floor),
            _text(_WIDTH / 2, -10, f"{panel.title}: {y_name}"),
            _text(_WIDTH / 2, _HEIGHT + 34, x_name),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>\n"])


def _panel(panel: Panel, xs: Sequence[int], floor: int) -> Iterator[str]:
    def across(x: int) -> float:
        return 20 + (_WIDTH - 40) * math.log(x / xs[0]) / (math.log(xs[-1] / xs[0]) or 1)

    def up(share: float) -> float:
        return _HEIGHT * (100 - share) / (100 - floor)

    for share in range(floor, 101, 10):
        yield _line([(0, up(share)), (_WIDTH, up(share))], "#e2e2e2", 1)
        yield _text(-6, up(share) + 4, f"{share}%", "end")
    yield from (_text(across(x), _HEIGHT + 17, f"{x:,}") for x in xs)
    yield _line([(0, up(panel.baseline)), (_WIDTH, up(panel.baseline))], "#777", 1, "4")
    for i, (series, colour) in enumerate(zip(panel.series, _COLOURS, strict=False)):
        shift = 4 * (i - len(panel.series) // 2)  # keeps the bars apart
        placed = [(across(x) + shift, *map(up, p)) for x, p in zip(xs, series.points, strict=True)]
        yield from (_line([(x, low), (x, high)], colour, 0.7) for x, _, low, high in placed)
        yield _line([(x, y) for x, y, *_ in placed], colour, 2)


def _line(points: list[tuple[float, float]], colour: str, width: float, dashes: str = "") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return (
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{dashed}/>'
    )


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'
