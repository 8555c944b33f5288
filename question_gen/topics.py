"""The parts of the syllabus, in teaching order."""

from enum import StrEnum


class Topic(StrEnum):
    NEURONS = "Neurons and activations"
    NETWORKS = "Networks and initialisation"
    DESCENT = "Gradient descent"
