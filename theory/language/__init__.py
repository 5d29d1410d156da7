"""The formula language: its tree, its parser, and its ways to text and to SymPy."""
