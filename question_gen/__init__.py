"""Exam questions with fresh numbers, whose wrong options are named mistakes. Pure and seeded."""

from question_gen.families import COMPUTED, FAMILIES, AnyFamily
from question_gen.family import TIERS, Family
from question_gen.figures import Figure
from question_gen.generator import generate, questions, questions_about
from question_gen.question import NoQuestion, Option, Question

__all__ = [
    "COMPUTED",
    "FAMILIES",
    "TIERS",
    "AnyFamily",
    "Family",
    "Figure",
    "NoQuestion",
    "Option",
    "Question",
    "generate",
    "questions",
    "questions_about",
]
