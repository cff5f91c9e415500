"""The narration guard. Pure: a model's text and what the tools returned in, a verdict out."""

from decisions.assistant.narration.plain import plain_sentence
from decisions.assistant.narration.verdict import MAX_CHARACTERS, Verdict, guard

__all__ = ["MAX_CHARACTERS", "Verdict", "guard", "plain_sentence"]
