"""The referee's report, as LaTeX or Markdown."""
