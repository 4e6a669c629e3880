"""The symbol or integer in which ops of one template may differ, as in `func.call @f7` or `arith.constant 7 : i32`."""

from irls.base.diagnostic import ParseError
from irls.ir.forms import OpForm, PropertyRef, Variation
from irls.ir.terms.attributes import IntegerAttr, StringAttr, integer_attr, string_attr, symbol_ref_attr
from irls.ir.terms.term import Attribute
from irls.specs.op_parser import OpState
from irls.syntax.numbers import integer_in


class FreeLiteral:
    """The property `key` of `form`."""

    def __init__(self, form: OpForm, key: str) -> None:
        self._form = form
        self._index = form.name.property_index[key]
        self._variation = Variation(form, key)

    def attribute(self, spelling: str) -> Attribute | None:
        """None if the syntax would reject it. A symbol is spelt without its `@`."""
        learnt = self._form.properties.data[self._index]
        if not isinstance(learnt, IntegerAttr):
            return string_attr(spelling) if isinstance(learnt, StringAttr) else symbol_ref_attr(spelling)
        try:
            return integer_attr(integer_in(learnt.type, spelling, 0, 0), learnt.type)
        except ParseError:
            return None

    def is_like(self, other: "FreeLiteral") -> bool:
        """Whether both make the same forms."""
        first, second = self._form, other._form
        if first.name is not second.name or self._index != other._index:
            return False
        data = list(second.properties.data)
        data[self._index] = first.properties.data[self._index]
        return (first.attributes, first.operand_types, first.result_types, first.properties.data) == (
            second.attributes,
            second.operand_types,
            second.result_types,
            tuple(data),
        )

    def form(self, attribute: Attribute) -> OpForm:
        """It is not interned: a template keeps it if its line comes again."""
        form = self._form
        data = list(form.properties.data)
        data[self._index] = attribute
        properties = PropertyRef(form.properties.type_id, tuple(data))
        made = OpForm(form.name, form.operand_types, form.result_types, form.attributes, properties)
        made.variation = self._variation
        return made


def free_literal(state: OpState, form: OpForm, spelling: str) -> FreeLiteral | None:
    """For an op whose syntax says that it only stored `spelling`. None unless that is all of a property."""
    index = form.name.property_index.get(state.free_key, -1)
    if index < 0 or state.properties is not None:
        return None
    stored = form.properties.data[index]
    if isinstance(stored, IntegerAttr) != spelling.isdigit():
        return None
    literal = FreeLiteral(form, state.free_key)
    return literal if literal.attribute(spelling) is stored else None
