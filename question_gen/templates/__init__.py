"""Families that are written as data: variables, formulas and texts, with no Python."""
