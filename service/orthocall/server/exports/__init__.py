"""Stored jobs as files to download: exports, reports and plots."""
