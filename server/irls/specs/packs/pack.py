"""Reads a pack: the JSON file with one dialect's definitions. An entry stays JSON until `spec_reader` needs it."""

import json
from pathlib import Path
from typing import Any, Final, TypeVar

from irls.base.diagnostic import InputError
from irls.specs.enums import EnumSpec
from irls.specs.expressions import OPERATORS
from irls.specs.spec import Expression

FORMAT: Final = 1
# Format 2 also says where a dialect's C++ may depart from its definitions. Shipped dialects have code for that instead.
IMPORTED_FORMAT: Final = 2
CURRENT_RELEASE: Final = 22
SECTIONS: Final = ("ops", "attributes", "types")

_JSON_NAMES: Final[dict[type, str]] = {
    str: "a string",
    int: "an integer",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_DEEPEST_EXPRESSION: Final = 64

T = TypeVar("T")


class PackError(InputError):
    """Names the file, and the key in it."""


class Fields:
    """An object in a pack, whose getters check what they find."""

    def __init__(self, pack: "Pack", data: Any, key: str) -> None:
        self.pack = pack
        self.key = key
        self.data: dict[str, Any] = self.checked(data, dict, "")

    def error(self, key: str, problem: str) -> PackError:
        place = ".".join([part for part in (self.key, key) if part])
        return PackError(f"{self.pack.path}: `{place}` {problem}" if place else f"{self.pack.path}: it {problem}")

    def checked(self, value: Any, expected: type[T], key: str) -> T:
        if type(value) is int and expected is not int and 0 <= value < len(self.pack.shared):
            value = self.pack.shared[value]
        if type(value) is not expected:
            raise self.error(key, f"must be {_JSON_NAMES[expected]}")
        return value

    def get(self, key: str, expected: type[T], default: T) -> T:
        return self.checked(self.data[key], expected, key) if key in self.data else default

    def text(self, key: str) -> str:
        return self.get(key, str, "")

    def flag(self, key: str) -> bool:
        return self.get(key, bool, False)

    def items(self, key: str) -> list[Any]:
        return self.get(key, list, [])

    def strings(self, key: str) -> list[str]:
        return [self.checked(item, str, key) for item in self.items(key)]

    def choice(self, key: str, choices: tuple[str, ...]) -> Any:
        """One of `choices`, by default the first."""
        value = self.text(key) or choices[0]
        if value not in choices:
            raise self.error(key, f"must be one of {', '.join(choices)}")
        return value

    def child(self, key: str, data: Any) -> "Fields":
        return Fields(self.pack, data, f"{self.key}.{key}" if self.key else key)

    def pairs(self, key: str) -> list[tuple[str, Any]]:
        pairs = self.items(key)
        if not all([type(pair) is list and len(pair) == 2 and type(pair[0]) is str for pair in pairs]):
            raise self.error(key, "must be a list of [name, value] pairs")
        return [(pair[0], pair[1]) for pair in pairs]

    def named(self, key: str) -> "list[tuple[str, Fields]]":
        return [(name, self.child(f"{key}.{name}", value)) for name, value in self.pairs(key)]

    def expression(self, key: str) -> Expression:
        return self._valid(self.data.get(key), key)

    def boxed(self, key: str, default: Expression = None) -> Expression:
        """An expression in a list of one, which tells an unknown value from none at all."""
        box = self.get(key, list, [default])
        if len(box) != 1:
            raise self.error(key, "must be a list of one expression")
        return self._valid(box[0], key)

    def _valid(self, expression: Expression, key: str) -> Expression:
        pending = [] if self.pack.shipped else [(expression, 0)]
        while pending:
            part, depth = pending.pop()
            if isinstance(part, dict) or depth > _DEEPEST_EXPRESSION:
                raise self.error(key, "is not an expression")
            if isinstance(part, list):
                if not part or not isinstance(part[0], str) or part[0] not in OPERATORS:
                    raise self.error(key, f"has the unknown operator {json.dumps(part[:1])}")
                if len(part) != {"with": 3, "all": 3, "if": 4}.get(part[0], len(part)):
                    raise self.error(key, f"gives `{part[0]}` the wrong number of arguments")
                pending += [(argument, depth + 1) for argument in part[1:]]
        return expression


class Pack:
    """Raises `PackError` if the file as a whole cannot be used."""

    def __init__(self, path: Path, shipped: bool) -> None:
        self.path = path
        self.shipped = shipped
        self.shared: list[Any] = []
        try:
            data = json.loads(path.read_bytes())
        except OSError as error:
            raise PackError(f"{path}: {error.strerror}") from None
        except (ValueError, RecursionError) as error:
            raise PackError(f"{path}: not JSON: {error}") from None
        top = self.top = Fields(self, data, "")
        version = top.get("format", int, 0)
        if not FORMAT <= version <= IMPORTED_FORMAT:
            problem = f"is {version}, but this irls reads formats up to {IMPORTED_FORMAT}" if version else "is missing"
            raise top.error("format", problem)
        self.version = version
        self.dialect = top.text("dialect")
        if not self.dialect.isidentifier():
            raise top.error("dialect", "must name a dialect")
        self.url = top.text("url")
        self.unknown_ops = top.flag("unknown_ops")
        self.sections: dict[str, dict[str, Any]] = {key: top.get(key, dict, {}) for key in (*SECTIONS, "enums")}
        self.shared = top.items("shared")
        self._enums: dict[str, EnumSpec] = {}

    def entry(self, section: str, name: str) -> Fields:
        return self.top.child(f"{section}.{name}", self.sections[section][name])

    def enum(self, name: str) -> EnumSpec:
        if name not in self._enums:
            fields = self.entry("enums", name)
            cases = {keyword: fields.checked(value, int, "cases") for keyword, value in fields.pairs("cases")}
            width, separator = fields.get("width", int, 32), fields.text("separator")
            if not 0 < width <= 64:
                raise fields.error("width", "must be from 1 to 64")
            if separator.strip() not in ("|", ",") and separator:
                raise fields.error("separator", "must be a bar or a comma")
            groups_first, quoted = fields.flag("groups_first"), fields.flag("quoted")
            self._enums[name] = EnumSpec(name, cases, width, separator, groups_first, quoted)
        return self._enums[name]
