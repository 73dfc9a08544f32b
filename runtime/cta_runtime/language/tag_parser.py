# Made from tag.ebnf by make_parser.py. Change the grammar, and make this again.
# ruff: noqa
# fmt: off
# mypy: ignore-errors
from tatsu.parserconfig import ParserConfig
from tatsu.parsing import Parser, tatsumasu

KEYWORDS = set()


class TagParser(Parser):
    def __init__(self, /, config: ParserConfig | None = None, **settings):
        config = ParserConfig.new(
            config,
            whitespace='\\s+',
            nameguard=False,
            ignorecase=False,
            namechars='',
            parseinfo=False,
            comments=None,
            eol_comments=None,
            keywords=KEYWORDS,
            start='tag',
        )
        config = config.replace(**settings)

        super().__init__(config=config)

    @tatsumasu()
    def _tag_(self):
        with self._choice():
            with self._option():
                self._closing_()
            with self._option():
                self._opening_()
            self._error(
                'expecting one of: '
                "'<' <closing> <opening>"
            )

    @tatsumasu()
    def _closing_(self):
        self._token('<')
        self._token('/')
        self.name_last_node('closes')
        self._name_()
        self.name_last_node('name')
        self._token('>')
        self._check_eof()
        self._define(['closes', 'name'], [])

    @tatsumasu()
    def _opening_(self):
        self._token('<')
        self._name_()
        self.name_last_node('name')

        def block0():
            self._switch_()
            self.add_last_node_to_name('switches')
        self._closure(block0)
        with self._optional():
            self._token('/')
            self.name_last_node('empty')
        self._token('>')
        self._check_eof()
        self._define(
            ['empty', 'name'],
            ['switches'],
        )

    @tatsumasu()
    def _switch_(self):
        self._name_()
        self.name_last_node('name')
        with self._optional():
            self._token('=')
            self._cut()
            self._value_()
            self.name_last_node('value')
            self._define(['value'], [])
        self._define(['name', 'value'], [])

    @tatsumasu()
    def _name_(self):
        self._pattern('[A-Za-z][A-Za-z0-9_]*')

    @tatsumasu()
    def _value_(self):
        with self._choice():
            with self._option():
                self._straight_quoted_()
            with self._option():
                self._double_quoted_()
            with self._option():
                self._bracketed_()
            with self._option():
                self._single_quoted_()
            with self._option():
                self._bare_()
            self._error(
                'expecting one of: '
                '"[^"<>\\n]*"(?=[\\s\\x2f>,]|[A-Za-z_]+\\s*=)'
                '(?:,[ \\t]+(?=[-'
                '+.\\d])|(?!\\x2f\\s*>)[^\\s<>"“”„‟])+ <bare>'
                '<bracketed> <double_quoted>'
                '<single_quoted> <straight_quoted>'
                '["“”„‟][^"“”„‟\\n]*["“”„‟] [\'‘’‚‛](?:[^\'‘'
                "’‚‛\\n]|['‘’‚‛](?=\\w))*['‘’‚‛]"
                '「[^」\\n]*」|«[^»\\n]*»|〝[^〟〞\\n]*[〟〞]'
            )

    @tatsumasu()
    def _straight_quoted_(self):
        self._pattern('"[^"<>\\n]*"(?=[\\s\\x2f>,]|[A-Za-z_]+\\s*=)')

    @tatsumasu()
    def _double_quoted_(self):
        self._pattern('["“”„‟][^"“”„‟\\n]*["“”„‟]')

    @tatsumasu()
    def _bracketed_(self):
        self._pattern('「[^」\\n]*」|«[^»\\n]*»|〝[^〟〞\\n]*[〟〞]')

    @tatsumasu()
    def _single_quoted_(self):
        self._pattern("['‘’‚‛](?:[^'‘’‚‛\\n]|['‘’‚‛](?=\\w))*['‘’‚‛]")

    @tatsumasu()
    def _bare_(self):
        self._pattern('(?:,[ \\t]+(?=[-+.\\d])|(?!\\x2f\\s*>)[^\\s<>"“”„‟])+')
