"""The tuned loop that answers many queries, written for numba to compile.

It compares sums of powers, with a margin, to rule out cells and points cheaply. Whatever is left
is decided by the distance itself, computed as `_distance.distance` computes it.
"""

import time

import numpy as np

from prhelpers import _fast
from prhelpers._checks import Array
from prhelpers.neighbors._distance import MARGIN, TINY, power
from prhelpers.neighbors._layout import COPIES, Layout

# Plain Python handles about this many coordinates in the time that numba takes to load.
WORK_WORTH_COMPILING = 500_000
SLICE_SECONDS = 0.05


def query(tree: Layout, queries: Array, k: int, p: float) -> tuple[Array, Array]:
    """Return the distances to the k nearest points of each query, and their rows."""
    distances = np.full((len(queries), k), np.inf)
    indices = np.zeros((len(queries), k), np.intp)
    answer = walk
    if len(queries) * work_per_query(*tree.points.shape, k) >= WORK_WORTH_COMPILING:
        if _fast.available():
            helpers = power, add_gap, to_point, to_box, finish, insert, reach
            answer = _fast.compiled(walk, **{helper.__name__: helper for helper in helpers})
    order = _by_cell(tree, queries)
    done, count = 0, 16
    with np.errstate(over="ignore", under="ignore"):
        while done < len(queries):
            began = time.perf_counter()
            answer(tree, queries, order[done : done + count], p, distances, indices)
            done += count
            # Compiled code ignores Ctrl-C, so slices grow only while they are quick.
            quick = time.perf_counter() - began < SLICE_SECONDS
            count = min(2 * count, 1024) if quick else max(count // 2, 1)
    return distances, indices


def work_per_query(n: int, width: int, k: int) -> float:
    """Estimate how many coordinates one query looks at, among evenly spread points."""
    return width * min(n, (20 + 3 * k) * 1.6 ** min(width, 100))


def _by_cell(tree: Layout, queries: Array) -> Array:
    """Order the queries so that each finds the points of the one before still in the cache."""
    each, nodes = np.arange(len(queries)), np.zeros(len(queries), np.intp)
    for _level in range(min(len(tree.axes).bit_length() - 1, len(queries).bit_length() - 4)):
        nodes = 2 * nodes + 1 + (queries[each, tree.axes[nodes].clip(0)] > tree.cuts[nodes])
    return nodes.argsort()


def walk(
    tree: Layout, queries: Array, order: Array, p: float, distances: Array, indices: Array
) -> None:
    """Fill in the answers to the queries listed in `order`."""
    points, rows, spans, boxes, axes, cuts = tree
    k = distances.shape[1]
    pending, gaps = np.empty(64, np.intp), np.empty(64)
    for q in order:
        node, top, limit = 0, 0, np.inf
        while True:
            while node >= 0 and axes[node] >= 0:
                gap = queries[q, axes[node]] - cuts[node]
                right = np.intp(gap > 0)
                pending[top], gaps[top] = 2 * node + 2 - right, add_gap(0.0, gap, p)
                node, top = 2 * node + 1 + right, top + 1
            if node >= 0:
                start, stop = spans[node, 0], spans[node, 1]
                if axes[node] == COPIES:
                    stop = min(stop, start + k)
                node = -1
            else:
                while top > 0 and gaps[top - 1] > limit:
                    top -= 1
                if top == 0:
                    break
                top -= 1
                node = pending[top]
                parent = (node - 1) >> 1
                start = (spans[parent, 0] + spans[parent, 1]) >> 1
                stop = start + 1
                if to_box(boxes, node, queries, q, p) > limit:
                    node = -1
            for i in range(start, stop):
                total = to_point(points, i, queries, q, p)
                if total <= limit:
                    insert(distances, indices, q, finish(total, points, i, queries, q, p), rows[i])
                    limit = reach(distances[q, k - 1], p)


def add_gap(total: float, gap: float, p: float) -> float:
    """Add one coordinate's share to a sum of powers."""
    return max(total, abs(gap)) if p == np.inf else total + power(abs(gap), p)


def to_point(points: Array, i: int, queries: Array, q: int, p: float) -> float:
    """Return the sum of powers from a query to a point."""
    total = 0.0
    for j in range(points.shape[1]):
        total = add_gap(total, points[i, j] - queries[q, j], p)
    return total


def to_box(boxes: Array, node: int, queries: Array, q: int, p: float) -> float:
    """Return the sum of powers from a query to the nearest spot in a node's box."""
    total = 0.0
    for j in range(boxes.shape[2]):
        x = queries[q, j]
        total = add_gap(total, min(max(x, boxes[node, 0, j]), boxes[node, 1, j]) - x, p)
    return total


def finish(total: float, points: Array, i: int, queries: Array, q: int, p: float) -> float:
    """Turn a sum of powers into a distance, starting again in larger units if it is unsafe."""
    if p == np.inf:
        return total
    length: float = power(total, 1 / p)
    if power(TINY, 1 / p) <= length < np.inf:
        return length
    largest, total = to_point(points, i, queries, q, np.inf), 0.0
    if largest > 0:
        for j in range(points.shape[1]):
            total = add_gap(total, (points[i, j] - queries[q, j]) / largest, p)
    length = largest * power(total, 1 / p)
    return length


def insert(distances: Array, indices: Array, q: int, length: float, row: int) -> None:
    """Put a row in its place among a query's nearest, if it has one."""
    place = k = distances.shape[1]
    while place > 0:
        other = distances[q, place - 1]
        if other < length or (other == length and indices[q, place - 1] < row):
            break
        if place < k:
            distances[q, place], indices[q, place] = other, indices[q, place - 1]
        place -= 1
    if place < k:
        distances[q, place], indices[q, place] = length, row


def reach(radius: float, p: float) -> float:
    """Return a sum of powers beyond which a point is surely farther than the radius."""
    return max(add_gap(0.0, radius * MARGIN, p), TINY)
