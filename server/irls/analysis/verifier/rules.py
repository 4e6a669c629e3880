"""What checks are written against: how they are declared, how they fail, and what they may ask.

A *form check* sees an op's `OpForm` alone and runs once per form. An *op check* runs per op, and so
that the checker knows when to run it again it may read only:
- the op, and the types of its successors' arguments;
- of its regions, the block counts, the entry blocks' arguments and the forms of the ops directly inside;
- what defines its operands, and with `looks_through` what defines theirs, up to `LOOK_THROUGH` ops back;
- the names of the ops around it, and which region of its parent it is in;
- its parent's form, if it is a terminator without successors or the parent's checks say `shows_form`;
- symbols, through `Context.symbol`.
"""

from collections.abc import Callable
from typing import Final, TypeAlias

from irls.analysis.symbols import SymbolTables
from irls.base.diagnostic import Severity
from irls.base.wording import inflected
from irls.ir.core import Op
from irls.ir.findings import Finding, Place
from irls.ir.forms import OpForm
from irls.ir.terms.attributes import SymbolRefAttr
from irls.ir.terms.term import Term
from irls.printer.literals import symbol_text
from irls.printer.terms import short_text

LOOK_THROUGH: Final = 4
# The size of each cache by form, so that a long session of edits does not keep every form alive.
FORMS_KEPT: Final = 2048
_SHOWN_LENGTH: Final = 120


class Invalid(Exception):
    """Raised by a check at the first fault that it finds."""

    def __init__(
        self, message: str, code: str = "invalid-op", token: str = "", notes: tuple[tuple[Place, str], ...] = ()
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.token = token
        self.notes = notes


class Unjudged(Exception):
    """Raised by a check that meets something it does not understand. The op then passes."""


def show(term: Term) -> str:
    return f"`{short_text(term, _SHOWN_LENGTH)}`"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {inflected(noun, number, plural)}"


class Context:
    """Collects one item's findings, and remembers who asked for which symbol."""

    def __init__(self) -> None:
        self.found: list[Finding] = []
        self.symbols = SymbolTables()
        self.referrers: dict[str, set[Op]] = {}
        self.referred: dict[Op, list[str]] = {}
        # The ops with a reference that did not resolve with certainty.
        self.unresolved: set[Op] = set()

    def report(self, op: Op, code: str, message: str, severity: Severity, token: str = "") -> None:
        """Add a finding that does not end the check."""
        self.found.append(Finding(code, Place(op, token), message, severity))

    def symbol(self, op: Op, reference: SymbolRefAttr) -> Op:
        names = [reference.root, *reference.nested]
        self.referred.setdefault(op, []).extend(names)
        for name in names:
            self.referrers.setdefault(name, set()).add(op)
        resolution = self.symbols.lookup(op, reference)
        if resolution.target is not None and resolution.certain:
            return resolution.target
        self.unresolved.add(op)
        if not resolution.certain:
            raise Unjudged
        missing = symbol_text(names[len(resolution.path)])
        raise Invalid(f"{show(reference)} is not defined", "undefined-symbol", missing)

    def forget(self, op: Op) -> None:
        self.unresolved.discard(op)
        for name in self.referred.pop(op, []):
            ops = self.referrers.get(name)
            if ops is not None:
                ops.discard(op)
                if not ops:
                    del self.referrers[name]


FormCheck: TypeAlias = Callable[[OpForm], None]
OpCheck: TypeAlias = Callable[[Op, Context], None]


class Checks:
    """The checks of one module under `checks/`, by op name."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.form_checks: dict[str, list[FormCheck]] = {}
        self.op_checks: dict[str, list[OpCheck]] = {}
        # Ops whose checks read further back than their operands' definitions.
        self.looks_through: set[str] = set()
        # Ops whose form is read by the checks of any op directly inside them.
        self.shows_form: set[str] = set()
        # Ops for which these checks do all that MLIR's C++ verifier does.
        self.complete: set[str] = set()

    def names(self, mnemonics: str) -> list[str]:
        return [f"{self.dialect}.{mnemonic}" for mnemonic in mnemonics.split()]

    def form(self, mnemonics: str) -> Callable[[FormCheck], FormCheck]:
        def register(check: FormCheck) -> FormCheck:
            for name in self.names(mnemonics):
                self.form_checks.setdefault(name, []).append(check)
            return check

        return register

    def op(self, mnemonics: str) -> Callable[[OpCheck], OpCheck]:
        def register(check: OpCheck) -> OpCheck:
            for name in self.names(mnemonics):
                self.op_checks.setdefault(name, []).append(check)
            return check

        return register
