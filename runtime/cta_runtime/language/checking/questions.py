"""The work of REQUEST and ANSWER."""

import re
from collections.abc import Sequence
from fractions import Fraction

from cta_resources.wording import tr
from cta_runtime.language.marking import MAX_REPLY, read_number, typed_form
from cta_runtime.language.problems import Report
from cta_runtime.language.script import Answer, Ask, Speak
from cta_runtime.language.switches import Switches

MAX_CHOICES = 12
USUAL_WAIT = 3.0
_Written = tuple[Switches, Answer]


def answer(switches: Switches, request: Switches, report: Report) -> Answer:
    pieces = re.split(r"(?<!\\)[|｜]", switches.get("VALUE", ""))
    listed = tuple(piece.strip().replace("\\|", "|") for piece in pieces if piece.strip())
    if "VALUE" in switches.own and (not listed or max(map(len, listed)) > MAX_REPLY):
        message = tr(f"An answer has 1 to {MAX_REPLY} characters.", f"答えは 1 から {MAX_REPLY} 文字で書きます。")
        hint = tr(
            "A | parts answers; write \\| for the sign itself.", "| は区切りです。記号そのものは \\| と書きます。"
        )
        report.error(switches.span("VALUE"), "bad-value", message, hint)
    tolerance = None
    if request.get("TYPE") == "number":
        for value in listed:
            _number(value, switches, "VALUE", request, report)
        tolerance = _number(switches.get("TOLERANCE", "0"), switches, "TOLERANCE", request, report)
    elif "TOLERANCE" in switches.own and request.is_sound:
        message = tr("TOLERANCE is only for numbers.", "TOLERANCE は、数で答える問題にだけ使えます。")
        hint = tr('Give the REQUEST TYPE="number".', 'REQUEST に TYPE="number" を付けてください。')
        report.warning(switches.span("TOLERANCE"), "ignored-switch", message, hint)
    return Answer(listed, switches.get("CORRECT", False), abs(tolerance or Fraction(0)))


def request(switches: Switches, speech: Speak, answers: Sequence[_Written], report: Report) -> Ask:
    ask = Ask(
        switches.get("TYPE", "choice"),
        speech.line.text,
        switches.get("FRAMES", USUAL_WAIT),
        switches.get("NAME"),
        tuple(answer for _, answer in answers),
        switches.get("TRIES", 3),
        switches.get("LANG"),
        speech.person,
    )
    if switches.is_sound and all(written.is_sound for written, _ in answers):
        _check_whole(ask, switches, report)
        _check_reached(ask, answers, report)
    return ask


def _number(text: str, switches: Switches, switch: str, request: Switches, report: Report) -> Fraction | None:
    number = read_number(text, request.get("LANG"))
    if number is None:
        message = tr(f"“{text[:40]}” is not a number.", f"「{text[:40]}」は数ではありません。")
        hint = tr(
            "Write it as 12, 0.5 or 3/4, with no unit. LANG decides what a comma means.",
            "12、0.5、3/4 のように、単位なしで書きます。コンマの意味は LANG で決まります。",
        )
        report.error(switches.span(switch), "bad-value", message, hint)
    return number


def _check_whole(ask: Ask, switches: Switches, report: Report) -> None:
    where = switches.element.opening
    if not (ask.choices if ask.kind == "choice" else ask.answers):
        message = tr("This question has nothing to answer with.", "この問題には答えがありません。")
        hint = f'{tr("Put answers in it", "中に答えを書きます")}: <ANSWER VALUE="4" CORRECT></ANSWER>'
        report.error(where, "missing-answer", message, hint)
    elif len(ask.choices) > MAX_CHOICES:
        message = tr(f"A question has at most {MAX_CHOICES} choices.", f"選択肢は {MAX_CHOICES} 個までです。")
        hint = tr('With TYPE="word" the student types the answer.', 'TYPE="word" なら、答えを入力してもらえます。')
        report.error(where, "too-many", message, hint)


def _check_reached(ask: Ask, answers: Sequence[_Written], report: Report) -> None:
    """Warns of each ANSWER that no student can get."""
    taken: set[object] = set()
    for switches, one in answers:
        forms = {_form(ask, value) for value in one.values} or {None}
        if forms & taken:
            message = tr("An earlier ANSWER already takes this answer.", "この答えは、前の ANSWER と重なっています。")
            hint = tr("Give each ANSWER its own VALUE.", "ANSWER ごとに違う VALUE を指定してください。")
            report.warning(switches.span("VALUE"), "unreachable-answer", message, hint)
        elif ask.choices and not one.values:
            message = tr("With no VALUE, this is not among the choices.", "VALUE がないため、選択肢に出ません。")
            hint = tr(
                'Give it one, or give the REQUEST TYPE="word".', 'VALUE を書くか、REQUEST を TYPE="word" にします。'
            )
            report.warning(switches.element.opening, "unreachable-answer", message, hint)
        taken |= forms


def _form(ask: Ask, value: str) -> object:
    if ask.kind == "number" and (number := read_number(value, ask.language)) is not None:
        return number
    return value if ask.kind == "choice" else typed_form(value)
