"""The attributes of the `sdy` dialect. Most are parts of others, and are spelled there without their names."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any, Final

from irls.base.patterns import regex
from irls.dialects.shared import hlo_records as r
from irls.dialects.shared.clauses import keyword_among, sized_integer
from irls.ir.terms.attributes import DialectAttr, StringAttr, SymbolRefAttr, string_attr, symbol_ref_attr
from irls.ir.terms.term import Attribute, Pieces, stripped
from irls.specs.extension import Extension
from irls.specs.formats.parameters import joined
from irls.syntax.terms import TermParser

EXTENSION: Final = Extension()

Values = dict[str, Any]

_PRIORITY: Final = regex(r"p(0|[1-9][0-9]{0,17})")
# Factors are called `i` to `z`, and then `z_1`, `z_2` and so on.
_FACTOR: Final = regex(r"z_([1-9][0-9]{0,17})|([i-z])")
_LAST_LETTER: Final = ord("z") - ord("i")
_FACTOR_GROUPS: Final = ("reduction", "need_replication", "permutation", "blocked_propagation")


class _Written(r.TermRecord):
    """A record whose text no template describes. `show` raises `ValueError` for values that Shardy refuses."""

    def __init__(
        self,
        name: str,
        fields: dict[str, r.Kind],
        read: Callable[[TermParser], Values],
        show: Callable[[Values], Pieces],
    ) -> None:
        super().__init__(f"#sdy.{name}", fields)
        self._read = read
        self._show = show
        r.register(EXTENSION, self)

    def parse(self, p: TermParser) -> Values:
        start = p.pos
        values = self._read(p)
        try:
            self._show(values)
        except ValueError as expected:
            raise p.error(f"expected {expected}", start) from None
        return values

    def pieces(self, values: Values) -> Pieces:
        return self._show(values)


def _part(record: r.TermRecord) -> r.Kind:
    """Bytecode can put any attribute where only one of `record` belongs."""

    def pieces(value: Attribute) -> Pieces:
        if not record.made(value):
            raise ValueError(f"a `#sdy.{record.mnemonic}`")
        return (stripped(value),)

    return r.Kind("attribute", r.bare(record).parse, pieces)


def _list_attribute(name: str, item: r.Kind, opener: str = "[", closer: str = "]", key: str = "value") -> r.TermRecord:
    return r.define(EXTENSION, f"#sdy.{name}", {key: r.list_of(item, opener, closer)}, f"${key}")


# Meshes


def _read_mesh_axis(p: TermParser) -> Values:
    name = p.string()
    p.expect("=")
    return {"name": name, "size": sized_integer(p)}


def _show_mesh_axis(values: Values) -> Pieces:
    if values["size"] < 1:
        raise ValueError("an axis with a size of 1 or more")
    return (string_attr(values["name"]), f"={values['size']}")


_MESH_AXES: Final = r.list_of(
    _part(_Written("mesh_axis", {"name": r.STRING, "size": r.INTEGER}, _read_mesh_axis, _show_mesh_axis))
)
_INTEGERS: Final = r.list_of(r.INTEGER)


def _read_mesh(p: TermParser) -> Values:
    p.expect("<")
    values = {"axes": _MESH_AXES.parse(p), "device_ids": ()}
    if p.accept(","):
        r.expect_text(p, "device_ids =")
        values["device_ids"] = _INTEGERS.parse(p)
    p.expect(">")
    # Shardy drops the usual order.
    count = prod([axis.parameters["size"] for axis in values["axes"]])
    if values["axes"] and len(values["device_ids"]) == count and values["device_ids"] == tuple(range(count)):
        values["device_ids"] = ()
    return values


def _show_mesh(values: Values) -> Pieces:
    axes, devices = _MESH_AXES.pieces(values["axes"]), values["device_ids"]
    sizes = {axis.parameters["name"]: axis.parameters["size"] for axis in values["axes"]}
    if len(sizes) < len(values["axes"]):
        raise ValueError("a mesh whose axes have different names")
    if not devices:
        return ("<", *axes, ">")
    if not sizes and (len(devices) > 1 or devices[0] < 0):
        raise ValueError("one device, numbered from 0, for a mesh without axes")
    if sizes and (len(devices) != prod(sizes.values()) or sorted(devices) != list(range(len(devices)))):
        raise ValueError("`device_ids` to have each device of the mesh once, numbered from 0")
    return ("<", *axes, ", device_ids=", *_INTEGERS.pieces(devices), ">")


MESH: Final = _Written("mesh", {"axes": _MESH_AXES, "device_ids": _INTEGERS}, _read_mesh, _show_mesh)

# Shardings

_SUB_AXIS: Final = _part(
    r.define(EXTENSION, "#sdy.sub_axis_info", r.fields_of("pre_size size", r.INTEGER), "($pre_size)$size")
)


def _read_axis(p: TermParser) -> Values:
    return {"name": p.string(), "sub_axis_info": _SUB_AXIS.parse(p) if p.accept(":") else None}


def _show_axis(values: Values) -> Pieces:
    part = values["sub_axis_info"]
    return (string_attr(values["name"]), *(() if part is None else (":", *_SUB_AXIS.pieces(part))))


_AXIS: Final = _part(_Written("axis_ref", {"name": r.STRING, "sub_axis_info": _SUB_AXIS}, _read_axis, _show_axis))
_AXES: Final = r.list_of(_AXIS, "{", "}")


def _read_dimension(p: TermParser) -> Values:
    p.expect("{")
    axes: list[Attribute] = []
    is_closed = True
    while is_closed and p.more("}", not axes):
        if p.accept("?"):
            p.expect("}")
            is_closed = False
        else:
            axes.append(_AXIS.parse(p))
    priority = None
    if word := p.peek_keyword():
        if not _PRIORITY.fullmatch(word):
            raise p.expected("a priority such as `p1`")
        priority = int(p.keyword()[1:])
    return {"axes": tuple(axes), "is_closed": int(is_closed), "priority": priority}


def _show_dimension(values: Values) -> Pieces:
    items = [_AXIS.pieces(axis) for axis in values["axes"]]
    closer = "}" if values["priority"] is None else f"}}p{values['priority']}"
    return ("{", *joined(items if values["is_closed"] else [*items, ("?",)]), closer)


_DIMENSION_FIELDS: Final = {"axes": _AXES, "is_closed": r.BOOLEAN, "priority": r.INTEGER}
_DIMENSIONS: Final = r.list_of(
    _part(_Written("dimension_sharding", _DIMENSION_FIELDS, _read_dimension, _show_dimension))
)


# Of later releases than jaxlib 0.10.2's. A sum is not stored.
_REDUCTION: Final = r.enum_kind("sum max min")


def _read_sharding(p: TermParser) -> Values:
    p.expect("<")
    mesh = _part(MESH).parse(p) if p.accept_keyword("mesh") else symbol_ref_attr(p.symbol_name())
    p.expect(",")
    values = {"mesh_or_ref": mesh, "dim_shardings": _DIMENSIONS.parse(p), "replicated_axes": ()}
    groups = ["replicated", "unreduced"]
    while groups and p.accept(","):
        group = keyword_among(p, groups)
        groups.remove(group)
        p.expect("=")
        if group == "unreduced" and not p.at("{"):
            values["reduction_op"] = _REDUCTION.parse(p) or None
        p.expect("{")
        values[f"{group}_axes"] = r.list_of(_AXIS, "", "").parse(p)
        p.expect("}")
    p.expect(">")
    return values


def _show_sharding(values: Values) -> Pieces:
    mesh, reduction = values["mesh_or_ref"], values.get("reduction_op")
    pieces: Pieces = ("<", *((mesh,) if isinstance(mesh, SymbolRefAttr) else ("mesh", *_part(MESH).pieces(mesh))))
    pieces += (", ", *_DIMENSIONS.pieces(values["dim_shardings"]))
    for group in ("replicated", "unreduced"):
        if axes := values.get(f"{group}_axes"):
            how = _REDUCTION.pieces(reduction) if group == "unreduced" and reduction else ()
            pieces += (f", {group}=", *how, *_AXES.pieces(axes))
    return (*pieces, ">")


SHARDING: Final = _Written(
    "sharding",
    {"mesh_or_ref": r.ATTRIBUTE, "dim_shardings": _DIMENSIONS}
    | {"replicated_axes": _AXES, "unreduced_axes": r.optional(_AXES), "reduction_op": r.optional(_REDUCTION)},
    _read_sharding,
    _show_sharding,
)
SHARDINGS: Final = r.list_of(_part(SHARDING))
PER_VALUE: Final = r.define(EXTENSION, "#sdy.sharding_per_value", {"shardings": SHARDINGS}, "<$shardings>")


def parts(holder: DialectAttr, key: str) -> tuple[DialectAttr, ...]:
    """The attributes in one of its lists."""
    listed = holder.parameters.get(key)
    return tuple([item for item in listed if isinstance(item, DialectAttr)]) if isinstance(listed, tuple) else ()


# The parameters of collectives


def _show_axis_name(name: Attribute) -> Pieces:
    if not isinstance(name, StringAttr):
        raise ValueError("the name of an axis")
    return (name,)


_list_attribute("manual_axes", r.Kind("attribute", lambda p: string_attr(p.string()), _show_axis_name), "{", "}")
_list_attribute("list_of_axis_ref_lists", _part(_list_attribute("axis_ref_list", _AXIS, "{", "}")))
_MOVE: Final = {"axes": _AXES} | r.fields_of("src_dim tgt_dim", r.INTEGER)
_list_attribute(
    "all_to_all_param_list", _part(r.define(EXTENSION, "#sdy.all_to_all_param", _MOVE, "$axes: $src_dim->$tgt_dim"))
)

# Sharding rules


def _factor_name(index: int) -> str:
    if index < 0:
        raise ValueError("a factor that is not negative")
    return chr(ord("i") + index) if index <= _LAST_LETTER else f"z_{index - _LAST_LETTER}"


def _read_factors(p: TermParser) -> tuple[int, ...]:
    """Their names run together, as in `ij`."""
    start, word = p.pos, p.keyword()
    if _FACTOR.sub("", word):
        raise p.error("expected factors, which are called `i` to `z`, and then `z_1`, `z_2` and so on", start)
    found = _FACTOR.findall(word)
    return tuple([ord(letter) - ord("i") if letter else _LAST_LETTER + int(number) for number, letter in found])


def _read_factor(p: TermParser) -> int:
    start, factors = p.pos, _read_factors(p)
    if len(factors) > 1:
        raise p.error("expected one factor", start)
    return factors[0]


def _show_factors(factors: Sequence[int]) -> Pieces:
    if not factors:
        raise ValueError("a dimension with a factor")
    return ("".join(map(_factor_name, factors)),)


_DIMENSION_MAPPING: Final = r.define(
    EXTENSION,
    "#sdy.dim_mapping",
    {"factor_indices": r.Kind("signeds", _read_factors, _show_factors)},
    "$factor_indices",
)
_MAPPINGS: Final = r.list_of(
    _part(_list_attribute("tensor_mapping", _part(_DIMENSION_MAPPING), key="dim_mappings")), "(", ")"
)
_FACTORS: Final = r.list_of(r.Kind("signed", _read_factor, lambda index: (_factor_name(index),)), "{", "}")


def _read_rule(p: TermParser) -> Values:
    p.expect("<")
    values: Values = {"operand_mappings": _MAPPINGS.parse(p)}
    p.expect("->")
    values["result_mappings"] = _MAPPINGS.parse(p)
    sizes: list[int] = []
    if p.accept("{"):
        while p.more("}", not sizes):
            p.expect_keyword(_factor_name(len(sizes)))
            p.expect("=")
            sizes.append(sized_integer(p))
    for group in _FACTOR_GROUPS:
        values[f"{group}_factors"] = ()
        if p.accept_keyword(group):
            p.expect("=")
            values[f"{group}_factors"] = _FACTORS.parse(p)
    is_custom = p.accept(",")
    r.expect_text(p, "custom>" if is_custom else ">")
    return values | {"factor_sizes": tuple(sizes), "is_custom_rule": int(is_custom)}


def _show_rule(values: Values) -> Pieces:
    pieces = ("<", *_MAPPINGS.pieces(values["operand_mappings"]), "->", *_MAPPINGS.pieces(values["result_mappings"]))
    if sizes := [f"{_factor_name(index)}={size}" for index, size in enumerate(values["factor_sizes"])]:
        pieces += (f" {{{', '.join(sizes)}}}",)
    for group in _FACTOR_GROUPS:
        if values[f"{group}_factors"]:
            pieces += (f" {group}=", *_FACTORS.pieces(values[f"{group}_factors"]))
    return (*pieces, ", custom>" if values["is_custom_rule"] else ">")


_Written(
    "op_sharding_rule",
    {"factor_sizes": _INTEGERS, "operand_mappings": _MAPPINGS, "result_mappings": _MAPPINGS}
    | {f"{group}_factors": _FACTORS for group in _FACTOR_GROUPS}
    | {"is_custom_rule": r.Kind("byte", r.BOOLEAN.parse, r.BOOLEAN.pieces)},
    _read_rule,
    _show_rule,
)

# What propagation records for debugging

_EDGE_END: Final = _part(
    r.define(
        EXTENSION, "#sdy.edge_value_ref", {"type": r.enum_kind("operand result"), "index": r.INTEGER}, "$type-$index"
    )
)
_EDGES: Final = r.define(
    EXTENSION,
    "#sdy.axis_to_propagation_details",
    {"axis_name": _AXIS, "source": _EDGE_END, "targets": r.list_of(_EDGE_END)},
    "{$axis_name = $source -> $targets}",
)
_STEP: Final = r.define(
    EXTENSION,
    "#sdy.propagation_one_step",
    {"step_index": r.INTEGER, "axis_entries": r.list_of(_part(_EDGES))},
    "{step-$step_index = $axis_entries}",
)
r.define(EXTENSION, "#sdy.propagation_edges", {"value": r.list_of(_part(_STEP))}, "<$value>")
