"""Lists, the sample-by-assay matrix and trends, at a cost that follows the answer and not the database."""
