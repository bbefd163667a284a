"""The tutorials' files. All are simulated, and the same every time."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

ABOUT = """\
Every signal, sample and assay in this folder is simulated.

crosses.csv, plants.csv: two crosses on 10 assays.
    A07, A23 and B12 are selfs, B30 had another father, and A31 has no DNA.
chip-1.csv to chip-3.csv, tubes.csv, assays.csv: 44 tubes, run three times on 48 assays, with dropouts.
    T03 and T17 are one animal, T25 is mixed DNA, and T40 has no DNA.
order.json: a batch as a LIMS sends it. An NTC of its second plate amplified, so that plate waits for review.
"""
_BASES = ("AG", "CT", "AC", "GT")
_NTCS = 4

Dosages = Sequence[float | None]  # one an assay; a fraction is mixed DNA, and None gives no signal


def example_files() -> dict[str, str]:
    return {"README.txt": ABOUT, **_crosses(Random(1)), **_chips(Random(2)), "order.json": _order(Random(3))}


def _crosses(random: Random) -> dict[str, str]:
    lines = {
        "Alder": (0, 0, 2, 2, 0, 2, 0, 2, 0, 2),
        "Birch": (2, 2, 0, 0, 2, 0, 0, 2, 2, 0),
        "Cedar": (0, 2, 0, 2, 2, 2, 2, 0, 0, 0),
        "Damson": (2, 0, 2, 0, 2, 0, 0, 2, 2, 2),
    }
    true_fathers = {"A07": "Alder", "A23": "Alder", "B12": "Cedar", "B30": "Alder"}
    wells: list[tuple[str, Dosages]] = [*lines.items()] * 3
    sheet = ["sample,mother,father", *(f"{line},," for line in lines)]
    for cross, mother, father in (("A", "Alder", "Birch"), ("B", "Cedar", "Damson")):
        for plant in (f"{cross}{number:02}" for number in range(1, 41)):
            parents = zip(lines[mother], lines[true_fathers.get(plant, father)], strict=True)
            wells.append((plant, [None if plant == "A31" else (egg + pollen) / 2 for egg, pollen in parents]))
            sheet.append(f"{plant},{mother},{father}")
    assays = [f"snp{number:02}" for number in range(1, 11)]
    return {"crosses.csv": _text(_table(random, "simulated-plate", assays, wells)), "plants.csv": _text(sheet)}


def _chips(random: Random) -> dict[str, str]:
    assays = [*(f"snp{number}" for number in range(101, 148)), "sexY"]
    sexes = {f"T{number:02}": "FM"[number % 2] for number in range(1, 45)}
    tubes: dict[str, Dosages] = {
        tube: [*(random.choice((0, 1, 1, 2)) for _ in assays[:-1]), 0 if sex == "M" else None]
        for tube, sex in sexes.items()
    }
    tubes["T17"] = tubes["T03"]
    tubes["T25"] = [
        0.65 * (own or 0) + 0.35 * (other or 0) for own, other in zip(tubes["T25"], tubes["T09"], strict=True)
    ]
    tubes["T40"] = [None] * len(assays)
    files = {
        f"chip-{run}.csv": _text(_table(random, f"simulated-chip-{run}", assays, list(_dropping_out(random, tubes))))
        for run in (1, 2, 3)
    }
    sheet = ["sample,sex", *(f"{tube},{sex}" for tube, sex in sexes.items())]
    return {
        **files,
        "tubes.csv": _text(sheet),
        "assays.csv": _text(["assay,inheritance", *(f"{assay},autosomal" for assay in assays[:-1]), "sexY,y"]),
    }


def _dropping_out(random: Random, tubes: Mapping[str, Dosages]) -> Iterator[tuple[str, Dosages]]:
    for tube, dosages in tubes.items():
        yield tube, [random.choice((0, 2)) if each == 1 and random.random() < 0.02 else each for each in dosages]


def _order(random: Random) -> str:
    plates = []
    for number, last_ntc in ((1, None), (2, 1)):
        wells = [{"well": _well(n), "sample": f"S{n}", **_signals(random, n % 3)} for n in range(45)]
        wells += [
            {"well": _well(n), "role": "ntc", **_signals(random, each)} for n, each in ((94, None), (95, last_ntc))
        ]
        names = {"plate_id": f"simulated-{number}", "assay": f"snp{number}", "alleles": {"x": "A", "y": "G"}}
        plates.append({**names, "wells": wells})
    return json.dumps({"external_id": "order-1042", "metadata": {"simulated": True}, "plates": plates}, indent=1)


def _table(random: Random, plate: str, assays: Sequence[str], wells: Sequence[tuple[str, Dosages]]) -> Iterator[str]:
    yield "plate,assay,allele_x,allele_y,well,sample,FAM,HEX"
    for column, assay in enumerate(assays):
        alleles = "," if assay == "sexY" else ",".join(_BASES[column % len(_BASES)])
        for n, (sample, dosages) in enumerate([*wells, *[("NTC", [None] * len(assays))] * _NTCS]):
            signals = _signals(random, dosages[column])
            well = f"S{n + 1:02}-A{column + 1:02}" if "chip" in plate else _well(n)
            yield f"{plate},{assay},{alleles},{well},{sample},{signals['x']},{signals['y']}"


def _signals(random: Random, dosage: float | None) -> dict[str, float]:
    strength = 0 if dosage is None else random.lognormvariate(0.7, 0.08)
    shares = {"x": 1 - (dosage or 0) / 2, "y": (dosage or 0) / 2}
    return {dye: round(0.3 + strength * share**0.8 + random.gauss(0, 0.025), 3) for dye, share in shares.items()}


def _well(n: int) -> str:
    return f"{'ABCDEFGH'[n // 12]}{n % 12 + 1:02}"


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
