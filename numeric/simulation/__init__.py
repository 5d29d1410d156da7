"""The bounds beside the true errors, on problems where the target and `a` are known."""
