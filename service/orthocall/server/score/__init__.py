"""Scoring with what a project knows. It stores nothing."""
