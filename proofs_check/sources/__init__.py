"""The claims of the paper and of the slides, the bounds that improve on them, and the argument for each."""
