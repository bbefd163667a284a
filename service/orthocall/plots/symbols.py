"""How each kind of well is drawn. Colours are from the Okabe-Ito and Tol sets, and no two kinds share a shape."""

import math
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from orthocall.schemas.fields import MAX_PLOIDY


class Symbol(NamedTuple):
    shape: str
    colour: str
    filled: bool = True
    scale: float = 1.0


NO_CALL = Symbol("cross", "#666666", filled=False)
NTC = Symbol("square", "#111111", filled=False)
UNUSED = Symbol("circle", "#aaaaaa", filled=False, scale=0.8)
CONTROL = Symbol("circle", "#111111", filled=False, scale=1.9)
MANUAL = Symbol("diamond", "#dcb0cc", scale=1.9)

_DOSAGES = (
    Symbol("circle", "#0072b2"),
    Symbol("triangle down", "#999933"),
    Symbol("diamond", "#56b4e9"),
    Symbol("triangle left", "#882255"),
    Symbol("triangle", "#009e73"),
    Symbol("triangle right", "#332288"),
    Symbol("star", "#e69f00"),
    Symbol("hourglass", "#cc79a7"),
    Symbol("square", "#d55e00"),
)


def dosage_symbol(dosage: int, ploidy: int) -> Symbol:
    """The homozygotes and the balanced heterozygote look the same at every ploidy."""
    return _DOSAGES[round(dosage * MAX_PLOIDY / ploidy)]


# Corners, as (degrees clockwise from straight up, distance from the centre). The shapes have like areas.
_CORNERS = {
    "square": [(angle, 1.25) for angle in (45, 135, 225, 315)],
    "diamond": [(angle, 1.3) for angle in (0, 90, 180, 270)],
    "triangle": [(angle, 1.4) for angle in (0, 120, 240)],
    "triangle right": [(angle, 1.4) for angle in (90, 210, 330)],
    "triangle down": [(angle, 1.4) for angle in (180, 300, 60)],
    "triangle left": [(angle, 1.4) for angle in (270, 30, 150)],
    "star": [(angle, 0.7 if angle % 72 else 1.55) for angle in range(0, 360, 36)],
    "hourglass": [(315, 1.5), (45, 1.5), (90, 0.2), (135, 1.5), (225, 1.5), (270, 0.2)],
}


@cache
def outline(shape: str, radius: float) -> str:
    """SVG path commands that draw the shape around the current point."""
    if shape == "circle":
        arc = f"a{radius:.2g} {radius:.2g} 0 1 0"
        width = 2 * float(f"{radius:.2g}")
        return f"m-{width / 2:g} 0{arc} {width:g} 0{arc} -{width:g} 0"
    if shape == "cross":
        side = round(1.6 * radius, 1)
        return f"m-{side / 2:g}-{side / 2:g}l{side:g} {side:g}m-{side:g} 0l{side:g}-{side:g}"
    corners = [
        (radius * reach * math.sin(math.radians(angle)), -radius * reach * math.cos(math.radians(angle)))
        for angle, reach in _CORNERS[shape]
    ]
    steps = (f"{round(x1 - x0, 1):g} {round(y1 - y0, 1):g}" for (x0, y0), (x1, y1) in pairwise([(0, 0), *corners]))
    return f"m{' '.join(steps)}z"
