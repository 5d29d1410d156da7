"""Puts what the core has checked into words."""
