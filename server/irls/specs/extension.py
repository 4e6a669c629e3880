"""How hand-written code is attached to a dialect.

A `Hook` is one kind of thing that the core may ask a dialect for, such as an op's parser or its checks. An `Extension`
lists the answers that one module gives. Each hook is declared beside the code that asks for it.
"""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Literal, TypeAlias, TypeVar

# A module in a dialect's folder. Each is imported only when one of its hooks is first asked for.
DialectPart: TypeAlias = Literal["syntax", "checks", "facts", "encoding"]
# What code takes for granted about its op. `redefinition` says when an imported definition breaks each.
Assumption: TypeAlias = Literal["signature", "spelling", "verifier"]

F = TypeVar("F")


class Hook(Generic[F]):
    """`F` is the type of an answer: a function, some data, or `bool` for a mark that a name has or lacks."""

    def __init__(self, part: DialectPart, assumes: Assumption = "signature") -> None:
        self.part = part
        self.assumes = assumes


class Extension:
    """Answers by hook and name. It starts with those of `included`, so that a large part can span modules."""

    def __init__(self, *included: "Extension") -> None:
        self.answers: dict[Hook[Any], dict[str, list[Any]]] = {}
        for other in included:
            for hook, named in other.answers.items():
                for name, answers in named.items():
                    self._list(hook, name).extend(answers)

    def _list(self, hook: Hook[F], name: str) -> list[F]:
        return self.answers.setdefault(hook, {}).setdefault(name, [])

    def add(self, hook: Hook[F], *names: str) -> Callable[[F], F]:
        """A decorator. Where only one answer can be used, as with a syntax, the first for a name is."""

        def register(answer: F) -> F:
            for name in names:
                self._list(hook, name).append(answer)
            return answer

        return register

    def put(self, hook: Hook[F], answers: Mapping[str, F]) -> None:
        for name, answer in answers.items():
            self._list(hook, name).append(answer)

    def mark(self, hook: Hook[bool], *names: str) -> None:
        self.add(hook, *names)(True)

    def get(self, hook: Hook[F], name: str) -> list[F]:
        named = self.answers.get(hook)
        return [] if named is None else named.get(name, [])
