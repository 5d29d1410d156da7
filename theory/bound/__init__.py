"""The error bound of Zhang, Peng and Riedel (AAAI 2005), and the bounds that improve on it."""
