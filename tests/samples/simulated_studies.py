"""Simulated signals for given dosages, in the shape (samples, markers). A fraction is mixed DNA, and NaN is none."""

import numpy as np


def batch_of(dosages, names=None, *, saturation=0.7, noise=0.02, plate_id="P1", first_marker=0, seed=0):
    random = np.random.default_rng(seed)
    names = names or [f"S{n}" for n in range(len(dosages))]
    plates = []
    for number, column in enumerate(np.asarray(dosages, dtype=float).T, first_marker):
        pure = np.nan_to_num(np.column_stack([1 - column / 2, column / 2]) ** saturation)
        signals = 0.25 + pure * random.lognormal(0, 0.08, (len(names), 1))
        signals += random.normal(0, 1, signals.shape) * np.reshape(noise, (-1, 1))
        wells = [
            {"well": f"W{n}", "sample": name, "x": x, "y": y}
            for n, (name, (x, y)) in enumerate(zip(names, signals.round(4).tolist(), strict=True))
        ]
        wells += [{"well": f"N{n}", "role": "ntc", "x": 0.25 + n / 200, "y": 0.25 - n / 200} for n in range(4)]
        plates.append({"plate_id": plate_id, "assay": f"m{number}", "alleles": {"x": "A", "y": "G"}, "wells": wells})
    return {"plates": plates, "metadata": {"simulated": True}}


def as_table(batch):
    rows = (
        f"{plate['plate_id']},{plate['assay']},{well['well']},{well.get('sample', 'NTC')},{well['x']},{well['y']}\n"
        for plate in batch["plates"]
        for well in plate["wells"]
    )
    return ("plate,assay,well,sample,x,y\n" + "".join(rows)).encode()
