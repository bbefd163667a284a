"""An assay's plates side by side, oldest first, so that drift shows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from orthocall.plots.axes import Axis
from orthocall.plots.plot import FONTS, draw_symbols
from orthocall.plots.symbols import Symbol, dosage_symbol
from orthocall.schemas.genotypes import label_dosages
from orthocall.scoring import DRIFT
from orthocall.server.dashboard.wording import standing
from orthocall.server.queries.schemas import ListedPlate

WIDTH, HEIGHT = 420, 200
LEFT, RIGHT, TOP, BOTTOM = 44, 412, 8, 176
_FIGURE = Symbol("circle", "#14304a")

Points = Sequence[tuple[int, float]]  # a plate's place in the row, and its value


class Charts(NamedTuple):
    angles: str | None
    legend: list[tuple[str, int, int]]  # a genotype's label, dosage and ploidy
    drift: str | None
    call_rate: str | None


def chart_plates(plates: Sequence[ListedPlate], url: Callable[[str], str]) -> Charts:
    """`url` gives a page's address from its path."""
    draw = partial(_draw, plates, _link_plates(plates, url))
    angles = defaultdict(list)
    legend = set()
    for place, plate in enumerate(plates):
        for cluster in plate["clusters"]:
            if (dosage := cluster["dosage"]) is not None:
                angles[dosage_symbol(dosage, plate["ploidy"])].append((place, cluster["angle"]))
                legend.add((label_dosages(plate)[dosage], dosage, plate["ploidy"]))
    drift = _known(plate["qc"]["drift"] for plate in plates)
    call_rate = [(place, 100 * rate) for place, rate in _known(plate["qc"]["call_rate"] for plate in plates)]
    return Charts(
        angles=draw(angles, (0, 90), "°"),
        legend=sorted(legend, key=lambda entry: entry[::-1]),
        drift=draw({_FIGURE: drift}, (0, DRIFT + 1), "", limit=DRIFT),
        call_rate=draw({_FIGURE: call_rate}, (80, 100), "%"),
    )


def _link_plates(plates: Sequence[ListedPlate], url: Callable[[str], str]) -> str:
    """A strip over each plate's points."""
    width = (RIGHT - LEFT) / max(len(plates), 1)
    return "".join(
        Markup(
            '<a href="{}" tabindex="-1"><title>{}</title><rect x="{:.1f}" y="{}" width="{:.1f}" height="{}"/></a>'
        ).format(
            url(f"/jobs/{plate['job_id']}/plates/{plate['n']}"),
            f"{plate['plate_id']}, {plate['date']:%Y-%m-%d}: {standing(plate).label}",
            *(LEFT + place * width, TOP, width, BOTTOM - TOP),
        )
        for place, plate in enumerate(plates)
    )


def _known(values: Iterable[float | None]) -> Points:
    return [(place, value) for place, value in enumerate(values) if value is not None]


def _draw(
    plates: Sequence[ListedPlate],
    links: str,
    series: Mapping[Symbol, Points],
    least_range: tuple[float, float],
    unit: str,
    limit: float | None = None,
) -> str | None:
    """The axis covers at least `least_range`, so that steady values look steady."""
    values = [value for points in series.values() for _, value in points]
    if not values:
        return None
    low, high = min(*values, least_range[0]), max(*values, least_range[1])
    axis = Axis(low - (high - low) / 20, high + (high - low) / 20)
    parts = []
    for tick in axis.ticks():
        down = round(np.interp(tick, axis, (BOTTOM, TOP)))
        parts.append(f'<path d="M{LEFT} {down}H{RIGHT}" stroke="#e6e9ec"/>')
        parts.append(f'<text x="{LEFT - 6}" y="{down + 4}" text-anchor="end">{tick:g}{unit}</text>')
    if limit is not None:
        down = round(np.interp(limit, axis, (BOTTOM, TOP)))
        parts.append(f'<path d="M{LEFT} {down}H{RIGHT}" stroke="#a33a00" stroke-dasharray="5 4"/>')
    for symbol, points in series.items():
        places, heights = np.array(points).T
        across = LEFT + (places + 0.5) / len(plates) * (RIGHT - LEFT)
        parts.append(draw_symbols(symbol, across, np.asarray(np.interp(heights, axis, (BOTTOM, TOP))), 3.0))
    for plate, side, anchor in ((plates[0], LEFT, "start"), (plates[-1], RIGHT, "end")):
        parts.append(f'<text x="{side}" y="{HEIGHT - 5}" text-anchor="{anchor}">{plate["date"]:%Y-%m-%d}</text>')
    return (
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="group" aria-label="{min(values):.1f} to {max(values):.1f}{unit}" '
        f'font-family="{FONTS}" font-size="12" fill="#555">{"".join(parts)}{links}</svg>'
    )
