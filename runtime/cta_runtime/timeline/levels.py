"""The level of each face and body unit over time, by the Time Transition Code."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from cta_resources.standard.face import FACE_CODES
from cta_runtime.language.script import Act

RELAXING_SECONDS = 5.0
_VISIBLE = 0.05


class _Curve:
    """Straight lines between corners; level before the first and after the last."""

    def __init__(self) -> None:
        self.times, self.levels = [-1.0], [0.0]

    def at(self, time: float) -> float:
        index = bisect_right(self.times, time + 1e-9)  # a step is taken at its moment, whatever the rounding
        if index in (0, len(self.times)):
            return self.levels[index and -1]
        start, end = self.times[index - 1 : index + 1]
        before, after = self.levels[index - 1 : index + 1]
        return before + (after - before) * max(time - start, 0.0) / (end - start)

    def take(self, time: float, *ramps: tuple[float, float]) -> None:
        """From its level at `time`, go by each (seconds, level) in turn, in place of all that was to come."""
        times, levels = self.times, self.levels
        level = levels[-1]
        if time < times[-1]:
            level, keep = self.at(time), bisect_right(times, time)
            del times[keep:], levels[keep:]
        times.append(time)
        levels.append(level)
        for seconds, level in ramps:
            time += seconds
            times.append(time)
            levels.append(level)

    def showing(self) -> Iterator[tuple[float, float]]:
        """The stretches in which it is, or is on its way to or from, a level that can be seen."""
        start = None
        for index, level in enumerate(self.levels):
            if level > _VISIBLE and start is None:
                start = self.times[index - 1]
            elif level <= _VISIBLE and start is not None:
                yield start, self.times[index]
                start = None
        if start is not None:
            yield start, math.inf


class UnitLevels:
    """One person's units. Add their cues in the order in which the tags opened."""

    def __init__(self) -> None:
        # What only passes over the held face or pose has a layer of its own, and the higher level shows.
        self._curves: dict[tuple[str, int], _Curve] = defaultdict(_Curve)

    def add(self, act: Act, start: float, cut: float = math.inf, is_automatic: bool = False) -> None:
        taken = start + act.ttc.gate
        if act.entry.clip or cut < taken:
            return
        is_passing = act.entry.is_self_timed and act.entry.kind == "face"
        layer = "automatic" if is_automatic else "passing" if is_passing else "held"
        self._fade_replaced(act, layer, taken)
        for time, code, ramps in _takings(act, taken):
            if time <= cut:
                self._curves[layer, code].take(time, *ramps)
        if cut < math.inf:
            for unit in act.entry.units:
                self._curves[layer, unit.code].take(cut, (act.ttc.release, 0.0))

    def at(self, time: float) -> dict[int, float]:
        levels: dict[int, float] = {}
        for (_, code), curve in self._curves.items():
            if (level := curve.at(time)) > max(levels.get(code, 0.0), 1e-9):
                levels[code] = level
        return levels

    def showing(self, face: bool) -> set[tuple[float, float]]:
        """The stretches of time in which the face, or else the body, shows some unit."""
        curves = (curve for (_, code), curve in self._curves.items() if (code in FACE_CODES) == face)
        return {stretch for curve in curves for stretch in curve.showing()}

    def _fade_replaced(self, act: Act, layer: str, time: float) -> None:
        """A held FACE replaces the face, and a gesture of no units, such as `rest`, the pose."""
        is_face = act.entry.kind == "face"
        if act.entry.is_self_timed or (act.entry.units and not is_face) or act.word is None:
            return
        named = {unit.code for unit in act.entry.units}
        for (own_layer, code), curve in self._curves.items():
            if curve.times[-1] <= time and not curve.levels[-1]:
                continue
            if own_layer == layer and (code in FACE_CODES) == is_face and code not in named:
                curve.take(time, (act.ttc.transit, 0.0))
            elif is_face and (own_layer, layer) == ("passing", "held") and curve.levels[-1]:
                curve.take(max(time, curve.times[-1]), (act.ttc.transit, 0.0))  # what a self-timed face leaves


def _takings(act: Act, taken: float) -> Iterator[tuple[float, int, list[tuple[float, float]]]]:
    """When the cue takes each unit, and the ramps that follow, in order of time."""
    units, rate = act.entry.units, act.rate
    if act.entry.is_self_timed:
        units = tuple(sorted(units, key=lambda unit: unit.ttc.gate if unit.ttc else 0.0))
    for repetition in range(act.repeat):
        start = taken + repetition * act.once if repetition else taken
        for unit in units:
            ttc, scale = (unit.ttc, unit.strength * act.ttc.gain) if unit.ttc else (act.ttc, unit.strength)
            gain, remain = ttc.gain * scale, ttc.remain * scale
            ramps = [(rate * ttc.transit, gain), (rate * ttc.stable, gain), (rate * ttc.release, remain)]
            if act.relaxes and not unit.ttc:
                ramps.append((RELAXING_SECONDS, 0.0))
            yield start + rate * ttc.gate if unit.ttc else start, unit.code, ramps
