"""One entry's cluster plot, as SVG. It has no script, style or id, so a page can hold any number inline."""

import math
import re
from collections.abc import Iterable, Iterator
from html import escape

import numpy as np
from numpy.typing import NDArray

from orthocall.plots import symbols
from orthocall.plots.layout import Frame, Series, frame_plate, group_wells, name_axes, shorten
from orthocall.plots.symbols import Symbol, dosage_symbol, outline
from orthocall.schemas.result import PlateResult, PlateSummary

FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
INK = "#222222"
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")


def draw_plot(plate: PlateResult, thumbnail: bool = False, *, titled: bool = True) -> str:
    """The final calls, with the origin and each cluster's mean angle. A thumbnail is a square with no text."""
    frame, x, y = frame_plate(plate, thumbnail, titled=titled)
    width, height = (200, 200) if thumbnail else (620, frame.top + 448)
    readable = np.isfinite(x)
    series = [group for group in group_wells(plate) if (group.members & readable).any()]
    radius = (4.0 if len(x) <= 200 else 3.0 if len(x) <= 2000 else 2.0) * (0.8 if thumbnail else 1)
    across, down = frame.across(x), frame.down(y)

    parts = [f'<rect width="{width}" height="{height}" fill="#ffffff"/>']
    if not thumbnail:
        parts += _draw_axes(frame, plate)
    parts.append(
        f'<rect x="{frame.left}" y="{frame.top}" width="{frame.side}" height="{frame.side}" fill="none" stroke="#bbb"/>'
    )
    parts += _draw_lines(frame, plate)
    parts += _draw_wells(series, across, down, radius)
    parts += _draw_origin(frame, plate)
    if not thumbnail:
        remarks = {"no signal": int((~readable).sum()), "off scale, at edge": frame.count_outside(x, y)}
        parts += _draw_legend(frame, plate, series, remarks)
        if titled:
            parts.append(_draw_title(frame, plate))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="Cluster plot of {_text(describe_entry(plate), 200)}" '
        f'font-family="{FONTS}" font-size="14" fill="{INK}">{"".join(parts)}</svg>'
    )


def render_png(svg: str) -> bytes:
    """The same drawing at twice the size. Its text needs one of `FONTS` on the machine."""
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg_string=svg, zoom=2)


def describe_entry(plate: PlateSummary) -> str:
    parts = [plate["assay"], plate["plate_id"]]
    parts += [f"{label} {plate.get(label)}" for label in ("inlet", "read") if plate.get(label) is not None]
    return " · ".join(parts)


def _text(text: str, longest: int) -> str:
    return escape(_UNPRINTABLE.sub(" ", shorten(text, longest)))


def _draw_wells(
    series: Iterable[Series], across: NDArray[np.float64], down: NDArray[np.float64], radius: float
) -> Iterator[str]:
    """The mark of a manual call goes underneath, or a recalled cluster would lose its colour."""
    for group in sorted(series, key=lambda group: group.symbol != symbols.MANUAL):
        if (shown := group.members & np.isfinite(across)).any():
            yield draw_symbols(group.symbol, across[shown], down[shown], radius)


def draw_symbols(symbol: Symbol, across: NDArray[np.float64], down: NDArray[np.float64], radius: float) -> str:
    # Wells on one pixel are drawn once, which bounds the size of the picture.
    pixels = np.unique(np.rint(across).astype(np.int32) << 16 | np.rint(down).astype(np.int32)).tolist()
    shape = outline(symbol.shape, radius * symbol.scale)
    path = "".join([f"M{pixel >> 16} {pixel & 0xFFFF}{shape}" for pixel in pixels])
    if symbol.filled:
        return f'<path fill="{symbol.colour}" fill-opacity=".7" stroke="{symbol.colour}" stroke-width=".7" d="{path}"/>'
    return f'<path fill="none" stroke="{symbol.colour}" stroke-width="1.3" d="{path}"/>'


def draw_icon(symbol: Symbol) -> str:
    """To stand in a line of text."""
    drawn = draw_symbols(symbol, np.array([8.0]), np.array([8.0]), 4.5 / max(symbol.scale - 0.6, 1))
    return f'<svg class="symbol" viewBox="0 0 16 16" aria-hidden="true">{drawn}</svg>'


def _draw_axes(frame: Frame, plate: PlateResult) -> Iterator[str]:
    bottom = frame.top + frame.side
    for tick in frame.x.ticks():
        at = round(float(frame.across(tick)))
        yield f'<path d="M{at} {frame.top}v{frame.side}" stroke="#eee"/>'
        yield f'<text x="{at}" y="{bottom + 17}" text-anchor="middle" fill="#555">{tick:g}</text>'
    for tick in frame.y.ticks():
        at = round(float(frame.down(tick)))
        yield f'<path d="M{frame.left} {at}h{frame.side}" stroke="#eee"/>'
        yield f'<text x="{frame.left - 6}" y="{at + 4}" text-anchor="end" fill="#555">{tick:g}</text>'
    x, y = (_text(title, 60) for title in name_axes(plate))
    middle = frame.side // 2
    yield f'<text x="{frame.left + middle}" y="{bottom + 38}" text-anchor="middle">{x}</text>'
    upright = f"translate(15 {frame.top + middle})rotate(-90)"
    yield f'<text transform="{upright}" text-anchor="middle">{y}</text>'


def _draw_lines(frame: Frame, plate: PlateResult) -> Iterator[str]:
    """From the origin through the mean of each cluster's final calls. The engine's fitted lines are not kept."""
    if not (origin := plate["origin"]):
        return
    for cluster in plate["clusters"]:
        run, rise = math.cos(math.radians(cluster["angle"])), math.sin(math.radians(cluster["angle"]))
        length = min(
            ((axis.high if step > 0 else axis.low) - start) / step
            for axis, start, step in ((frame.x, origin["x"], run), (frame.y, origin["y"], rise))
            if step
        )
        dosage = cluster["dosage"]
        symbol = symbols.NO_CALL if dosage is None else dosage_symbol(dosage, plate["ploidy"])
        yield (
            f'<path d="M{frame.across(origin["x"]):.1f} {frame.down(origin["y"]):.1f}'
            f'L{frame.across(origin["x"] + length * run):.1f} {frame.down(origin["y"] + length * rise):.1f}" '
            f'stroke="{symbol.colour}" stroke-opacity=".75" stroke-width="1.2" stroke-dasharray="6 4"/>'
        )


def _draw_origin(frame: Frame, plate: PlateResult) -> Iterator[str]:
    if origin := plate["origin"]:
        yield _plus(float(frame.across(origin["x"])), float(frame.down(origin["y"])))


def _plus(across: float, down: float) -> str:
    return f'<path d="M{across:.1f} {down:.1f}m-7 0h14m-7-7v14" fill="none" stroke="{INK}" stroke-width="1.2"/>'


def _draw_legend(frame: Frame, plate: PlateResult, series: list[Series], remarks: dict[str, int]) -> Iterator[str]:
    left, down = frame.left + frame.side + 18, frame.top + 10
    for group in series:
        yield draw_symbols(group.symbol, np.array([left]), np.array([down]), 4.0)
        count = f'<tspan fill="#777" dx="5">({int(group.members.sum()):,})</tspan>'
        yield f'<text x="{left + 13}" y="{down + 4}">{_text(group.label, 20)}{count}</text>'
        down += 21
    if plate["origin"]:
        yield _plus(left, down) + f'<text x="{left + 13}" y="{down + 4}">origin</text>'
        down += 21
    if plate["origin"] and plate["clusters"]:
        yield f'<path d="M{left - 7} {down}h16" stroke="#777" stroke-width="1.2" stroke-dasharray="6 4"/>'
        yield f'<text x="{left + 13}" y="{down + 4}">mean angle</text>'
        down += 21
    for remark, wells in remarks.items():
        if wells:
            yield f'<text x="{left - 7}" y="{down + 8}" fill="#777" font-size="12">{remark} ({wells:,})</text>'
            down += 18


def _draw_title(frame: Frame, plate: PlateResult) -> str:
    review = plate.get("review")
    verdict = review if review in ("approved", "rejected") else plate["status"]
    return (
        f'<text x="{frame.left}" y="26" font-size="15" font-weight="bold">{_text(describe_entry(plate), 52)}</text>'
        f'<text x="610" y="26" text-anchor="end" fill="#555">{verdict}</text>'
    )
