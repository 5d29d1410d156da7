"""Parzen windows, nearest neighbours and RLS, as scikit-learn estimators."""
