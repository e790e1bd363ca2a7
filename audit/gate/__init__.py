"""Rows, checks and a baseline in, verdicts out."""
