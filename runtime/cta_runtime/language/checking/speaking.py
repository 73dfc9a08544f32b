"""What a speech asks of the voice."""

from collections.abc import Sequence
from dataclasses import replace

from cta_runtime.language.checking.files import Files
from cta_runtime.language.problems import Report
from cta_runtime.language.script import Person
from cta_runtime.language.switches import Switches
from cta_runtime.speech.lines import Line, Reading


def line_of(
    switches: Switches, text: str, said: Sequence[Reading], person: Person, files: Files, report: Report
) -> Line:
    """`said` are the speech's SAYs."""
    readings = tuple(_without_space(reading, text) for reading in said)
    return Line(text, person.speaker, switches.get("LANG"), switches.get("SPEED", 1.0), readings)


def _without_space(reading: Reading, text: str) -> Reading:
    inside = text[reading.start : reading.end]
    return replace(reading, start=reading.start + len(inside) - len(inside.lstrip()), end=reading.start + len(inside))
