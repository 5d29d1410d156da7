"""Results as text and as Markdown."""
