"""The errors of bytecode work: IR that irls cannot encode exactly, and a file that is damaged."""

from irls.base.diagnostic import InputError
from irls.ir.findings import Place


class Refusal(InputError):
    """We cannot be sure of the bytes or of their meaning, and say why instead of guessing."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place


class UnknownLayout(Refusal):
    """A file that another producer wrote may be sound, but in layouts that irls lacks."""


class DamagedBytecode(InputError):
    def __init__(self, section: str, offset: int, expected: str) -> None:
        super().__init__(f"damaged bytecode in {section}, at byte {offset}: expected {expected}")
        self.section = section
        self.offset = offset
        self.expected = expected
