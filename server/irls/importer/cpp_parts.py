"""Marks where a dialect's C++ may read other text than its definitions suggest, so that no error is raised there."""

import re
from typing import Final

from irls.importer.classes import ClassIndex, bare, class_of_term, qualified
from irls.importer.entries import Entry
from irls.importer.records import Record

_DECLARES_DEFAULT: Final = re.compile(r"\bgetDefaultDialect\b")


def mark_cpp_parts(entry: Entry, record: Record, classes: ClassIndex) -> None:
    if record.isa("Op"):
        _mark_op(entry, record, classes)
    elif not _has_generated_parser(record.record("dialect"), record.isa("TypeDef")):
        entry["own_dispatch"] = True


def _has_generated_parser(dialect: Record, of_types: bool) -> bool:
    return dialect.flag("useDefaultTypePrinterParser" if of_types else "useDefaultAttributePrinterParser")


def _mark_op(entry: Entry, op: Record, classes: ClassIndex) -> None:
    arguments = [x for _, x in op.record_arguments("arguments")]
    sides = {
        "operands": [x for x in arguments if x.isa("TypeConstraint")],
        "results": [x for _, x in op.record_arguments("results")],
        "attributes": [x for x in arguments if x.isa("Attr") and not x.isa("DerivedAttr")],
    }
    for side, records in sides.items():
        for (_, part), record in zip(entry.get(side, ()), records, strict=True):
            if spelling := _short_spelling(record, op, classes):
                part["short"] = spelling
    traits = op.traits()
    overridden = " ".join([name for trait in traits for name in trait.strings("alwaysOverriddenMethods")])
    if "default_dialect" not in entry and _DECLARES_DEFAULT.search(overridden + " " + op.text("extraClassDeclaration")):
        entry["own_default_dialect"] = True
    if "terminator" not in entry and any(["ImplicitTerminator" in trait.text("trait") for trait in traits]):
        entry["own_terminator"] = True


def _short_spelling(record: Record, op: Record, classes: ClassIndex) -> str:
    """A format lets a class with a `parse` method read its own text, without the dialect's prefix.

    That is `sure` where the class is the dialect's own, as Moore's `i32` is not the builtin one, and `maybe` where
    nothing is known of it, as it may only be a view of builtin terms.
    """
    is_type = not record.isa("Attr")
    base = record.innermost("baseType" if is_type else "baseAttr")
    if base.isa("AttrOrTypeDef"):
        name = class_of_term(base)
    else:
        name = (base.text("cppType") or base.text("cppClassName")) if is_type else base.text("storageType")
    if not name or classes.find(name, op.text("cppNamespace")) is not None:
        return ""
    if "<" in name:
        return "maybe"
    dialect = op.record("opDialect")
    namespace = qualified(name).rpartition("::")[0]
    is_own = bool(namespace) and bare(namespace) == bare(dialect.text("cppNamespace")) != "mlir"
    return "sure" if classes.is_nameless(name) or (is_own and not _has_generated_parser(dialect, is_type)) else "maybe"
