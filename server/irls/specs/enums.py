"""Enums and sets of flags, whose values are ints."""

from irls.syntax.scanner import WORD, Scanner


class EnumSpec:
    def __init__(
        self,
        name: str,
        cases: dict[str, int],
        width: int = 32,
        separator: str = "",
        groups_first: bool = False,
        quoted: bool = False,
    ) -> None:
        self.name = name
        # Keyword to value, in the order of declaration.
        self.cases = cases
        self.width = width
        # What is printed between flags, such as ", " or "|". Empty unless the enum is a set of flags.
        self.separator = separator
        # Whether a case that stands for several flags is printed in place of them.
        self.groups_first = groups_first
        # Whether `printed` puts several flags in quotes.
        self.quoted = quoted
        self._keywords = {value: keyword for keyword, value in reversed(cases.items())}
        self._all_bits = 0
        for value in cases.values():
            self._all_bits |= value

    def is_valid(self, value: int) -> bool:
        return value & ~self._all_bits == 0 if self.separator else value in self._keywords

    def value_of(self, text: str) -> int | None:
        """The value of a keyword, or of flags with separators between them."""
        if not self.separator or text in self.cases:
            return self.cases.get(text)
        value = 0
        for keyword in text.split(self.separator.strip()):
            flag = self.cases.get(keyword.strip())
            if not flag:
                return None
            value |= flag
        return value

    def text(self, value: int) -> str:
        """The keyword or flags, never quoted. Empty for a value that is not a case."""
        if not self.separator or value == 0:
            return self._keywords.get(value, "")
        keywords: list[str] = []
        if self.groups_first:
            for keyword, group in reversed(self.cases.items()):
                if group.bit_count() > 1 and value & group == group:
                    keywords.append(keyword)
                    value &= ~group
        keywords += [keyword for keyword, flag in self.cases.items() if flag.bit_count() == 1 and value & flag]
        return self.separator.join(keywords)

    def printed(self, value: int) -> str:
        """As MLIR streams the enum: in quotes where a bare keyword would not parse."""
        text = self.text(value)
        if self.separator:
            return f'"{text}"' if self.quoted and value and value not in self._keywords else text
        return text if WORD.fullmatch(text) else f'"{text}"'

    def seek_cases(self, p: Scanner) -> None:
        for case in self.cases:
            p.seek(case if WORD.fullmatch(case) else f'"{case}"', self.name)

    def parse_one(self, p: Scanner) -> int:
        """One keyword or string."""
        start = p.pos
        value = self.value_of(p.keyword_or_string()) if p.peek() == '"' or p.peek_keyword() else None
        if value is None:
            if p.pos == start:
                self.seek_cases(p)
            raise p.error(f"expected one of {self.choices()}", start if p.pos > start else -1)
        return value

    def parse(self, p: Scanner) -> int:
        """A keyword or string, or for flags several with separators between them."""
        value = self.parse_one(p)
        while self.separator and p.accept(self.separator.strip()):
            value |= self.parse_one(p)
        return value

    def choices(self) -> str:
        shown = [f"`{keyword}`" for keyword in self.cases][:16]
        return ", ".join(shown) + (", ..." if len(shown) < len(self.cases) else "")
