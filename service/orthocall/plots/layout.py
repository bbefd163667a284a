"""Where a plate's wells lie and how they are grouped, alike for the SVG and for the plate page's canvas."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from orthocall.formats.strands import DELETION
from orthocall.plots import symbols
from orthocall.plots.axes import Axis, choose_axes
from orthocall.plots.symbols import Symbol, dosage_symbol
from orthocall.schemas.genotypes import label_dosages
from orthocall.schemas.result import PlateResult
from orthocall.scoring.signals import plotted_signals


class Frame(NamedTuple):
    """The square that the wells are drawn in, in the picture's units."""

    left: int
    top: int
    side: int
    x: Axis
    y: Axis

    def across(self, x: NDArray[np.float64] | float) -> NDArray[np.float64]:
        return self.left + self.side * _share(x, self.x)

    def down(self, y: NDArray[np.float64] | float) -> NDArray[np.float64]:
        return self.top + self.side * (1 - _share(y, self.y))

    def count_outside(self, x: NDArray[np.float64], y: NDArray[np.float64]) -> int:
        return int(((x < self.x.low) | (x > self.x.high) | (y < self.y.low) | (y > self.y.high)).sum())


class Series(NamedTuple):
    label: str
    symbol: Symbol
    members: NDArray[np.bool_]


def frame_plate(
    plate: PlateResult, thumbnail: bool = False, *, titled: bool = True
) -> tuple[Frame, NDArray[np.float64], NDArray[np.float64]]:
    """The frame that `draw_plot` uses, and the signals to place in it, which are NaN for a failed read."""
    x, y = plotted_signals(plate["wells"])
    readable = np.isfinite(x)
    axes = choose_axes(plate, x[readable], y[readable], _dosages(plate)[readable])
    return Frame(1, 1, 198, *axes) if thumbnail else Frame(66, 40 if titled else 10, 400, *axes), x, y


def group_wells(plate: PlateResult) -> Iterator[Series]:
    ploidy, dosages = plate["ploidy"], _dosages(plate)
    roles = np.array([well["role"] for well in plate["wells"]], dtype=object)
    for dosage, label in enumerate(label_dosages(plate)):
        yield Series(label, dosage_symbol(dosage, ploidy), dosages == dosage)
    uncalled, control = dosages < 0, roles == "control"
    yield Series("no call", symbols.NO_CALL, uncalled & ((roles == "sample") | control))
    yield Series("not scored", symbols.UNUSED, uncalled & ((roles == "empty") | (roles == "omit")))
    yield Series("NTC", symbols.NTC, uncalled & (roles == "ntc"))
    yield Series("control", symbols.CONTROL, control)
    yield Series("manual", symbols.MANUAL, np.array([well.get("manual", False) for well in plate["wells"]]))


def name_axes(plate: PlateResult) -> list[str]:
    alleles = plate.get("alleles")
    x, y = (_name_allele(alleles["x"]), _name_allele(alleles["y"])) if alleles else ("", "")
    unit = " / ROX" if any(well.get("rox") for well in plate["wells"]) else ""
    return [f"X signal{unit}{x}", f"Y signal{unit}{y}"]


def _name_allele(allele: str) -> str:
    return " (deletion)" if allele == DELETION else f" (allele {shorten(allele, 20)})"


def shorten(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _dosages(plate: PlateResult) -> NDArray[np.int64]:
    return np.array([-1 if well["dosage"] is None else well["dosage"] for well in plate["wells"]])


def _share(value: NDArray[np.float64] | float, axis: Axis) -> NDArray[np.float64]:
    return np.asarray(np.interp(value, axis, (0.0, 1.0)))
