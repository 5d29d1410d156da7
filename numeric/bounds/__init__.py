"""The values of the bounds: certified to any number of digits, or in float64 over arrays."""
