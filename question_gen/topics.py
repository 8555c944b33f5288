"""The parts of the syllabus, in teaching order, and the tracks through it."""

from enum import StrEnum
from pathlib import Path


class Topic(StrEnum):
    NEURONS = "Neurons and activations"
    NETWORKS = "Networks and initialisation"
    LOSSES = "Losses"
    BACKPROP = "Backpropagation"
    DESCENT = "Gradient descent"
    OPTIMISERS = "Optimisers"
    OVERFITTING = "Overfitting"
    CONVOLUTION = "Convolutional networks"
    ATTENTION = "Attention and transformers"
    EVALUATION = "Evaluation and data"


class Track(StrEnum):
    FRM = "frm"
    UNIVERSITY = "university"
    CLINICIAN = "clinician"


EVERY_TRACK = tuple(Track)

# How networks are built and their weights found.
_FRM_NETWORKS = "FRM1.QA.15.h"

SYLLABUS_CODES: dict[Topic, tuple[str, ...]] = {
    Topic.NEURONS: (_FRM_NETWORKS,),
    Topic.NETWORKS: (_FRM_NETWORKS,),
    Topic.LOSSES: (_FRM_NETWORKS,),
    Topic.BACKPROP: (_FRM_NETWORKS,),
    Topic.DESCENT: (_FRM_NETWORKS,),
}


def lesson(topic: Topic) -> str:
    """The topic's idea and its formulas, in Markdown."""
    return (Path(__file__).parent / "lessons" / f"{topic.name.lower()}.md").read_text("utf-8")
