"""The syntax of the `acc` dialect.

Most clauses list values per device type: `%value : type [#acc.device_type<nvidia>]`.
"""

from collections.abc import Callable, Sequence
from typing import Final

from irls.base.diagnostic import UNKNOWN_SYNTAX
from irls.dialects.shared.clauses import (
    attribute_of_kind,
    colon_types,
    entry_arguments,
    keyword_among,
    parse_typed_operand,
    required,
    split,
    write_arguments,
    write_list,
    write_typed_operands,
)
from irls.dialects.shared.enum_keywords import case_keyword, enum_case
from irls.ir.core import Op, Value
from irls.ir.terms.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    array_attr,
    dense_array_attr,
    type_attr,
)
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import I32, DialectType, MemRefType, OpaqueType
from irls.specs.extension import Extension
from irls.specs.op_parser import OpParser, OpState, Steps
from irls.specs.syntax_hooks import DIRECTIVE, DIRECTIVE_PRINTER, NotPrintable, OpPrinter, Shown, Slot

EXTENSION: Final = Extension()

_GANG_ARGUMENTS: Final = {"num": "Num", "dim": "Dim", "static": "Static"}
_LOOP_BOUNDS: Final = (" = (", " to (", " step (")


def _any_device(p: OpParser) -> Attribute:
    return enum_case(p, "acc.device_type", "none")


def _device(p: OpParser) -> Attribute:
    if not p.accept("["):
        return _any_device(p)
    device = p.attribute()
    p.expect("]")
    return device


def _per_device(p: OpParser, read_entry: Callable[[], None]) -> ArrayAttr:
    """One or more entries, and the device type of each."""
    devices: list[Attribute] = []
    while not devices or p.accept(","):
        read_entry()
        devices.append(_device(p))
    return array_attr(tuple(devices))


def _opens(p: OpParser, bare: Slot) -> bool:
    """Take a clause's `(`. Without one, the bare keyword holds for any device."""
    if p.accept("("):
        return True
    bare.attribute = array_attr((_any_device(p),))
    return False


def _bare_devices(p: OpParser, then_entries: bool = True) -> ArrayAttr:
    """An optional `[device, ...]` for which the clause has no values, and the comma after it."""
    if not p.at("["):
        return array_attr(())
    devices = attribute_of_kind(p, ArrayAttr, "device types")
    if then_entries or not p.at(")"):
        p.expect(",")
    return devices


def _groups(
    p: OpParser, values: Slot, devices: Slot, sizes: Slot, before: Callable[[bool], None] | None = None
) -> None:
    """`{%a : type, %b : type} [device], ...`. `before` reads what precedes a value, and is told of a group's first."""
    counts: list[int] = []

    def group() -> None:
        p.expect("{")
        first = len(values.uses)
        while len(values.uses) == first or p.accept(","):
            if before is not None:
                before(len(values.uses) == first)
            parse_typed_operand(p, values)
        p.expect("}")
        counts.append(len(values.uses) - first)

    devices.attribute = _per_device(p, group)
    sizes.attribute = dense_array_attr(I32, tuple(counts))


def _elements(shown: Shown) -> tuple[Attribute, ...]:
    return () if shown.attribute is None else required(shown.attribute, ArrayAttr).elements


def _write_per_device(
    out: OpPrinter, entries: Sequence[Sequence[str | Type | Attribute | Value]], devices: Sequence[Attribute]
) -> None:
    for index, (entry, device) in enumerate(zip(entries, devices, strict=False)):
        out.write(", " if index else "", *entry)
        if case_keyword(device) != "none":
            out.write(" [", device, "]")


def _write_values(out: OpPrinter, values: Shown, devices: Shown) -> None:
    _write_per_device(out, [(value, " : ", value.type) for value in values.values], _elements(devices))


def _write_groups(out: OpPrinter, values: Shown, devices: Shown, sizes: Shown, labels: Sequence[str] = ()) -> None:
    """`labels` has what goes before each value."""
    entries: list[list[str | Type | Value]] = []
    labelled = list(zip(labels or [""] * len(values.values), values.values, strict=False))
    for group in split(labelled, required(sizes.attribute, DenseArrayAttr).values):
        pieces: list[str | Type | Value] = []
        for label, value in group:
            pieces += (", ", label, value, " : ", value.type)
        entries.append(["{", *pieces[1:], "}"])
    _write_per_device(out, entries, _elements(devices))


def _write_opening(out: OpPrinter, bare: Shown, has_entries: bool) -> bool:
    """What `_opens` and `_bare_devices` read. Returns whether it opened a parenthesis."""
    devices = _elements(bare)
    if not has_entries and [case_keyword(device) for device in devices] in ([], ["none"]):
        return False
    out.write("(")
    if devices:
        write_list(out, "[", devices, "], " if has_entries else "]")
    return True


# Data operations


def _is_pointer(type_: Type) -> bool:
    """A guess by name, in any dialect: only C++ knows which types are pointers."""
    return isinstance(type_, MemRefType) or (isinstance(type_, DialectType) and type_.mnemonic == "ptr")


@EXTENSION.add(DIRECTIVE, "acc.Var")
def parse_variable(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    keyword_among(p, ("varPtr", "var"))
    p.expect("(")
    slots[0].uses = [p.operand()]


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.Var")
def print_variable(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    value = shown[0].values[0]
    out.write("varPtr(" if _is_pointer(value.type) else "var(", value)


@EXTENSION.add(DIRECTIVE, "acc.VarPtrType")
def parse_variable_type(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    start = p.pos
    type_ = p.type()
    slots[0].types = [type_]
    p.expect(")")
    if p.accept_keyword("varType"):
        p.expect("(")
        type_ = p.type()
        p.expect(")")
    elif isinstance(type_, MemRefType):
        type_ = type_.element
    elif isinstance(type_, OpaqueType | DialectType) and type_.dialect != "llvm":
        raise p.error("only C++ knows what this type points to; state it with `varType(...)`", start, UNKNOWN_SYNTAX)
    slots[1].attribute = type_attr(type_)


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.VarPtrType")
def print_variable_type(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    type_, held = shown[0].types[0], required(shown[1].attribute, TypeAttr).value
    out.write(type_, ")")
    if isinstance(type_, OpaqueType | DialectType) or held is not (
        type_.element if isinstance(type_, MemRefType) else type_
    ):
        out.write(" varType(", held, ")")


@EXTENSION.add(DIRECTIVE, "acc.AccVar")
def parse_device_variable(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    keyword_among(p, ("accPtr", "accVar"))
    p.expect("(")
    parse_typed_operand(p, slots[0])
    p.expect(")")


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.AccVar")
def print_device_variable(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    values = shown[0].values
    write_typed_operands(out, "accPtr(" if _is_pointer(values[0].type) else "accVar(", values, ")")


@EXTENSION.add(DIRECTIVE, "acc.RecipeSym")
def parse_recipe(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[0].attribute = attribute_of_kind(p, SymbolRefAttr, "a symbol such as `@name`")


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.RecipeSym")
def print_recipe(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(required(shown[0].attribute, SymbolRefAttr))


# Clauses


@EXTENSION.add(DIRECTIVE, "acc.DeviceTypeOperands")
def parse_values(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    slots[2].attribute = _per_device(p, lambda: parse_typed_operand(p, slots[0]))


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.DeviceTypeOperands")
def print_values(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _write_values(out, shown[0], shown[2])


@EXTENSION.add(DIRECTIVE, "acc.DeviceTypeOperandsWithKeywordOnly")
def parse_values_or_keyword(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if _opens(p, slots[3]):
        # MLIR reads these, and then forgets them.
        _bare_devices(p)
        parse_values(p, op, slots)
        p.expect(")")


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.DeviceTypeOperandsWithKeywordOnly")
def print_values_or_keyword(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if _write_opening(out, shown[3], bool(shown[0].values)):
        _write_values(out, shown[0], shown[2])
        out.write(")")


@EXTENSION.add(DIRECTIVE, "acc.NumGangs", "acc.DeviceTypeOperandsWithSegment")
def parse_groups(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    _groups(p, slots[0], slots[2], slots[3])


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.NumGangs", "acc.DeviceTypeOperandsWithSegment")
def print_groups(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    _write_groups(out, shown[0], shown[2], shown[3])


@EXTENSION.add(DIRECTIVE, "acc.WaitClause")
def parse_wait(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    values, _, devices, sizes, numbered, bare = slots
    flags: list[Attribute] = []

    def device_number(first: bool) -> None:
        if first:
            flags.append(TRUE if p.accept_keyword("devnum") else FALSE)
            if flags[-1] is TRUE:
                p.expect(":")

    if _opens(p, bare):
        bare.attribute = _bare_devices(p)
        _groups(p, values, devices, sizes, device_number)
        p.expect(")")
        numbered.attribute = array_attr(tuple(flags))


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.WaitClause")
def print_wait(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    values, _, devices, sizes, numbered, bare = shown
    if _write_opening(out, bare, bool(values.values)):
        labels: list[str] = []
        for flag, size in zip(_elements(numbered), required(sizes.attribute, DenseArrayAttr).values, strict=False):
            labels += ["devnum: " if flag is TRUE else "", *[""] * min(size - 1, len(values.values))]
        _write_groups(out, values, devices, sizes, labels)
        out.write(")")


@EXTENSION.add(DIRECTIVE, "acc.GangClause")
def parse_gang(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    values, _, kinds, devices, sizes, bare = slots
    named: list[Attribute] = []

    def kind(first: bool) -> None:
        named.append(enum_case(p, "acc.gang_arg_type", _GANG_ARGUMENTS[keyword_among(p, list(_GANG_ARGUMENTS))]))
        p.expect("=")

    if _opens(p, bare):
        bare.attribute = _bare_devices(p, then_entries=False)
        devices.attribute, sizes.attribute = array_attr(()), dense_array_attr(I32, ())
        if not p.at(")") or not bare.attribute.elements:
            _groups(p, values, devices, sizes, kind)
        p.expect(")")
        kinds.attribute = array_attr(tuple(named))


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.GangClause")
def print_gang(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    values, _, kinds, devices, sizes, bare = shown
    if _write_opening(out, bare, bool(values.values)):
        _write_groups(out, values, devices, sizes, [f"{case_keyword(kind).lower()}=" for kind in _elements(kinds)])
        out.write(")")


@EXTENSION.add(DIRECTIVE, "acc.OperandWithKeywordOnly", "acc.OperandsWithKeywordOnly")
def parse_operands_or_keyword(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if not p.accept("("):
        slots[2].attribute = UNIT
        return
    slots[0].uses = p.operands()
    slots[0].types = colon_types(p, len(slots[0].uses))
    p.expect(")")


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.OperandWithKeywordOnly", "acc.OperandsWithKeywordOnly")
def print_operands_or_keyword(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    write_typed_operands(out, "(", shown[0].values, ")")


# Loops


@EXTENSION.add(DIRECTIVE, "acc.CombinedConstructsLoop")
def parse_combined(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    construct = keyword_among(p, ("kernels", "parallel", "serial"))
    slots[0].attribute = enum_case(p, "acc.combined_constructs", f"{construct}_loop")


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.CombinedConstructsLoop")
def print_combined(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    out.write(case_keyword(shown[0].attribute).removesuffix("_loop"))


@EXTENSION.add(DIRECTIVE, "acc.LoopControl")
def parse_loop_control(p: OpParser, op: OpState, slots: list[Slot]) -> Steps:
    variables = []
    if p.accept_keyword("control"):
        variables = p.arguments_in_parentheses(typed=True)
        for keyword, bounds in zip(("=", "to", "step"), slots[1::2], strict=True):
            if keyword == "=":
                p.expect(keyword)
            else:
                p.expect_keyword(keyword)
            p.expect("(")
            start = p.pos
            bounds.uses = p.operands()
            if len(bounds.uses) != len(variables):
                raise p.error(f"expected {len(variables)} values, one for each loop variable", start)
            bounds.types = colon_types(p, len(variables))
            p.expect(")")
    slots[0].regions.append(op.add_region(variables))
    yield slots[0].regions[0]


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.LoopControl")
def print_loop_control(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    region = shown[0].regions[0]
    if entry_arguments(region):
        out.write("control")
        write_arguments(out, entry_arguments(region))
        for opener, bounds in zip(_LOOP_BOUNDS, shown[1::2], strict=True):
            write_typed_operands(out, opener, bounds.values, ")")
        out.write(" ")
    out.region(region, arguments=False)


# Routines


@EXTENSION.add(DIRECTIVE, "acc.BindName")
def parse_bind(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    names: list[Attribute] = []
    devices = _per_device(p, lambda: names.append(p.attribute())).elements
    pairs = list(zip(names, devices, strict=True))
    # A name of any other kind is dropped, and its device type counted among those of the strings.
    slots[0].attribute = array_attr(tuple([name for name in names if isinstance(name, SymbolRefAttr)]))
    slots[1].attribute = array_attr(tuple([name for name in names if isinstance(name, StringAttr)]))
    slots[2].attribute = array_attr(tuple([device for name, device in pairs if isinstance(name, SymbolRefAttr)]))
    slots[3].attribute = array_attr(tuple([device for name, device in pairs if not isinstance(name, SymbolRefAttr)]))


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.BindName")
def print_bind(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    names = _elements(shown[0]) + _elements(shown[1])
    if not names:
        raise NotPrintable
    _write_per_device(out, [(name,) for name in names], _elements(shown[2]) + _elements(shown[3]))


@EXTENSION.add(DIRECTIVE, "acc.RoutineGangClause")
def parse_routine_gang(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    bare, dimensions, devices = slots
    numbers: list[Attribute] = []

    def dimension() -> None:
        p.expect_keyword("dim")
        p.expect(":")
        numbers.append(p.attribute())

    if _opens(p, bare):
        bare.attribute = _bare_devices(p)
        devices.attribute = _per_device(p, dimension)
        dimensions.attribute = array_attr(tuple(numbers))
        p.expect(")")


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.RoutineGangClause")
def print_routine_gang(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    bare, dimensions, devices = shown
    if _write_opening(out, bare, bool(_elements(dimensions))):
        _write_per_device(out, [("dim: ", number) for number in _elements(dimensions)], _elements(devices))
        out.write(")")


@EXTENSION.add(DIRECTIVE, "acc.DeviceTypeArrayAttr")
def parse_devices(p: OpParser, op: OpState, slots: list[Slot]) -> None:
    if _opens(p, slots[0]):
        slots[0].attribute = attribute_of_kind(p, ArrayAttr, "device types in `[...]`")
        p.expect(")")


@EXTENSION.add(DIRECTIVE_PRINTER, "acc.DeviceTypeArrayAttr")
def print_devices(out: OpPrinter, op: Op, shown: list[Shown]) -> None:
    if _write_opening(out, shown[0], False):
        out.write(")")
