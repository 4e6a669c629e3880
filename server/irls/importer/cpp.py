"""A parser for the C++ expressions that TableGen records hold. It knows shapes, not meanings."""

import re
from dataclasses import dataclass
from typing import Final

_TOKEN: Final = re.compile(
    r"""(?:\s+|//[^\n]*|/\*.*?\*/)*+
    ( (?:::)?[$A-Za-z_][\w$]*(?:::[A-Za-z_]\w*)* | \d+\.\d*[eE][-+]\d+f?
    | \d[\w.]* | "(?:[^"\\]|\\.)*" | ->|&&|\|\||[=!<>]=|\S | \Z )""",
    re.VERBOSE | re.DOTALL,
)
_PRECEDENCE: Final = {
    operator: level
    for level, operators in enumerate(["||", "&&", "|", "&", "== !=", "< <= > >=", "+ -", "* / %"], 1)
    for operator in operators.split()
}
_TEMPLATE_ARGUMENTS: Final = re.compile(r"<((?:[\w:,\s]|<[\w:,\s]*>)*)>(?=\s*[({])")
_MAX_DEPTH: Final = 100


class Untranslatable(Exception):
    """C++ that the importer does not understand."""


@dataclass(frozen=True)
class Node:
    """
    | kind | text | children |
    |---|---|---|
    | `name`, `number`, `string` | as written | |
    | `call` | the function | arguments |
    | `method` | the method | receiver, arguments |
    | `operator` | such as `+`, `?` or `[]` | operands |
    | `list` | | elements |
    | `lambda` | its parameter, if any | `let`s, then the result |
    | `let` | the variable | its value |
    | `apply` | | a lambda, arguments |
    """

    kind: str
    text: str = ""
    children: "tuple[Node, ...]" = ()
    templates: tuple[str, ...] = ()


def parse_expression(text: str) -> Node:
    parser = _Parser(text)
    node = parser.expression()
    parser.accept(";")
    parser.expect("")
    return node


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.end = 0
        self.token = ""
        self.depth = 0
        self.take()

    def take(self) -> str:
        taken = self.token
        found = _TOKEN.match(self.text, self.end)
        if found is None:
            raise Untranslatable
        self.token, self.end = found.group(1), found.end()
        return taken

    def accept(self, token: str) -> bool:
        if self.token != token:
            return False
        self.take()
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise Untranslatable

    def expression(self) -> Node:
        node = self.binary(1)
        if not self.accept("?"):
            return node
        chosen = self.expression()
        self.expect(":")
        return Node("operator", "?", (node, chosen, self.expression()))

    def binary(self, level: int) -> Node:
        node = self.unary()
        while _PRECEDENCE.get(self.token, 0) >= level:
            operator = self.take()
            node = Node("operator", operator, (node, self.binary(_PRECEDENCE[operator] + 1)))
        return node

    def unary(self) -> Node:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise Untranslatable
        node = Node("operator", self.take(), (self.unary(),)) if self.token in ("!", "-", "~") else self.postfix()
        self.depth -= 1
        return node

    def postfix(self) -> Node:
        node = self.primary()
        while True:
            if self.accept(".") or self.accept("->"):
                name, templates = self.name()
                arguments = self.listed(")") if self.accept("(") else ()
                node = Node("method", name, (node, *arguments), templates)
            elif self.accept("["):
                node = Node("operator", "[]", (node, *self.listed("]")))
            elif node.kind == "lambda" and self.accept("("):
                node = Node("apply", "", (node, *self.listed(")")))
            else:
                return node

    def name(self) -> tuple[str, tuple[str, ...]]:
        name = self.token
        if not name or not (name[0].isalpha() or name[0] in "_$" or name.startswith("::")):
            raise Untranslatable
        found = _TEMPLATE_ARGUMENTS.match(self.text, self.end)
        if found is not None:
            self.end = found.end()
        self.take()
        return name, () if found is None else tuple([part.strip() for part in found.group(1).split(",")])

    def primary(self) -> Node:
        if self.accept("("):
            node = self.expression()
            self.expect(")")
            return node
        if self.accept("{"):
            return Node("list", "", self.listed("}"))
        if self.accept("["):
            return self.function()
        if self.token[:1].isdigit():
            return Node("number", self.take())
        if self.token[:1] == '"':
            return Node("string", self.take())
        name, templates = self.name()
        if self.accept("("):
            return Node("call", name, self.listed(")"), templates)
        if self.accept("{"):
            return Node("call", name, (Node("list", "", self.listed("}")),), templates)
        return Node("name", name)

    def listed(self, closer: str) -> tuple[Node, ...]:
        nodes: list[Node] = []
        while not self.accept(closer):
            if nodes:
                self.expect(",")
            nodes.append(self.expression())
        return tuple(nodes)

    def last_before(self, closer: str) -> str:
        """Skip to just after `closer`, and return the token before it."""
        last = ""
        while not self.accept(closer):
            if self.token in ("", ";", ","):
                raise Untranslatable
            last = self.take()
        return last

    def function(self) -> Node:
        self.last_before("]")
        parameter = self.last_before(")") if self.accept("(") else ""
        self.last_before("{")
        body: list[Node] = []
        while not self.accept("return"):
            if self.token in ("if", "for", "while"):
                raise Untranslatable
            body.append(Node("let", self.last_before("="), (self.expression(),)))
            self.expect(";")
        body.append(self.expression())
        self.expect(";")
        self.expect("}")
        return Node("lambda", parameter, tuple(body))
