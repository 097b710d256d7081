"""Connectivity and the within-cluster sum of squares, and Pareto optimality on the two."""
