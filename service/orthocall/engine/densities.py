"""Small numerical pieces that the steps share."""

import math

import numpy as np

from orthocall.engine.compiling import leaf, step
from orthocall.engine.records import Floats

STUDENT_PEAK = 2 / (math.pi * math.sqrt(3))


@leaf
def student(offset: float, scale: float) -> float:
    """The density of Student's t with 3 degrees of freedom, which needs no exp or log."""
    base = scale * scale + offset * offset / 3
    return STUDENT_PEAK * scale**3 / (base * base)


@leaf
def round_student(x: float, y: float, scale: float) -> float:
    """The same in two dimensions, with 4 degrees of freedom."""
    base = scale * scale + (x * x + y * y) / 4
    return scale**4 / (2 * math.pi * base**3)


@leaf
def soft_step(value: float, middle: float) -> float:
    """Rises from 0 to 1 as a positive `value` passes `middle`."""
    return 1 - 1 / (1 + min(value / middle, 1e6) ** 8)


@leaf
def log_product(values: Floats) -> float:
    """One log serves many values."""
    total, product = 0.0, 1.0
    for value in values:
        product *= value
        if not 1e-200 < product < 1e200:
            total, product = total + math.log(product), 1.0
    return total + math.log(product)


@leaf
def largest(values: Floats) -> int:
    """As `argmax`, which takes far longer to compile."""
    best = 0
    for index, value in enumerate(values):
        best = index if value > values[best] else best
    return best


@step
def ranked(values: Floats, rank: int) -> float:
    """The value that sorting would put at `rank`, by quickselect. numba's own takes seconds to compile."""
    values, start, stop = values.copy(), 0, len(values) - 1
    while start < stop:
        pivot, low, high = values[(start + stop) // 2], start, stop
        while low <= high:
            while values[low] < pivot:
                low += 1
            while values[high] > pivot:
                high -= 1
            if low <= high:
                values[low], values[high], low, high = values[high], values[low], low + 1, high - 1
        start, stop = low if high < rank else start, high if rank < low else stop
    return float(values[rank])


@step
def extreme(values: Floats, skipped: int, sign: float) -> float:
    """The highest but for a few, or with a `sign` of -1 the lowest. For so few it is quicker than `ranked`."""
    kept = np.full(skipped + 1, -math.inf)
    for index in range(len(values)):
        value, place = sign * values[index], skipped
        if value > kept[skipped]:
            while place and kept[place - 1] < value:
                kept[place], place = kept[place - 1], place - 1
            kept[place] = value
    return float(sign * kept[skipped])
