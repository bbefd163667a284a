"""Describes clusters from their wells, whoever made the calls."""

import numpy as np

from orthocall.engine.records import EXTRA, Floats, Integers, Records

# In units of signal, with the angle in degrees. `spread` is across the line from the origin to the centre.
CLUSTER = np.dtype([*((name, "f8") for name in ("angle", "spread", "weight", "x", "y")), ("count", "i8")])


def steadied(values: Floats) -> Floats:
    """Without their last bits, which depend on the order in which the wells were summed."""
    fraction, exponent = np.frexp(values)
    return np.asarray(np.ldexp(np.rint(fraction * 2**28), exponent - 28))


def describe_clusters(x: Floats, y: Floats, entry: Integers, name: Integers, origins: Floats) -> Records:
    """Shape (entries, clusters), from each member well's signals, entry and dosage, or EXTRA."""
    shape = (len(origins), EXTRA + 1)
    slot, clusters = entry * shape[1] + name, np.zeros(shape, CLUSTER)
    clusters["count"] = counts = np.bincount(slot, minlength=clusters.size).reshape(shape)

    def means(values: Floats) -> Floats:
        return np.asarray(np.bincount(slot, values, clusters.size).reshape(shape) / np.maximum(counts, 1))

    x, y = x - origins[entry, 0], y - origins[entry, 1]
    centre_x, centre_y = steadied(means(x)), steadied(means(y))
    turns = np.arctan2(centre_y, centre_x)
    across = y * np.cos(turns).ravel()[slot] - x * np.sin(turns).ravel()[slot]
    clusters["x"], clusters["y"] = origins[:, :1] + centre_x, origins[:, 1:] + centre_y
    clusters["angle"], clusters["spread"] = np.degrees(turns), steadied(np.sqrt(means(across**2))) * (counts > 1)
    clusters["weight"] = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return clusters
