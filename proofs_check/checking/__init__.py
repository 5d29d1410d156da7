"""Checks users' claims, singly or from a file, each within a time limit."""
