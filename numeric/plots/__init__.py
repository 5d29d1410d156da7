"""Figures for the notebooks. Each function returns a Matplotlib figure, and none touches pyplot."""
