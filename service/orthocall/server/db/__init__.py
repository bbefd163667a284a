"""Connections, columns, bulk paths, paging and migrating, alike on Postgres and SQLite."""
