"""Draws figures from stored results. It never computes or times."""
