"""A k-d tree that finds the nearest points outside a group, and Borůvka's algorithm on top of it.

scipy's tree can neither skip a group nor break ties in a fixed way. Here the lower index wins
every tie. Node i has children 2i + 1 and 2i + 2, and all distances are squared.
"""

from typing import NamedTuple

import numpy as np

from . import kernel
from .distances import distances_within
from .forest import root

_LARGEST_LEAF = 128
_MIXED = -2  # the group of a node whose points belong to several


class KDTree(NamedTuple):
    order: np.ndarray  # (n,) point indices, each node's contiguous
    columns: np.ndarray  # (d, n) coordinates in that order, so that leaves scan with SIMD
    spans: np.ndarray  # (nodes, 3) start and stop in `order`, and the lowest index there
    boxes: np.ndarray  # (nodes, 2, d) lower and upper corners


def build(points: np.ndarray) -> KDTree:
    """Index `points`, shape (n, d), splitting at the median of the widest column."""
    n, d = points.shape
    leaf = min(max(12 * d, 24), _LARGEST_LEAF)  # in many dimensions, scanning beats pruning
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
    """Fill each row of `found` and `distance` with the query's nearest points of other groups.

    The values that `distance` holds on entry bound the search; `found` must start above any index.
    """
    order, columns, spans, boxes = tree
    last = found.shape[1] - 1
    stack, stack_distance = np.empty(128, np.int64), np.empty(128)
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
                stack[depth], stack_distance[depth] = left + 1 - swap, max(near, far)
                stack[depth + 1], stack_distance[depth + 1] = left + swap, min(near, far)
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
    search(tree, np.arange(n), np.full(len(tree.spans), _MIXED), queries, skip, found, distance)
    return found, distance


@kernel
def boruvka(
    tree: KDTree,
    points: np.ndarray,
    neighbours: np.ndarray,
    squared: np.ndarray,
    edges: np.ndarray,
    lengths: np.ndarray,
) -> None:
    """Fill `edges` and squared `lengths` with the exact minimum spanning tree.

    Edges compare by (length, lower end, higher end). Known `neighbours` answer most queries.
    """
    n, spans = len(points), tree.spans
    parent, group = np.empty(n, np.int64), np.empty(n, np.int64)
    node_group = np.empty(len(spans), np.int64)
    best, best_pair = np.empty(n), np.empty(n, np.int64)  # pair: lower · n + higher
    reach = np.empty(n)  # no point of another component is nearer than this
    found, distance = np.empty((1, 1), np.int64), np.empty((1, 1))
    for i in range(n):
        parent[i], reach[i] = i, squared[i, -1]
    done = 0
    while done < n - 1:
        for i in range(n):
            group[i], best[i], best_pair[i] = root(parent, i), np.inf, n * n
        for node in range(len(spans) - 1, -1, -1):
            node_group[node] = group[spans[node, 2]]
            for i in range(spans[node, 0], spans[node, 1]):
                if group[tree.order[i]] != node_group[node]:
                    node_group[node] = _MIXED
                    break
        for step in range(2 * n):  # first from the neighbour lists, then by searching
            i = step if step < n else tree.order[step - n]
            own, other, d2 = group[i], n, 0.0
            for j in range(neighbours.shape[1]):
                if group[neighbours[i, j]] != own:
                    other, d2 = neighbours[i, j], squared[i, j]
                    break
            if step >= n and other == n and reach[i] <= best[own]:
                found[0, 0], distance[0, 0] = n, best[own]
                query, query_group = points[i : i + 1], group[i : i + 1]
                search(tree, group, node_group, query, query_group, found, distance)
                other, d2 = found[0, 0], distance[0, 0]
                reach[i] = d2
            pair = min(i, other) * n + max(i, other)
            if other < n and (d2 < best[own] or (d2 == best[own] and pair < best_pair[own])):
                best[own], best_pair[own] = d2, pair
        for own in range(n):
            if group[own] == own:
                a, b = best_pair[own] // n, best_pair[own] % n
                if root(parent, a) != root(parent, b):
                    parent[root(parent, a)] = root(parent, b)
                    edges[done, 0], edges[done, 1], lengths[done] = a, b, best[own]
                    done += 1
