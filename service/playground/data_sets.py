"""Two classes of points in a plane. Only the blobs can be parted by a straight line."""

import numpy as np

from ann_core.arrays import Array
from service.playground.models import DataSet

REACH = 1.25
"""No input is further from 0 than this."""


def draw(name: DataSet, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Inputs of shape (count, 2), and targets of shape (count, 1) that alternate 0 and 1."""
    classes = np.arange(count) % 2
    side, along = 2 * classes - 1, rng.random(count)
    # Points are complex numbers here, so that a turn is a multiplication.
    match name:
        case "blobs":
            points, noise = side * (0.42 + 0.32j), 0.26
        case "circle":
            points, noise = np.where(classes, 0.3, 0.85) * np.exp(2j * np.pi * along), 0.12
        case "xor":
            points, noise = np.where(along < 0.5, 0.55, -0.55) * (1 + side * 1j), 0.22
        case "moons":
            points, noise = side * (0.66 * np.exp(1j * np.pi * along) - 0.33 - 0.13j), 0.1
        case "spiral":
            points, noise = side * (0.15 + 0.9 * along) * np.exp(2.2j * np.pi * along), 0.05
    inputs = np.column_stack([points.real, points.imag]) + rng.normal(0, noise, (count, 2))
    return inputs.clip(-0.95 * REACH, 0.95 * REACH), classes.reshape(-1, 1).astype(float)
