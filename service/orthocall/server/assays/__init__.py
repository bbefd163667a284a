"""The assay registry, and what approved plates teach about each assay."""
