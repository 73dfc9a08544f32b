"""What the Starter knows of a lesson that it can hand out: enough to mark its answers without the file."""

import json
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Literal, Self

from cta_runtime.language.marking import is_right
from cta_runtime.language.script import Answer, Ask
from cta_runtime.lesson import Lesson
from cta_runtime.timeline.questions import questions_of


@dataclass(frozen=True)
class Question:
    number: int  # its place in `questions_of`, by which a seat names it
    kind: Literal["choice", "number", "word"]
    text: str
    language: str | None
    answers: list[tuple[list[str], bool, str]]  # the values, whether they are correct, and the tolerance

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def as_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @property
    def is_scored(self) -> bool:
        return any(is_correct for _, is_correct, _ in self.answers)

    def mark(self, reply: str) -> bool | None:
        """None for a poll. No reply is giving up, which even an ANSWER with no VALUE does not take."""
        if not reply:
            return False if self.is_scored else None
        answers = tuple(Answer(tuple(values), right, Fraction(tolerance)) for values, right, tolerance in self.answers)
        return is_right(Ask(self.kind, self.text, 0, answers=answers, language=self.language), reply)


@dataclass(frozen=True)
class Offer:
    lesson: str  # the SHA-256 of its pack
    size: int
    title: str
    duration: float
    questions: list[Question]
    warning: str = ""  # from packing, such as that eSpeak stood in for a voice


def questions_in(lesson: Lesson) -> list[Question]:
    return [
        Question(number, ask.kind, ask.text, ask.language, [*map(_plain, ask.answers)])
        for number, ask in enumerate(questions_of(lesson.blocks))
        if ask.kind != "pause"
    ]


def _plain(answer: Answer) -> tuple[list[str], bool, str]:
    return list(answer.values), answer.is_correct, str(answer.tolerance)
