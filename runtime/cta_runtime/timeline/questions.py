"""The student's replies, which are an input to compiling, and the questions as they were then asked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cta_runtime.frame import Prompt
from cta_runtime.language.marking import answer_for
from cta_runtime.language.script import Answer, Ask, Block, all_blocks
from cta_runtime.timeline.cues import Spans

SOLUTION_SECONDS = 3.0  # for which the correct value is shown after the last try
VERDICT_SECONDS = 2.0  # for which an answer stays in view while the lesson goes on


class Turn(NamedTuple):
    question: int  # its place in `questions_of`
    attempt: int  # from 0


@dataclass(frozen=True)
class Reply:
    text: str | None  # None while it is awaited; for a PAUSE, any text goes on
    after: float | None = None  # seconds from the start of the question; None for the wait that a video has


@dataclass(frozen=True)
class Replies:
    """A question that has none is answered as in a video."""

    given: Mapping[Turn, Reply] = field(default_factory=dict)
    in_order: tuple[str, ...] = ()  # for the REQUESTs as they come


@dataclass(frozen=True)
class Asking:
    turn: Turn
    ask: Ask
    start: float
    wait_start: float  # when the question has been spoken
    end: float
    reply: Reply | None
    answer: Answer | None
    is_last_try: bool

    @property
    def is_right(self) -> bool | None:
        return bool(self.answer and self.answer.is_correct) if self.ask.is_scored else None

    @property
    def is_answered(self) -> bool:
        """By a student, or by `--answers`."""
        return self.reply is not None and self.reply.text is not None

    def prompt_at(self, time: float, shows_solution: bool = False) -> Prompt:
        ask = self.ask
        if time < self.end:
            is_timed = self.reply is None or self.reply.after is None
            left = min((self.end - time) / max(self.end - self.wait_start, 1e-9), 1.0)
            return Prompt(ask.kind, ask.text, ask.choices, left if is_timed else None)
        solution = next(iter(usual_answer(ask).values), None)
        given = self.reply.text if self.reply and self.is_answered else solution
        return Prompt(ask.kind, ask.text, ask.choices, None, given, self.is_right, solution if shows_solution else None)


class Score(NamedTuple):
    right: int  # at the first try
    answered: int


class Questioner:
    """Hands out the replies as the questions come."""

    def __init__(self, blocks: Iterable[Block], replies: Replies) -> None:
        self._numbers = {ask: number for number, ask in enumerate(questions_of(blocks))}
        self._given, self._in_order = replies.given, iter(replies.in_order)
        self._times_asked: Counter[Ask] = Counter()

    def next_turn(self, ask: Ask) -> tuple[Turn, Reply | None, Answer | None]:
        turn = Turn(self._numbers[ask], self._times_asked[ask])
        self._times_asked[ask] += 1
        reply = self._given.get(turn)
        if not ask.answers:
            return turn, reply, None
        if reply is None and (text := next(self._in_order, None)) is not None:
            reply = Reply(text)
        return turn, reply, usual_answer(ask) if reply is None or reply.text is None else answer_for(ask, reply.text)


class Prompts:
    def __init__(self, askings: Sequence[Asking], solutions: Sequence[tuple[float, Asking]]) -> None:
        asked = [(one.start, one.end + VERDICT_SECONDS * bool(one.ask.answers), (one, False)) for one in askings]
        solved = [(start, start + SOLUTION_SECONDS, (one, True)) for start, one in solutions]
        self._shown = Spans(sorted(asked + solved, key=lambda span: span[0]))

    def at(self, time: float) -> Prompt | None:
        """Of an answer that is still in view and a new question, the later."""
        shown = self._shown.at(time)
        return shown[-1][0].prompt_at(time, shown[-1][1]) if shown else None


def questions_of(blocks: Iterable[Block]) -> list[Ask]:
    """Every REQUEST and PAUSE, of every branch, in the order of the text."""
    return [block.work for block in all_blocks(blocks) if isinstance(block.work, Ask)]


def usual_answer(ask: Ask) -> Answer:
    """The correct one, or else the first."""
    return max(ask.answers, key=lambda answer: (answer.is_correct, answer.is_correct and bool(answer.values)))


def score_of(askings: Iterable[Asking]) -> Score:
    first = [one for one in askings if one.is_answered and one.ask.is_scored and one.turn.attempt == 0]
    return Score(sum(bool(one.is_right) for one in first), len(first))
