"""Statements tried on cases that Hypothesis generates, in exact arithmetic."""
