"""What the assistant returns, and what it says when the model's words cannot be used."""

from dataclasses import dataclass
from enum import Enum

from decisions.answers import Solved
from decisions.tools import Json

_SOLVER = "The solver at /solver/ gives the same prices without a model."


class Stop(Enum):
    """Why the model did not have the last word. The name is stored as the reason, and the value is shown."""

    NO_MODEL = f"The assistant is unavailable: no model is configured. {_SOLVER}"
    NOT_INSTALLED = f"The assistant is unavailable: no model can be used without pointproof[assistant]. {_SOLVER}"
    MODEL_FAILED = f"The model failed or is unavailable. {_SOLVER}"
    LIMIT_REACHED = f"The model reached the limit of work for a question. {_SOLVER}"
    OFF_TOPIC = (
        "I can only help with paying for award flights. Tell me the airports, the cabin and which points you hold, "
        "or use the solver at /solver/."
    )


class Stopped(Exception):
    def __init__(self, why: Stop) -> None:
        super().__init__(why.name)
        self.why = why


@dataclass(frozen=True, slots=True)
class Reply:
    solved: Solved | None
    text: str
    steps: list[Json]

    def as_json(self) -> Json:
        return {"answer": self.solved.json if self.solved else None, "text": self.text, "steps": self.steps}
