"""Kernel matrices, kernel sums and neighbour search. Nothing here imports scikit-learn."""
