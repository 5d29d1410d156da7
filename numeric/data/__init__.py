"""Users' data: reading it from a file, and what the bound says of it."""
