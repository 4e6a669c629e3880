"""Counts, lists, cut text and system errors, as messages and reports word them."""

from collections.abc import Iterable


def inflected(noun: str, number: int, plural: str = "") -> str:
    """`noun` as it follows `number`. Give `plural` where adding an `s` does not make it."""
    return noun if number == 1 else plural or noun + "s"


def counted(number: int, noun: str) -> str:
    """Such as `1 op` or `1,200 ops`."""
    return f"{number:,} {inflected(noun, number)}"


def in_backticks(names: Iterable[str], separator: str = ", ") -> str:
    return separator.join([f"`{name}`" for name in names])


def shortened(text: str, limit: int) -> str:
    """At most `limit` characters, the last three of them dots if any were cut."""
    return text if len(text) <= limit else text[: max(limit - 3, 0)] + "..."


def reason_of(error: OSError) -> str:
    """Such as `permission denied`, without the number and the path."""
    return (error.strerror or str(error)).lower()
