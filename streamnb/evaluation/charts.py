"""Line charts as inline SVG. The vertical axis is always a share, up to 1."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from streamnb.evaluation.markup import Markup, tag

WIDTH, HEIGHT = 520, 300
LEFT, RIGHT, TOP, BOTTOM = 48, 496, 12, 256


@dataclass(frozen=True)
class Line:
    """`style` is a class of the style sheet. Points with `tips` are drawn as dots."""

    name: str
    style: str
    points: Sequence[tuple[float, float]]
    tips: Sequence[str] = ()


@dataclass(frozen=True)
class Axes:
    x_title: str
    x_end: float = 1
    y_start: float = 0

    def place(self, x: float, y: float) -> tuple[float, float]:
        up = (y - self.y_start) / (1 - self.y_start)
        across = x / self.x_end
        return round(LEFT + (RIGHT - LEFT) * across, 1), round(BOTTOM - (BOTTOM - TOP) * up, 1)


def chart(title: str, axes: Axes, lines: Sequence[Line]) -> Markup:
    drawing = [*_grid(axes), *(mark for line in lines for mark in _marks(line, axes))]
    svg = tag("svg", *drawing, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=title)
    keys = (tag("span", line.name, class_=f"key {line.style}") for line in lines)
    return tag("figure", svg, tag("figcaption", *keys))


def _grid(axes: Axes) -> Iterator[Markup]:
    for share in _ticks(axes.y_start, 1):
        _, y = axes.place(0, share)
        yield tag("line", x1=LEFT, x2=RIGHT, y1=y, y2=y, class_="grid")
        yield tag("text", f"{share:.0%}", x=LEFT - 8, y=y + 4, text_anchor="end")
    for value in _ticks(0, axes.x_end):
        x, _ = axes.place(value, 1)
        yield tag("text", f"{value:,.10g}", x=x, y=BOTTOM + 18, text_anchor="middle")
    yield tag("text", axes.x_title, x=(LEFT + RIGHT) / 2, y=HEIGHT - 6, text_anchor="middle")


def _marks(line: Line, axes: Axes) -> Iterator[Markup]:
    places = [axes.place(x, y) for x, y in line.points]
    yield tag("polyline", points=" ".join(f"{x},{y}" for x, y in places), class_=line.style)
    for (x, y), tip in zip(places, line.tips, strict=False):
        yield tag("circle", tag("title", tip), cx=x, cy=y, r=4, class_=line.style)


def _ticks(start: float, end: float) -> Iterable[float]:
    """Round numbers, at most seven."""
    unit = 10 ** math.floor(math.log10((end - start) / 6))
    step = next(unit * n for n in (1, 2, 5, 10) if (end - start) / (unit * n) <= 6)
    return (n * step for n in range(math.ceil(start / step - 1e-9), int(end / step + 1e-9) + 1))
