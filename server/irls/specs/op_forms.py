"""Makes an op's `OpForm` (its name, types, properties and attributes) by the steps in which MLIR creates an op.

Defaults come first. What the syntax parsed replaces them, the `{...}` dictionary replaces that, and `<...>` wins.
"""

from typing import Final, cast

from irls.base.diagnostic import InputError
from irls.ir.forms import NO_PROPERTIES, OpForm, OpName, PropertyRef
from irls.ir.interning import InternTable
from irls.ir.terms.attributes import EMPTY_DICTIONARY, DictionaryAttr, dense_array_attr, dictionary_attr
from irls.ir.terms.term import Attribute, Type
from irls.ir.terms.types import I32
from irls.specs.op_parser import OpState
from irls.specs.properties.descriptors import OPERAND_SEGMENTS, RESULT_SEGMENTS, AttributeDescriptor
from irls.specs.properties.struct import OLD_SPELLINGS, StructDescriptor, convert, is_self_describing
from irls.specs.spec import OpSpec
from irls.specs.syntax_hooks import COMPLETION

# Per op name. Equal ops that get different forms only share less work.
_REMEMBERED_FORMS: Final = 4096


class FormMaker:
    """Makes the forms of one op name."""

    def __init__(self, name: OpName, struct: StructDescriptor) -> None:
        self.name = name
        self.struct = struct
        self._forms: InternTable[OpForm] = InternTable()
        self._initial = cast(tuple[object, ...], struct.default)
        self._completion = name.find(COMPLETION) if isinstance(name, OpSpec) else None
        # Where the dictionary's keys go.
        self._inherent: dict[str, int] = dict(struct.inherent) if name.registered else {}
        for old, new in OLD_SPELLINGS.items():
            if new in self._inherent:
                self._inherent[old] = self._inherent[new]
        self._plain_defaults: dict[str, Attribute] | None = None
        if isinstance(name, OpSpec) and not name.attributes_are_properties:
            self._plain_defaults = {x.name: x.default for x in name.attributes if x.default and not x.optional}

    def from_state(self, state: OpState) -> OpForm:
        if self._completion is not None:
            self._completion(state)
        properties = state.properties
        attributes = state.attributes
        data = list(self._initial)
        for key, value in state.natives.items():
            position = self.struct.index.get(key)
            if position is not None:
                data[position] = value
            elif self._plain_defaults is not None and key in (OPERAND_SEGMENTS, RESULT_SEGMENTS):
                attributes = {**attributes, key: dense_array_attr(I32, cast(tuple[int, ...], value))}
        discardable = self._sorted_out(attributes, data, lenient=properties is not None)
        dropped: tuple[str, ...] = ()
        described = False
        if properties is not None:
            entries = properties.entries.values() if isinstance(properties, DictionaryAttr) else (properties,)
            described = any([is_self_describing(entry) for entry in entries])
            if not self.name.registered:
                data[0] = properties
            elif not data:
                raise InputError(f"`{self.name.name}` has no properties")
            else:
                dropped = self.struct.apply(data, properties)
        return self._form(tuple(state.operand_types), tuple(state.result_types), discardable, data, dropped, described)

    def from_record(
        self,
        operand_types: tuple[Type, ...],
        result_types: tuple[Type, ...],
        attributes: dict[str, Attribute],
        record: tuple[object, ...] | None,
    ) -> OpForm:
        data = list(self._initial if record is None else record)
        return self._form(operand_types, result_types, self._sorted_out(attributes, data, False), data, (), False)

    def _sorted_out(self, attributes: dict[str, Attribute], data: list[object], lenient: bool) -> DictionaryAttr:
        """Move the inherent attributes to `data`, and return the others.

        One of the wrong class is kept for the verifier to report, unless `lenient`: beside `<...>`, MLIR drops it.
        """
        if self._plain_defaults:
            attributes = {**self._plain_defaults, **attributes}
        discardable: dict[str, Attribute] = {}
        for key, attribute in attributes.items():
            if is_self_describing(attribute):
                raise InputError(f"`{key}` is a self-describing property, which belongs in `<{{...}}>`")
            position = self._inherent.get(key)
            if position is None:
                discardable[key] = attribute
                continue
            descriptor = self.struct.fields[position].descriptor
            if not lenient and isinstance(descriptor, AttributeDescriptor):
                data[position] = attribute
                continue
            try:
                data[position] = convert(descriptor, attribute)
            except InputError:
                if isinstance(descriptor, AttributeDescriptor):
                    data[position] = None
        return dictionary_attr(discardable) if discardable else EMPTY_DICTIONARY

    def _form(
        self,
        operand_types: tuple[Type, ...],
        result_types: tuple[Type, ...],
        attributes: DictionaryAttr,
        values: list[object],
        dropped: tuple[str, ...],
        described: bool,
    ) -> OpForm:
        data = tuple(values)
        key = (operand_types, result_types, attributes, data, dropped, described)
        form = self._forms.get(key)
        if form is None:
            stored = bool(data) if self.name.registered else data[0] is not None
            properties = PropertyRef(self.struct.type_id, data) if stored else NO_PROPERTIES
            form = OpForm(self.name, operand_types, result_types, attributes, properties, False, dropped)
            if described:
                form.self_describing = True
            if len(self._forms) >= _REMEMBERED_FORMS:
                self._forms.clear()
            self._forms.add(key, form)
        return form
