"""Exam questions with fresh numbers, whose wrong options are named mistakes. Pure and seeded."""

from question_gen.families import FAMILIES
from question_gen.family import TIERS, Family
from question_gen.generator import generate, questions, questions_about
from question_gen.question import NoQuestion, Option, Question

__all__ = [
    "FAMILIES",
    "TIERS",
    "Family",
    "NoQuestion",
    "Option",
    "Question",
    "generate",
    "questions",
    "questions_about",
]
