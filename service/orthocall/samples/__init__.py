"""Plates in, samples out, from any number of entries and jobs."""
