"""Rewrites `$math$` in the everyday signs that the voices' rules read."""

import re

from cta_runtime.speech.text.symbols import GREEK

# As on the board, it stands apart from the words about it, so prices, `$A$1` and `$HOME/$USER` are not math.
FORMULA = re.compile(r"(?<![A-Za-z0-9$\\/])(\$\$?)(?![ $])(?P<tex>[ -#%-~]{1,200})(?<![ ,;:/-])\1(?![A-Za-z0-9$({])")

_SIGNS = {
    **{name.english: letter for letter, name in GREEK.items()},
    "times": " × ", "cdot": " × ", "div": " ÷ ", "pm": " ± ", "le": " ≤ ", "leq": " ≤ ", "ge": " ≥ ", "geq": " ≥ ",
    "ne": " ≠ ", "neq": " ≠ ", "approx": " ≈ ", "equiv": " ≡ ", "infty": "∞", "sum": "∑", "int": "∫", "angle": "∠",
    "triangle": "△", "perp": " ⊥ ", "parallel": " ∥ ", "therefore": "∴", "in": " ∈ ", "cup": " ∪ ", "cap": " ∩ ",
    "to": " → ", "rightarrow": " → ", "sqrt": "√", "circ": "°", "dots": "…", "ldots": "…", "cdots": "…",
    **dict.fromkeys(("left", "right", "text", "mathrm", "mathbf", "mathbb", "displaystyle", "quad", "qquad"), ""),
}  # fmt: skip
_GROUP = r"\{([^{}]*)\}"
_FRACTION = re.compile(rf" ?[dt]?frac ?{_GROUP} ?{_GROUP}")
_INNERMOST = re.compile(rf"(?<!frac)(?<!\}}){_GROUP}")


def everyday(tex: str) -> str:
    """`\\frac{a+b}{2}` is `(a+b)/2`. A command with no sign is left as its name."""
    text = re.sub(r"\\([A-Za-z]+)|\\[,;! \\]|&", _command, tex)
    text, count = text.replace("\\", "").replace("^°", "°").replace("^{°}", "°"), 1
    while count:
        text, count = _FRACTION.subn(lambda found: f" {_as_one(found[1])}/{_as_one(found[2])}", text)
        if not count:
            text, count = _INNERMOST.subn(lambda found: _as_one(found[1]), text, 1)
    return " ".join(re.sub("[_{}]", " ", text).split())


def _command(found: re.Match[str]) -> str:
    name = found[1] or ""
    return _SIGNS.get(name.lower(), f" {name}" if name.endswith("frac") else f" {name} ")


def _as_one(part: str) -> str:
    part = part.strip()
    return f"({part})" if re.search(".[-+±×÷/]", part) else part
