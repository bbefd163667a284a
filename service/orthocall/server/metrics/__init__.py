"""Figures for Prometheus. A key sees those of its own project alone."""
