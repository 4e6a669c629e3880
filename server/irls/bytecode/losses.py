"""Warnings for what a round trip through bytecode loses, and MLIR drops without a word."""

from collections.abc import Container

from irls.base.limits import DIAGNOSTICS_PER_FILE
from irls.ir.attributes import DistinctAttr
from irls.ir.findings import Finding, Place


class Losses:
    def __init__(self) -> None:
        self._findings: list[Finding] = []
        # For each `distinct` attribute, whether some text entry holds it.
        self._distincts: dict[DistinctAttr, bool] = {}
        self._split: set[DistinctAttr] = set()
        self._skipped: dict[str, Place] = {}

    def add(self, code: str, place: Place, message: str) -> None:
        if len(self._findings) < DIAGNOSTICS_PER_FILE:
            self._findings.append(Finding(code, place, message, "warning"))

    def note_distinct(self, distinct: DistinctAttr, in_text: bool, place: Place) -> None:
        """Call it once for each entry that holds `distinct`."""
        if distinct in self._distincts and distinct not in self._split:
            self._split.add(distinct)
            where = "two entries that are" if in_text and self._distincts[distinct] else "an entry that is"
            self.add(
                "split-distinct",
                place,
                f"`distinct[{distinct.number}]` is shared with {where} stored as text, "
                "so it will be read back as several different attributes",
            )
        self._distincts[distinct] = in_text

    def note_skipped_resource(self, key: str, place: Place) -> None:
        self._skipped.setdefault(key, place)

    def findings(self, written_resources: Container[str]) -> list[Finding]:
        for key, place in self._skipped.items():
            if key not in written_resources:
                message = f"resource `{key}` is named only inside an attribute stored as text, and is left out"
                self.add("lost-resource", place, message)
        return self._findings
