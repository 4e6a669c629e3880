"""`irls dialect`: what irls knows of each dialect, and how to teach it yours."""

import argparse
import difflib
import json
from collections.abc import Sequence

from irls.base.diagnostic import InputError
from irls.cli import dialect_import
from irls.cli.dialect_tables import COLUMNS, counts, print_table, say, status_of
from irls.cli.project import CommandProject, add_dialects_argument
from irls.cli.report import error_line
from irls.ir.type_id import NamedID
from irls.printer.terms import term_text
from irls.specs import constraints
from irls.specs.coverage import Coverage, coverage_of, gaps_of_op, gaps_of_term
from irls.specs.registry import Registry
from irls.specs.spec import AttributeSpec, OpSpec, TermSpec, ValueSpec


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="count the exact definitions of each dialect, or list those of some")
    listing.add_argument("names", nargs="*", metavar="DIALECT")
    listing.add_argument("--format", choices=("text", "markdown", "json"), default="text")
    add_dialects_argument(listing)
    show = actions.add_parser("show", help="show the definition of an op, a type or an attribute")
    show.add_argument("name", metavar="NAME", help="such as arith.addi, '!llvm.ptr' or '#arith.fastmath'")
    add_dialects_argument(show)
    dialect_import.add_arguments(actions.add_parser("import", help="make packs from a project's TableGen definitions"))


def run(args: argparse.Namespace) -> int:
    if args.action == "import":
        return dialect_import.run(args)
    project = CommandProject("irls.toml", args)
    try:
        if args.action == "list":
            _list(project.registry, args.names, args.format)
        else:
            _show(project.registry, args.name)
    finally:
        for problem in project.problems():
            error_line(problem)
    return 1 if project.problems() else 0


def _unknown(what: str, name: str, known: Sequence[str]) -> InputError:
    close = difflib.get_close_matches(name, known, n=1, cutoff=0.75)
    advice = f"did you mean `{close[0]}`?" if close else "`irls dialect import` makes packs from .td files"
    return InputError(f"no pack has the {what} `{name}`; {advice}")


def _coverage(registry: Registry, dialect: str) -> Coverage:
    if not registry.knows_dialect(dialect):
        raise _unknown("dialect", dialect, registry.dialect_names())
    return coverage_of(registry, dialect)


def _list(registry: Registry, names: list[str], style: str) -> None:
    coverages = [_coverage(registry, dialect) for dialect in names or registry.dialect_names()]
    if style == "json":
        print(json.dumps({x.dialect: {**x.ops, **x.terms} for x in coverages}, indent=1))
    elif names:
        rows = [(name, status_of(gaps)) for x in coverages for name, gaps in (x.ops | x.terms).items()]
        print_table(("Name", "Status"), rows, style)
    else:
        print_table(COLUMNS, counts(coverages), style)


def _show(registry: Registry, name: str) -> None:
    dialect, dot, mnemonic = name.lstrip("!#").partition(".")
    if not dot:
        _list(registry, [dialect], "text")
        return
    spec: object = registry.op(name)
    if not isinstance(spec, OpSpec):
        spec = None if name.startswith("#") else registry.type_spec(dialect, mnemonic)
        spec = spec or (None if name.startswith("!") else registry.attribute_spec(dialect, mnemonic))
    if not isinstance(spec, OpSpec | TermSpec):
        coverage = _coverage(registry, dialect)
        raise _unknown("definition", name, [*coverage.ops, *coverage.terms])
    say(f"{name} ({spec.class_name})" + (f": {spec.summary}" if spec.summary else ""))
    facts = _op_facts(registry, spec) if isinstance(spec, OpSpec) else _term_facts(registry, spec)
    if spec.source is not None:
        facts.append(("source", f"{spec.source[0]}:{spec.source[1]}"))
    say(*[f"  {label:<10} {text}" for label, text in facts if text])
    if spec.description:
        say("", *spec.description.expandtabs(4).splitlines())


def _syntax(spec: OpSpec | TermSpec, otherwise: str) -> str:
    return spec.format if spec.format is not None else "written in C++" if spec.custom_syntax else otherwise


def _value_text(value: ValueSpec) -> str:
    arity = {"one": "", "nested": "variadic of variadic "}.get(value.arity, f"{value.arity} ")
    return f"{value.name or '(unnamed)'}: {arity}{constraints.describe(value.constraint)}"


def _attribute_text(attribute: AttributeSpec) -> str:
    enum = attribute.enum
    kind = constraints.describe(attribute.constraint) if enum is None else " | ".join(enum.cases)
    default = "" if attribute.default is None else f" = {term_text(attribute.default)}"
    return f"{attribute.name}: {'optional ' if attribute.optional else ''}{kind}{default}"


def _op_facts(registry: Registry, spec: OpSpec) -> list[tuple[str, str]]:
    return [
        ("status", status_of(gaps_of_op(registry, spec))),
        ("syntax", _syntax(spec, "only the generic form")),
        *[("operand", _value_text(value)) for value in spec.operands],
        *[("result", _value_text(value)) for value in spec.results],
        *[("attribute", _attribute_text(attribute)) for attribute in spec.attributes],
        *[("property", f"{native.name}: {native.descriptor.name}") for native in spec.natives],
        *[("region", region.name + (" (variadic)" if region.variadic else "")) for region in spec.regions],
        *[("successor", block.name + (" (variadic)" if block.variadic else "")) for block in spec.successors],
        ("record", ", ".join([field.name for field in registry.descriptor(spec).fields])),
        ("traits", ", ".join(sorted([trait.name for trait in spec.traits if isinstance(trait, NamedID)]))),
        ("checks", "MLIR checks more than this, in C++" if spec.custom_verifier else ""),
        ("manual", spec.url),
    ]


def _term_facts(registry: Registry, spec: TermSpec) -> list[tuple[str, str]]:
    facts = [("status", status_of(gaps_of_term(registry, spec))), ("syntax", _syntax(spec, "only its name"))]
    for parameter in spec.parameters:
        kind = " | ".join(parameter.enum.cases) if parameter.enum else parameter.term or parameter.storage
        facts.append(
            ("parameter", f"{parameter.name}: {'optional ' if parameter.optional else ''}{kind or parameter.kind}")
        )
    return [*facts, ("traits", ", ".join(sorted(spec.traits)))]
