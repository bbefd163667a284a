"""Accuracy on each corpus table, with default options: python -m benchmarks.accuracy"""

from benchmarks.corpus import figures, means_by_group, print_figures, read_labelled


def main():
    rows = {table.name: figures(table, table.score()) for table in read_labelled()}
    print_figures(rows | means_by_group(rows))


if __name__ == "__main__":
    main()
