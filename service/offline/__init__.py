"""Studying with no network: packs to take away, answers to bring back, and what has changed."""
