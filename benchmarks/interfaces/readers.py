"""Each kind of file, from its bytes to a checked batch."""

from functools import partial

from benchmarks.corpus import CORPUS
from benchmarks.interfaces.figures import Task, median_milliseconds, print_growth
from benchmarks.interfaces.simulated_files import LAYOUTS, as_grids, as_text, as_workbook
from orthocall.formats.readers.export import read_export

WITHOUT_SIGNALS = ("README.md", "breedbase-markers.csv", "breedbase-results.csv", "fluidigm-call-map.csv")


def measure(studies, _stand):
    print_growth(studies, tasks)
    for path in sorted(CORPUS.with_name("exports").glob("*")):
        if path.name not in WITHOUT_SIGNALS:
            took = median_milliseconds(partial(count_wells, path.read_bytes(), path.name))
            print(f"real {path.name:35} {took:9.1f}")


def tasks(study):
    def read(name, data):
        assert count_wells(data, name) == study.wells

    writers = {name: partial(as_text, name=name) for name in LAYOUTS}
    for name, write in (writers | {"grids.csv": as_grids, "plain.xlsx": as_workbook}).items():
        yield Task(name, partial(read, name, write(study)))


def count_wells(data, name):
    return sum(len(plate["wells"]) for plate in read_export(data, name).batch["plates"])
