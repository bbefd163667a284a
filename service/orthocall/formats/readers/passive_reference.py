"""Whether a ROX column is what a passive reference must be: well above zero, and much alike from well to well."""

from collections.abc import Sequence

from orthocall.formats.readers.frame import Frame

WELLS_TO_JUDGE = 96
FEWEST_WELLS = 4


def drop_unusable_rox(frame: Frame) -> None:
    """Bio-Rad's software takes the baseline off ROX too, and dividing by what is left would ruin the plate."""
    x, y, rox = frame["x"], frame["y"], frame["rox"]
    dropped: list[int] = []
    for rows in frame.groups("plate_id", "assay", "read"):
        judged = [row for row in rows[:: len(rows) // WELLS_TO_JUDGE | 1] if None not in (x[row], y[row], rox[row])]
        if _cannot_be_a_reference([(max(x[row], y[row]), rox[row]) for row in judged]):
            dropped += rows
    if dropped:
        wells = "" if len(dropped) == len(frame) else f" in {len(dropped):,} wells, from {frame.place(dropped[0])}"
        frame.notes.append(
            f"ROX was not used{wells}: it is near zero or far from even, so it is no passive reference. Its baseline"
            " may have been taken off. To divide by it all the same, name it, as rox=ROX."
        )
        for row in dropped:
            rox[row] = ""
        if not frame.has("rox"):
            del frame.columns["rox"]


def _cannot_be_a_reference(wells: Sequence[tuple[float, float]]) -> bool:
    """Takes each well's brighter signal and its ROX. Dim wells have no say, since an empty one has no ROX either."""
    signals = sorted(signal for signal, _ in wells)
    bright = signals[len(signals) * 9 // 10] if signals else 0
    values = sorted(rox for signal, rox in wells if signal >= bright / 4)
    if len(values) < FEWEST_WELLS:
        return False
    low, middle = values[max(1, len(values) // 10)], values[len(values) // 2]
    is_faint = middle < bright / 20
    return middle <= 0 or low < middle * (0.7 if is_faint else 0.25)
