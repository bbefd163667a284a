"""The time and memory of the samples' verdicts, beside the grid export and plink2, on simulated studies.

Times are CPU seconds. Each study has 48 markers on plates of 384, and a sheet in which half the samples have parents.

    python -m benchmarks.sample_speed [SAMPLES...]
"""

import io
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from orthocall.formats.readers.export import read_export
from orthocall.formats.sample_sheet import parse_sample_sheet
from orthocall.formats.writers import write_export
from orthocall.formats.writers.vcf import FIXED_COLUMNS
from orthocall.samples.identity import find_duplicates
from orthocall.samples.profiles import Panel
from orthocall.samples.screening import SampleFacts
from orthocall.scoring import score_batch

MARKERS, PLATE, DUPLICATES = 48, 380, 50
FILE_WELLS = 1_800_000  # a batch holds two million
MOST_IN_PROCESS = 20_000
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(*resource.getrusage(resource.RUSAGE_CHILDREN)[:3])"""


def simulate(samples, folder):
    """Writes the runs, sheet.csv and truth.vcf, and returns the dosages in the shape (markers, samples)."""
    random, founders = np.random.default_rng(0), samples // 2
    dosages = random.binomial(2, random.uniform(0.15, 0.85, (MARKERS, 1)), (MARKERS, samples))
    parents = random.integers(DUPLICATES * 2, founders, (2, samples - founders))
    dosages[:, founders:] = random.binomial(1, dosages[:, parents] / 2).sum(axis=1)
    dosages[:, :DUPLICATES] = dosages[:, DUPLICATES : 2 * DUPLICATES]
    crosses = [","] * founders + [f"S{mother},S{father}" for mother, father in parents.T]
    (folder / "sheet.csv").write_text("sample,mother,father\n" + "".join(f"S{n},{c}\n" for n, c in enumerate(crosses)))
    with (folder / "truth.vcf").open("w") as vcf:
        columns = [*FIXED_COLUMNS, "FORMAT", *(f"S{n}" for n in range(samples))]
        print("##fileformat=VCFv4.3\n" + "\t".join(columns), file=vcf)
        for marker, row in enumerate(dosages):
            strength = random.lognormal(0, 0.1, samples) * (random.random(samples) > 0.01)
            x, y = 0.25 + np.array([1 - row / 2, row / 2]) ** 0.6 * strength + random.normal(0, 0.02, (2, samples))
            with (folder / f"run{marker // (FILE_WELLS // samples)}.csv").open("a") as run:
                run.write("" if run.tell() else "plate,assay,well,sample,x,y\n")
                run.writelines(
                    f"{n // PLATE},{marker},{n % PLATE},S{n},{x[n]:.3f},{y[n]:.3f}\n" for n in range(samples)
                )
                run.writelines(f"{n // PLATE},{marker},N,NTC,0.25,0.25\n" for n in range(0, samples, PLATE))
            calls = np.array(["0/0", "0/1", "1/1"])[row]
            print(1, marker + 1, marker, "A", "G", ".", ".", ".", "GT", *calls, sep="\t", file=vcf)
    return dosages.astype(np.int8)


def run(*command, folder):
    """A program's CPU seconds and peak megabytes. A small process starts it, or it would inherit our peak."""
    measured = subprocess.run([sys.executable, "-c", MEASURE, *command], cwd=folder, check=True, capture_output=True)
    user, system, kilobytes = map(float, measured.stdout.split())
    return user + system, kilobytes / 1024


def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def in_process(folder):
    """The two exports alone, from plates that are already scored."""
    scored = score_batch(read_export((folder / "run0.csv").read_bytes()).batch)
    facts = SampleFacts(parse_sample_sheet((folder / "sheet.csv").read_bytes()))
    return [
        min(timed(lambda name=name: write_export(name, {"": scored.plates()}, io.BytesIO(), facts=facts)) for _ in "ab")
        for name in ("grid", "samples")
    ]


def measure(samples, folder):
    dosages = simulate(samples, folder)
    score = sys.executable, "-m", "orthocall", "score", *sorted(folder.glob("run*.csv")), "--quiet"
    grid, grid_memory = run(*score, "-f", "grid", folder=folder)
    verdicts, memory = run(*score, "-f", "samples", "--samples", "sheet.csv", folder=folder)
    print(f"{samples:,} samples, orthocall score: verdicts {verdicts:.2f} s, grid {grid:.2f} s, {verdicts / grid:.2f}x")
    print(f"  peak memory: verdicts {memory:,.0f} MB, grid {grid_memory:,.0f} MB")

    if samples > MOST_IN_PROCESS:
        return

    panel, found = Panel(dosages, np.full(MARKERS, 2), np.full(MARKERS, 0.005)), {}
    arguments = panel, np.arange(samples), np.zeros(samples, np.int64)
    ours = min(timed(lambda: found.update(find_duplicates(*arguments))) for _ in "ab")
    run("plink2", "--vcf", "truth.vcf", "--make-pgen", "--out", "truth", folder=folder)
    king = "--make-king-table", "--king-table-filter", "0.49", "--threads", "1", "--memory", "2000"
    theirs, _ = run("plink2", "--pfile", "truth", *king, folder=folder)
    pairs = len((folder / "plink2.kin0").read_text().splitlines()) - 1
    print(f"  duplicates: {len(found) // 2} pairs in {ours:.3f} s, plink2 {pairs} in {theirs:.3f} s")
    grid, verdicts = in_process(folder)
    print(f"  the export alone: verdicts {verdicts:.2f} s, grid {grid:.2f} s, {verdicts / grid:.2f}x")


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or (2000, 20_000, 100_000)):
        with TemporaryDirectory() as scratch:
            measure(size, Path(scratch))
