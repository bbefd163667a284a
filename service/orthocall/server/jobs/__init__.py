"""Batches that are accepted, and scored on the queue."""
