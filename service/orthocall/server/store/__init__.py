"""Stored jobs and plates: writing them, reading them back, and the record of their changes."""
