"""One module for each command. Heavy imports stay inside `command`, so that `--help` is quick."""
