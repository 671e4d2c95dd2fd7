"""Line charts, laid out here and drawn by templates/games/_chart.html."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import pgettext

LEFT, RIGHT, TOP, BOTTOM = 40, 262, 10, 120
LABEL_GAP = 11


@dataclass(frozen=True, slots=True)
class Series:
    label: str
    colour: int
    values: Sequence[float]


@dataclass(frozen=True, slots=True)
class Line:
    series: Series
    points: str
    label_y: int


@dataclass(frozen=True, slots=True)
class Chart:
    description: str
    lines: list[Line]
    ticks: list[tuple[int, str]]
    first: str
    last: str
    marker_x: float | None


def line_chart(
    series: Sequence[Series], *, description: str, first: str, last: str, marked: int | None = None
) -> Chart:
    values = [value for one in series for value in one.values]
    step = _round_step((max(values) - min(values)) / 3)
    low = math.floor(min(values) / step) * step
    high = max(math.ceil(max(values) / step) * step, low + step)

    def y(value: float) -> int:
        return round(BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP))

    across = (RIGHT - LEFT) / max(1, len(series[0].values) - 1)
    lines: list[Line] = []
    for rank, one in enumerate(sorted(series, key=lambda one: -one.values[-1])):
        points = " ".join(f"{LEFT + at * across:.1f},{y(value)}" for at, value in enumerate(one.values))
        # Each label keeps clear of the one above, and leaves room for those below.
        below_last = lines[-1].label_y + LABEL_GAP if lines else TOP
        room = BOTTOM - (len(series) - 1 - rank) * LABEL_GAP
        lines.append(Line(one, points, min(room, max(below_last, y(one.values[-1])))))
    ticks = [(y(tick), _short(tick)) for tick in range(low, high + 1, step)]
    return Chart(
        description, lines, ticks, first, last, None if marked is None else round(LEFT + marked * across)
    )


def _round_step(rough: float) -> int:
    """The next number up from `rough` in the run 1, 2, 5, 10, 20, 50 and so on."""
    power: int = 10 ** math.floor(math.log10(max(rough, 1)))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)


def _short(number: int) -> str:
    """A label that fits beside the axis, such as 1500, 25k or 1.5M."""
    if number >= 10**9:
        pattern, unit = pgettext("short for billions", "%(number)sB"), 10**9
    elif number >= 10**6:
        pattern, unit = pgettext("short for millions", "%(number)sM"), 10**6
    elif number >= 10**4:
        pattern, unit = pgettext("short for thousands", "%(number)sk"), 10**3
    else:
        return str(number)
    return pattern % {"number": number_format(f"{number / unit:.3g}")}
