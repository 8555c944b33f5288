"""Where a function that is known on a grid crosses 0.

Each square of the grid is cut into two triangles. If a triangle's corners differ in sign, the
function crosses 0 on exactly two of its sides, and a segment joins those two crossings.
"""

import numpy as np

from ann_core.arrays import Array, array


def zero_segments(grid: Array, values: Array) -> Array:
    """From points (rows, columns, 2) and values (rows, columns) to segments (segments, 2, 2)."""
    corners = _triangles(np.dstack([grid, values]))
    following = np.roll(corners, 1, axis=1)
    crossed = (corners[..., 2] > 0) != (following[..., 2] > 0)
    start, end = corners[crossed], following[crossed]
    share = start[:, 2:] / (start[:, 2:] - end[:, 2:])
    return array(start + share * (end - start))[:, :2].reshape(-1, 2, 2)


def _triangles(grid: Array) -> Array:
    """Shape (triangles, 3 corners, whatever the grid holds at each point)."""
    diagonal = grid[:-1, :-1], grid[1:, 1:]
    halves = [np.stack([*diagonal, third], axis=2) for third in (grid[1:, :-1], grid[:-1, 1:])]
    return np.concatenate(halves).reshape(-1, 3, grid.shape[-1])
