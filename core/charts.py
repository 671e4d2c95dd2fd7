"""Line charts, laid out here and drawn by templates/_chart.html.

Every position is a percentage of the plot, from its top left, so that a chart fills a box of any shape.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.formats import number_format
from django.utils.translation import pgettext

LABEL_GAP = 20
# A longer line is drawn through every few of its values, and through the last.
MOST_POINTS = 250


@dataclass(frozen=True, slots=True)
class Series:
    label: str
    colour: int
    values: Sequence[float]
    # A line that stands out is thicker, and the area under it is tinted.
    stands_out: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    series: Series
    points: str
    label_y: float


@dataclass(frozen=True, slots=True)
class Chart:
    description: str
    # Lowest first, so that the highest is drawn on top.
    lines: list[Line]
    ticks: list[tuple[float, str]]
    first: str
    last: str
    marker_x: float | None
    flags_x: list[float]


def line_chart(
    series: Sequence[Series],
    *,
    description: str,
    first: str,
    last: str,
    marked: int | None = None,
    flagged: Sequence[int] = (),
    from_zero: bool = False,
) -> Chart:
    """`marked` is the index of the value with a dotted line, and `flagged` those with diamonds."""
    final = len(series[0].values) - 1
    drawn = [*range(0, final, max(1, math.ceil(final / MOST_POINTS))), final]
    values = [one.values[at] for one in series for at in drawn]
    if from_zero:
        values.append(0)
    step = _round_step((max(values) - min(values)) / 3)
    low: int = math.floor(min(values) / step) * step
    high: int = max(math.ceil(max(values) / step) * step, low + step)

    def x(at: int) -> float:
        return round(100 * at / max(1, final), 1)

    def y(value: float) -> float:
        return round(100 * (high - value) / (high - low), 1)

    ranked = sorted(_without_labels_at_zero(series), key=lambda one: -one.values[-1])
    labels_left = sum(1 for one in ranked if one.label)
    gap = min(LABEL_GAP, 100 / max(1, labels_left - 1))
    lines, highest_free = [], 0.0
    for one in ranked:
        label_y = y(one.values[-1])
        if one.label:  # Each label keeps clear of the one above, and leaves room for those below.
            labels_left -= 1
            label_y = min(100 - labels_left * gap, max(highest_free, label_y))
            highest_free = label_y + gap
        points = " ".join(f"{x(at):g},{y(one.values[at]):g}" for at in drawn)
        lines.append(Line(one, points, round(label_y, 1)))
    ticks = [(y(tick), _short(tick)) for tick in range(low, high + 1, step)]
    marker_x = None if marked is None else x(marked)
    return Chart(description, lines[::-1], ticks, first, last, marker_x, [x(at) for at in flagged])


def _without_labels_at_zero(series: Sequence[Series]) -> Sequence[Series]:
    """If several lines end at zero, their labels would be stacked high above it, which would mislead."""
    if sum(1 for one in series if not one.values[-1]) < 2:
        return series
    return [one if one.values[-1] else replace(one, label="") for one in series]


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
