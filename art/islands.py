"""Draws Outpost's islands, and the styles that put each region on its land. Run it with `make islands`.

A file holds one island in a tall and a wide layout. Each layout has a symbol for the sea and one for each
region's land. Land is painted in `currentColor` and shaded with translucent black and white, so a page can
give it any colour. Pages stretch an island to fit, which is why scenery is not part of it.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import shapely
from shapely import MultiPoint, Polygon
from shapely.affinity import translate

STATIC = Path(__file__).parent.parent / "outpost_site" / "static"
VARIANTS = 3

# The layouts of one to ten regions. Each digit is a row, and says how many regions stand in it.
TALL = ["1", "11", "12", "22", "212", "222", "232", "323", "333", "2332"]
WIDE = ["1", "2", "3", "22", "32", "33", "43", "44", "333", "343"]
CELL_WIDTH, CELL_HEIGHT = 160, 136
MARGIN = 22
CLIFF = 11
DARK, LIGHT = "#111a38", "#fff6e0"


@dataclass(frozen=True)
class Layout:
    name: str
    rows: tuple[int, ...]

    @property
    def width(self) -> int:
        return max(self.rows) * CELL_WIDTH + 2 * MARGIN

    @property
    def height(self) -> int:
        return len(self.rows) * CELL_HEIGHT + 2 * MARGIN + CLIFF

    @property
    def centres(self) -> list[tuple[float, float]]:
        return [
            (self.width / 2 + (column - (count - 1) / 2) * CELL_WIDTH, MARGIN + (row + 0.5) * CELL_HEIGHT)
            for row, count in enumerate(self.rows)
            for column in range(count)
        ]


class Warp:
    """Bends the plane smoothly. Two shapes that one warp has bent still fit together."""

    def __init__(self, random: Random, reach: float, wavelength: float) -> None:
        self._reach = reach
        self._waves = [
            (random.uniform(0, math.tau), random.uniform(0, math.tau), math.tau / wavelength * 1.45**octave)
            for octave in range(4)
            for _ in "xy"
        ]

    def __call__(self, shape: Polygon) -> Polygon:
        return largest(shapely.transform(shape.segmentize(5), self._move).buffer(0))

    def _move(self, points: np.ndarray) -> np.ndarray:
        moved = points.copy()
        for number, (heading, phase, frequency) in enumerate(self._waves):
            along = points @ (math.cos(heading), math.sin(heading))
            moved[:, number % 2] += self._reach / 2 * np.sin(along * frequency + phase)
        return moved


def largest(shape: shapely.Geometry) -> Polygon:
    return max(shapely.get_parts(shape), key=lambda part: part.area, default=Polygon())


def coast_of(layout: Layout, random: Random) -> Polygon:
    """Each region bulges out as a cape, and the gaps between them are filled in."""
    half_width, half_height = CELL_WIDTH / 2, CELL_HEIGHT / 2
    capes = [
        shapely.box(x - half_width, y - half_height, x + half_width, y + half_height).buffer(-56).buffer(60)
        for x, y in layout.centres
    ]
    joined = largest(shapely.union_all(capes).buffer(14).buffer(-14))
    return Warp(random, 1.7, 60)(Warp(random, 6.5, 230)(Polygon(joined.exterior)))


def lands_of(layout: Layout, coast: Polygon, random: Random) -> Iterator[Polygon]:
    everywhere = coast.envelope.buffer(60, join_style="mitre")
    cells = shapely.voronoi_polygons(MultiPoint(layout.centres), extend_to=everywhere, ordered=True).geoms
    bend = Warp(random, 7, 300)
    for cell in cells or [everywhere]:
        territory = bend(cell.intersection(everywhere)).buffer(-1.5)
        # The southern border gives way, so that its cliff shows.
        top = territory.intersection(translate(territory, 0, -6)).intersection(coast)
        yield largest(top.buffer(-4).buffer(4)).simplify(0.9)


def outline(rings: Iterable[Iterable[tuple[float, float]]]) -> str:
    """Path data in whole units, each point given from the one before."""
    data = ""
    for ring in rings:
        points = [(round(x), round(y)) for x, y in ring]
        steps = " ".join(f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise(points))
        data += f"M{points[0][0]} {points[0][1]}l{steps}z"
    return data.replace(" -", "-")


def path(shape: Polygon, paint: str) -> str:
    return "" if shape.is_empty else f'<path d="{outline([shape.exterior.coords[:-1]])}" {paint}/>'


def draw_sea(coast: Polygon, random: Random) -> str:
    shore = translate(coast, 0, CLIFF * 0.7)
    swell = Warp(random, 6, 210)
    depths = [swell(shore.buffer(distance)).simplify(0.9) for distance in (190, 140, 100, 70, 47, 30)]
    deep = 'fill="#2b8fd0" fill-opacity=".06" stroke="#56b4e9" stroke-opacity=".2" stroke-width=".7"'
    surf = 'stroke="#e4f8ff" stroke-opacity=".6" stroke-dasharray="22 8 4 10"'
    return "".join(
        [
            *(path(depth, deep) for depth in depths),
            path(shore.buffer(19).simplify(0.6), 'fill="#2396c8" fill-opacity=".25"'),
            path(shore.buffer(12).simplify(0.6), f'fill="#2fb4d6" fill-opacity=".35" {surf}'),
            path(Warp(random, 1.5, 60)(shore.buffer(7.5)).simplify(0.8), 'fill="#8fd3de"'),
            path(Warp(random, 1.5, 60)(shore.buffer(5)).simplify(0.8), 'fill="#dcc693"'),
            path(shore.buffer(-5).simplify(1), 'fill="#1a2238"'),
        ]
    )


def draw_land(top: Polygon, random: Random) -> str:
    edges = pairwise(shapely.orient_polygons(top).exterior.coords)
    southern = [(start, end) for start, end in edges if end[0] < start[0]]
    faces = [[start, end, (end[0], end[1] + CLIFF), (start[0], start[1] + CLIFF)] for start, end in southern]
    # The sun is in the west, so faces that look east are in shade.
    shaded = [face for face in faces if face[1][1] > face[0][1] or random.random() < 0.2]
    body = largest(shapely.union_all([top, *map(Polygon, faces)])).simplify(0.2)
    hills = [largest(top.buffer(-inset)) for inset in (12, 25, 38, 50)]
    hill = f'fill="{LIGHT}" fill-opacity=".045" stroke="{LIGHT}" stroke-opacity=".16"'
    return "".join(
        [
            '<g stroke="none" stroke-width=".7">',
            path(body, 'fill="currentColor"'),
            path(body, f'fill="{DARK}" fill-opacity=".48"'),
            f'<path d="{outline(shaded)}" fill="{DARK}" fill-opacity=".26"/>',
            path(top, f'fill="currentColor" stroke="{LIGHT}" stroke-opacity=".4" stroke-width="1.5"'),
            *(path(Warp(random, 3.5, 110)(ring).simplify(0.7), hill) for ring in hills if not ring.is_empty),
            "</g>",
            # This one takes its stroke from the page, which rings the chosen region with it.
            path(top, 'fill="none"'),
        ]
    )


def symbol(name: str, box: tuple[float, ...], drawing: str) -> str:
    view_box = " ".join(f"{number:g}" for number in box)
    fitting = 'preserveAspectRatio="none" overflow="visible" stroke-linejoin="round"'
    return f'<symbol id="{name}" viewBox="{view_box}" {fitting}>{drawing}</symbol>\n'


def draw_island(layout: Layout, variant: int) -> Iterator[str]:
    random = Random(f"{layout} {variant}")
    coast = coast_of(layout, random)
    yield symbol(f"{layout.name}-sea", (0, 0, layout.width, layout.height), draw_sea(coast, random))
    for at, ((x, y), land) in enumerate(zip(layout.centres, lands_of(layout, coast, random), strict=True)):
        cell = (x - CELL_WIDTH / 2, y - CELL_HEIGHT / 2, CELL_WIDTH, CELL_HEIGHT)
        yield symbol(f"{layout.name}-{at}", cell, draw_land(land, random))


def place_regions(layout: Layout) -> Iterator[str]:
    """Sizes and places are in hundredths of the island's width and height."""
    island = f".of{sum(layout.rows)}"
    across, down = 100 / layout.width, 100 / layout.height
    yield (
        f"{island} {{ --aspect: {layout.width / layout.height:.2f}; "
        f"--cell-width: {CELL_WIDTH * across:.2f}; --cell-height: {CELL_HEIGHT * down:.2f}; }}"
    )
    for at, (x, y) in enumerate(layout.centres):
        left, top = (x - CELL_WIDTH / 2) * across, (y - CELL_HEIGHT / 2) * down
        yield f"{island} .at{at} {{ left: {left:.2f}%; top: {top:.2f}%; }}"


def main() -> None:
    tall = [Layout("tall", tuple(map(int, rows))) for rows in TALL]
    wide = [Layout("wide", tuple(map(int, rows))) for rows in WIDE]
    for count, layouts in enumerate(zip(tall, wide, strict=True), 1):
        for variant in range(VARIANTS):
            symbols = "".join(part for layout in layouts for part in draw_island(layout, variant))
            target = STATIC / "art" / "islands" / f"{count}-{variant}.svg"
            target.write_text(f'<svg xmlns="http://www.w3.org/2000/svg">\n{symbols}</svg>\n')
    lines = [
        "/* Where each region stands on an island. art/islands.py writes this file. */\n",
        *(rule for layout in tall for rule in place_regions(layout)),
        "\n@container map (aspect-ratio > 1.15) {",
        *(f"  {rule}" for layout in wide for rule in place_regions(layout)),
        "}\n",
    ]
    (STATIC / "css" / "island-layouts.css").write_text("\n".join(lines))


if __name__ == "__main__":
    main()
