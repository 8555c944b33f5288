"""Backing a database up, restoring it, and moving it from SQLite to Postgres."""
