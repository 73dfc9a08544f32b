"""How one person's eyes and head turn, and the TOML file that says so. docs/gaze.md describes both."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cta_resources.errors import CtaError
from cta_resources.textfile import read_text
from cta_resources.wording import tr
from cta_runtime.geometry import Array
from cta_runtime.saving import save_file

VERSION = 1
LONGEST_DURATION = 3.0  # seconds; a look is planned no further ahead
CURVES = ("saccade", "reflex", "head")
CURVE_LIMITS = {"a": (-2.0, 2.0), "b": (0.5, 6.0)}
# Each line's name in the file, and its limits there. `Turn` has them in this order.
LINES = {
    "latency_ms": (0.0, 600.0),
    "saccade_ms": (10.0, 600.0),
    "reflex_ms": (100.0, 1200.0),
    "head_delay_ms": (0.0, 400.0),
    "head_degrees": (0.0, 90.0),
}
FILE_UNITS = np.array([1000.0, 1000.0, 1000.0, 1000.0, 1.0])
_MOST_POINTS = 100


class Turn(NamedTuple):
    """One change of gaze, in seconds and degrees."""

    latency: float  # T1
    saccade: float  # T2
    reflex: float  # T3
    head_delay: float  # after the eyes start
    head: float  # where the head ends; the eyes keep the rest, θ3


@dataclass(frozen=True, eq=False)
class GazeProfile:
    curves: Array  # (CURVES, a and b)
    angles: Array  # rising from 0
    durations: Array  # rising
    lines: Array  # (durations, LINES, angles), in seconds and degrees

    def turn(self, angle: float, duration: float) -> Turn:
        """Past the last angle the eyes go no faster, and the head takes all that is added."""
        turn = Turn(*[self._read(line, angle) for line in _lines_for(self, duration)])
        last = float(self.angles[-1])
        if angle <= last:
            return turn
        return turn._replace(saccade=turn.saccade * angle / last, head=self.head_angle(angle, duration))

    def head_angle(self, angle: float, duration: float) -> float:
        return self._read(_lines_for(self, duration)[-1], angle) + max(angle - self._angles[-1], 0.0)

    @cached_property
    def _angles(self) -> list[float]:
        return list(self.angles.tolist())

    def _read(self, line: list[float], angle: float) -> float:
        """As `np.interp`, which is slow over one number."""
        angles, index = self._angles, bisect_right(self._angles, angle, 1)
        if index == len(angles):
            return line[-1]
        share = (angle - angles[index - 1]) / (angles[index] - angles[index - 1])
        return line[index - 1] + (line[index] - line[index - 1]) * share


@lru_cache(maxsize=64)
def _lines_for(profile: GazeProfile, duration: float) -> list[list[float]]:
    shares = [np.interp(duration, profile.durations, one) for one in np.eye(len(profile.durations))]
    return list(np.tensordot(shares, profile.lines, 1).tolist())


def _default() -> GazeProfile:
    brief = [
        [180, 180, 181, 182, 183, 184, 186],
        [25, 49, 73, 98, 128, 190, 285],
        [200, 210, 220, 230, 240, 255, 270],
        [139, 139, 109, 80, 50, 50, 50],
        [0, 0, 0, 2, 8, 26, 55],
    ]
    lasting = [
        [180, 184, 188, 192, 196, 204, 216],
        [25, 49, 73, 102, 136, 204, 306],
        [200, 290, 370, 430, 470, 520, 570],
        [139, 139, 109, 80, 50, 50, 50],
        [0, 0, 0, 13, 24, 43, 70],
    ]
    lines = np.linspace(brief, lasting, 4) / FILE_UNITS[:, None]
    curves = np.array([(0.0, 2.0), (0.0, 1.3), (-0.3, 2.0)])
    return GazeProfile(curves, np.array([0.0, 10, 20, 30, 40, 60, 90]), np.array([0.5, 1, 1.5, 2]), lines)


DEFAULT_PROFILE = _default()


def load_profile(path: Path) -> GazeProfile:
    import tomllib

    try:
        return _profile(tomllib.loads(read_text(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        problem, hint = tr(f"it is not TOML ({error}).", f"TOML として読めません（{error}）。"), ""
    except _UnusableError as error:
        problem, hint = error.message, error.hint
    raise CtaError(
        tr(f"The gaze profile {path.name}: {problem}", f"視線プロファイル {path.name}: {problem}"),
        hint or tr("`cta gaze fit` writes one from measurements.", "`cta gaze fit` で計測データから作れます。"),
    )


def save_profile(profile: GazeProfile, path: Path) -> None:
    rows = [f"format = {VERSION}", f"angles = {_listed(profile.angles)}", "", "[curves]"]
    rows += [f"{name} = {{ a = {a:.3f}, b = {b:.3f} }}" for name, (a, b) in zip(CURVES, profile.curves, strict=True)]
    for seconds, lines in zip(profile.durations, profile.lines * FILE_UNITS[:, None], strict=True):
        rows += ["", "[[duration]]", f"seconds = {seconds:g}"]
        rows += [f"{name} = {_listed(line)}" for name, line in zip(LINES, lines, strict=True)]
    save_file(path, "\n".join([*rows, ""]).encode())


def _listed(values: Array) -> str:
    return f"[{', '.join(f'{value + 0.0:g}' for value in values.round(1))}]"


class _UnusableError(CtaError):
    pass


def _profile(document: dict[str, Any]) -> GazeProfile:
    _check_version(document.get("format"))
    _, angles, curves, durations = _fields(document, "", "format", "angles", "curves", "duration")
    if not (isinstance(angles, list) and 2 <= len(angles) <= _MOST_POINTS and angles[0] == 0):
        raise _UnusableError(
            tr(
                f"angles must be a list of 2 to {_MOST_POINTS} numbers that starts at 0.",
                f"angles は 0 から始まる 2〜{_MOST_POINTS} 個の数の並びです。",
            )
        )
    if not (isinstance(durations, list) and 1 <= len(durations) <= _MOST_POINTS):
        raise _UnusableError(
            tr(f"it needs 1 to {_MOST_POINTS} [[duration]] tables.", f"[[duration]] が 1〜{_MOST_POINTS} 個必要です。")
        )
    tables = [_fields(table, "duration.", "seconds", *LINES) for table in durations]
    shapes = [_curve(name, one) for name, one in zip(CURVES, _fields(curves, "curves.", *CURVES), strict=True)]
    lines = [[_line(name, line, len(angles)) for name, line in zip(LINES, table[1:], strict=True)] for table in tables]
    return GazeProfile(
        np.array(shapes),
        _rising("angles", angles, 180),
        _rising("seconds", [table[0] for table in tables], LONGEST_DURATION),
        np.array(lines) / FILE_UNITS[:, None],
    )


def _check_version(version: object) -> None:
    if isinstance(version, int) and version > VERSION:
        raise _UnusableError(
            tr(f"it is from a newer CTA (format {version}).", f"新しい CTA で作られています（形式 {version}）。"),
            tr("Update CTA.", "CTA を更新してください。"),
        )
    if version != VERSION:
        raise _UnusableError(tr(f"it lacks the line `format = {VERSION}`.", f"`format = {VERSION}` の行がありません。"))


def _fields(table: Any, prefix: str, *names: str) -> list[Any]:
    given = table if isinstance(table, dict) else {}
    if unknown := next((name for name in given if name not in names), None):
        raise _UnusableError(tr(f"“{prefix}{unknown}” is unknown.", f"「{prefix}{unknown}」は不明な名前です。"))
    if missing := next((name for name in names if name not in given), None):
        raise _UnusableError(tr(f"{prefix}{missing} is missing.", f"{prefix}{missing} がありません。"))
    return [given[name] for name in names]


def _curve(name: str, table: Any) -> list[float]:
    values = zip(CURVE_LIMITS.items(), _fields(table, f"curves.{name}.", *CURVE_LIMITS), strict=True)
    return [_number(f"curves.{name}.{letter}", value, *limits) for (letter, limits), value in values]


def _line(name: str, values: Any, count: int) -> list[float]:
    if not isinstance(values, list) or len(values) != count:
        raise _UnusableError(
            tr(
                f"{name} needs {count} numbers, one for each angle.",
                f"{name} には角度と同じ {count} 個の数が必要です。",
            )
        )
    return [_number(name, value, *LINES[name]) for value in values]


def _rising(name: str, values: list[Any], most: float) -> Array:
    numbers = np.array([_number(name, value, 0, most) for value in values])
    if (np.diff(numbers) <= 0).any():
        raise _UnusableError(tr(f"{name} must be in rising order.", f"{name} は小さい順に並べてください。"))
    return numbers


def _number(name: str, value: Any, least: float, most: float) -> float:
    if type(value) not in (int, float) or not least <= value <= most:
        raise _UnusableError(
            tr(
                f"{name} must be a number from {least:g} to {most:g}, not {value!r:.20}.",
                f"{name} は {least:g}〜{most:g} の数です（{value!r:.20}）。",
            )
        )
    return float(value)
