"""Looks for proofs and counterexamples. Nothing here is trusted: the core re-checks all that it finds."""
