"""Cluster plots, and the report that holds them."""
