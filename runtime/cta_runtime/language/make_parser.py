"""Writes tag_parser.py from tag.ebnf: python -m cta_runtime.language.make_parser

TatSu takes a third of a second to read the grammar, which is too long to spend at every start.
"""

import ast
from pathlib import Path

import tatsu

PARSER = Path(__file__).with_name("tag_parser.py")
_HEAD = """# Made from tag.ebnf by make_parser.py. Change the grammar, and make this again.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
from tatsu.parserconfig import ParserConfig
from tatsu.parsing import Parser, tatsumasu

KEYWORDS = set()

"""


def parser_text() -> str:
    """The parser's class, without the command line that TatSu puts round it."""
    text = tatsu.to_python_sourcecode(PARSER.with_name("tag.ebnf").read_text(encoding="utf-8"), name="Tag")
    classes = {node.name: node for node in ast.parse(text).body if isinstance(node, ast.ClassDef)}
    return f"{_HEAD}\n{ast.get_source_segment(text, classes['TagParser'])}\n"


if __name__ == "__main__":
    PARSER.write_text(parser_text(), encoding="utf-8", newline="\n")
