"""The pairs of points that a minimum spanning tree might join."""

import numpy as np

from . import kernel
from .ranks import squared_distance


@kernel
def candidate_edges(
    points: np.ndarray, neighbours: np.ndarray, edges: np.ndarray, squared: np.ndarray
) -> int:
    """Store the pairs that no neighbour of either end rules out, and return their number.

    The longest side of a triangle is in no minimum spanning tree. Sides compare by
    (length, lower end, higher end). `edges` and `squared` must have room for every pair.
    """
    count = 0
    for i in range(len(points)):
        for j in range(i + 1, len(points)):
            length, longest = squared_distance(points, i, j), False
            for turn in range(2 * neighbours.shape[1]):
                near, far = (j, i) if turn % 2 else (i, j)
                third = neighbours[near, turn // 2]
                if third == far:  # from here on, the side from `near` is the longer one
                    break
                side = squared_distance(points, third, far)
                longest = side < length or (side == length and third < near)
                if longest:
                    break
            if not longest:
                edges[count, 0], edges[count, 1], squared[count] = i, j, length
                count += 1
    return count
