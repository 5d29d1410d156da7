"""Formulas and text as LaTeX."""
