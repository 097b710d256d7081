"""Nearest neighbours, the minimum spanning tree, and the partitions made by cutting it."""
