"""What checks are written against: how they are declared, how they fail, and what they may ask.

A *form check* sees only an op's `OpForm`, which is its name, types and attributes, and runs once for all ops that
share it. An *op check* runs for each op. The verifier must know which edits can change its verdict,
so it may read only:
- the op, and the types of its successors' arguments;
- of its regions, the block counts, the entry blocks' arguments and the forms of the ops directly inside;
- what defines its operands, and with `LOOKS_THROUGH` what defines theirs, up to `LOOK_THROUGH` ops back;
- the names of the ops around it, and which region of its parent it is in;
- its parent's form, if it is a terminator without successors or the parent has the mark `SHOWS_FORM`;
- the forms of symbols and whether they have a body, through `Context.symbol`;
- the form of any op whose name it gives to `Context.watch`.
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
from irls.specs.extension import Hook

LOOK_THROUGH: Final = 4
# For `Context.watch`: any text that could not be read.
UNREAD: Final = "?"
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

    def watch(self, op: Op, name: str) -> None:
        """Have `op` checked again whenever a symbol or an op of this name comes, goes or changes."""
        self.referred.setdefault(op, []).append(name)
        self.referrers.setdefault(name, set()).add(op)

    def symbol(self, op: Op, reference: SymbolRefAttr, origin: Op | None = None) -> Op:
        """With `origin`, an op around `op`, the lookup starts from there."""
        names = [reference.root, *reference.nested]
        for name in names:
            self.watch(op, name)
        resolution = self.symbols.lookup(origin or op, reference)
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


# By op name. An op may have several of each, and the first that fails is reported.
FORM_CHECK: Final[Hook[FormCheck]] = Hook("checks", assumes="verifier")
OP_CHECK: Final[Hook[OpCheck]] = Hook("checks", assumes="verifier")

# The rest mark an op, or all ops of a dialect.

# Its checks read further back than its operands' definitions.
LOOKS_THROUGH: Final[Hook[bool]] = Hook("checks")
# The checks of any op directly inside it read its form.
SHOWS_FORM: Final[Hook[bool]] = Hook("checks")
# Its checks do all that MLIR's C++ verifier does.
FULLY_CHECKED: Final[Hook[bool]] = Hook("checks", assumes="verifier")
# Unless it has a C++ verifier or is a cast, C++ checks nothing that TableGen does not say.
DECLARATIVE: Final[Hook[bool]] = Hook("checks", assumes="verifier")
# It infers its result types and accepts no others, so `SameOperandsAndResultType` means equal, not just compatible.
INFERS_EXACT_TYPES: Final[Hook[bool]] = Hook("checks", assumes="verifier")
# It is a function whose body takes the arguments in its signature and no more.
HAS_ONLY_DECLARED_ARGUMENTS: Final[Hook[bool]] = Hook("checks", assumes="verifier")
# It is a call whose own checks look up the callee.
CHECKS_ITS_CALLEE: Final[Hook[bool]] = Hook("checks", assumes="verifier")
