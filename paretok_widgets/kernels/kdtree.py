"""A k-d tree that finds the nearest points outside a group.

scipy's tree can neither skip a group nor break ties in a fixed way. Here the lower index wins
every tie. Node i has children 2i + 1 and 2i + 2, and all distances are squared.
"""

from typing import NamedTuple

import numpy as np

from . import kernel
from .distances import distances_within

# A leaf holds so many points. In many dimensions, scanning them beats pruning.
_LEAF_PER_COLUMN, _SMALLEST_LEAF, _LARGEST_LEAF = 12, 24, 128
_STACK = 128  # nodes that wait to be visited; the tree is not half as deep
MIXED = -2  # the group of a node whose points belong to several


class KDTree(NamedTuple):
    order: np.ndarray  # (n,) point indices, each node's contiguous
    columns: np.ndarray  # (d, n) coordinates in that order, so that leaves scan with SIMD
    spans: np.ndarray  # (nodes, 3) start and stop in `order`, and the lowest index there
    boxes: np.ndarray  # (nodes, 2, d) lower and upper corners


def build(points: np.ndarray) -> KDTree:
    """Index `points`, shape (n, d), splitting at the median of the widest column.

    >>> tree = build(np.array([[0.0], [4.0], [5.0]]))
    >>> nearest(tree, np.array([[4.0]]), count=1, skip=np.array([1]))
    (array([[2]]), array([[1.]]))

    References
    ----------
    Friedman, Bentley and Finkel (1977), An algorithm for finding best matches in logarithmic
    expected time, ACM Transactions on Mathematical Software 3(3).
    """
    n, d = points.shape
    leaf = min(max(_LEAF_PER_COLUMN * d, _SMALLEST_LEAF), _LARGEST_LEAF)
    nodes = 2 ** (((n - 1) // leaf).bit_length() + 1) - 1
    columns = np.array(points.T, dtype=np.float64, order="C")
    tree = KDTree(np.arange(n), columns, np.empty((nodes, 3), np.int64), np.empty((nodes, 2, d)))
    _split_nodes(*tree)
    return tree


@kernel
def _split_nodes(
    order: np.ndarray, columns: np.ndarray, spans: np.ndarray, boxes: np.ndarray
) -> None:
    spans[0, 0], spans[0, 1] = 0, len(order)
    for node in range(len(spans)):
        start, stop = spans[node, 0], spans[node, 1]
        spans[node, 2] = len(order)
        for i in range(start, stop):
            spans[node, 2] = min(spans[node, 2], order[i])
        axis, widest = 0, -1.0
        for c in range(len(columns)):
            low, high = np.inf, -np.inf
            for i in range(start, stop):
                low, high = min(low, columns[c, i]), max(high, columns[c, i])
            boxes[node, 0, c], boxes[node, 1, c] = low, high
            if high - low > widest:
                axis, widest = c, high - low
        left = 2 * node + 1
        if left >= len(spans):
            continue
        middle = (start + stop) // 2
        spans[left, 0], spans[left, 1] = start, middle
        spans[left + 1, 0], spans[left + 1, 1] = middle, stop
        first, last = start, stop - 1
        while first < last:  # Hoare's quickselect
            pivot, i, j = columns[axis, middle], first, last
            while i <= j:
                while columns[axis, i] < pivot:
                    i += 1
                while columns[axis, j] > pivot:
                    j -= 1
                if i <= j:
                    order[i], order[j] = order[j], order[i]
                    for c in range(len(columns)):
                        columns[c, i], columns[c, j] = columns[c, j], columns[c, i]
                    i, j = i + 1, j - 1
            if j < middle:
                first = i
            if middle < i:
                last = j


@kernel
def search(
    tree: KDTree,
    point_group: np.ndarray,
    node_group: np.ndarray,
    queries: np.ndarray,
    query_group: np.ndarray,
    found: np.ndarray,
    distance: np.ndarray,
) -> None:
    """Find each query's nearest points outside its own group.

    Parameters
    ----------
    tree : KDTree
    point_group, node_group : arrays
        The group of each point, and of each node whose points all share one.
    queries : array of shape (q, d)
    query_group : array of shape (q,)
    found, distance : arrays of shape (q, count)
        They receive the points, nearest first. On entry, `distance` bounds the search and `found`
        must lie above any index.
    """
    order, columns, spans, boxes = tree
    last = found.shape[1] - 1
    stack, stack_distance = np.empty(_STACK, np.int64), np.empty(_STACK)
    leaf = np.empty(_LARGEST_LEAF)
    for q in range(len(queries)):
        stack[0], stack_distance[0], depth = 0, 0.0, 1
        while depth:
            depth -= 1
            node, bound = stack[depth], stack_distance[depth]
            if bound > distance[q, last] or node_group[node] == query_group[q]:
                continue
            if bound == distance[q, last] and spans[node, 2] > found[q, last]:
                continue
            left = 2 * node + 1
            if left < len(spans):
                near = far = 0.0
                for c in range(len(columns)):
                    x = queries[q, c]
                    a = max(boxes[left, 0, c] - x, 0.0) + max(x - boxes[left, 1, c], 0.0)
                    b = max(boxes[left + 1, 0, c] - x, 0.0) + max(x - boxes[left + 1, 1, c], 0.0)
                    near, far = near + a * a, far + b * b
                swap = far < near or (far == near and spans[left + 1, 2] < spans[left, 2])
                first, second = (left + 1, left) if swap else (left, left + 1)
                stack[depth], stack_distance[depth] = second, max(near, far)
                stack[depth + 1], stack_distance[depth + 1] = first, min(near, far)
                depth += 2
                continue
            start, size = spans[node, 0], spans[node, 1] - spans[node, 0]
            if not distances_within(columns, start, queries[q], distance[q, last], leaf[:size]):
                continue
            for i in range(size):
                d2 = leaf[i]
                if d2 > distance[q, last]:
                    continue
                index = order[start + i]
                if point_group[index] == query_group[q]:
                    continue
                if d2 == distance[q, last] and index > found[q, last]:
                    continue
                slot = last
                while slot and (
                    distance[q, slot - 1] > d2
                    or (distance[q, slot - 1] == d2 and found[q, slot - 1] > index)
                ):
                    distance[q, slot], found[q, slot] = distance[q, slot - 1], found[q, slot - 1]
                    slot -= 1
                distance[q, slot], found[q, slot] = d2, index


def nearest(
    tree: KDTree, queries: np.ndarray, count: int, skip: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each query's `count` nearest points but the one at `skip`, and squared distances."""
    n = len(tree.order)
    found = np.full((len(queries), count), n)
    distance = np.full(found.shape, np.inf)
    queries = np.array(queries, dtype=np.float64, order="C")
    search(tree, np.arange(n), np.full(len(tree.spans), MIXED), queries, skip, found, distance)
    return found, distance
