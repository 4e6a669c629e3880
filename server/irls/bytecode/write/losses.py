"""Warnings for what a round trip through bytecode loses, and MLIR drops without a word."""

from collections.abc import Container

from irls.base.limits import DIAGNOSTICS_PER_FILE
from irls.bytecode.refusal import Refusal
from irls.ir.findings import Finding, Place
from irls.ir.terms.attributes import DistinctAttr


class Losses:
    def __init__(self) -> None:
        self._findings: list[Finding] = []
        self._distincts: dict[DistinctAttr, int] = {}
        self._numbered: dict[int, DistinctAttr] = {}
        self._skipped: dict[str, Place] = {}
        # The imported dialects of which some part is written as if there were no pack.
        self.inexact_dialects: list[str] = []

    def add(self, code: str, place: Place, message: str) -> None:
        if len(self._findings) < DIAGNOSTICS_PER_FILE:
            self._findings.append(Finding(code, place, message, "warning"))

    def note_distinct(self, distinct: DistinctAttr, place: Place) -> None:
        """Call it for each text entry that holds `distinct`, and for its own entry if it has one."""
        if self._numbered.setdefault(distinct.number, distinct) is not distinct:
            raise Refusal(f"`distinct[{distinct.number}]` is given two different attributes", place)
        holders = self._distincts[distinct] = self._distincts.get(distinct, 0) + 1
        if holders == 2:
            message = (
                f"`distinct[{distinct.number}]` is shared with an attribute that is stored as text, "
                "so it will be read back as several different attributes"
            )
            self.add("split-distinct", place, message)

    def note_inexact(self, dialect: str, place: Place, what: str) -> None:
        if dialect not in self.inexact_dialects:
            self.inexact_dialects.append(dialect)
            self.add("inexact-encoding", place, f"{what}; the `{dialect}` dialect's own tool may write other bytes")

    def note_skipped_resource(self, key: str, place: Place) -> None:
        self._skipped.setdefault(key, place)

    def findings(self, written_resources: Container[str]) -> list[Finding]:
        for key, place in self._skipped.items():
            if key not in written_resources:
                message = f"resource `{key}` is named only inside an attribute stored as text, and is left out"
                self.add("lost-resource", place, message)
        return self._findings
