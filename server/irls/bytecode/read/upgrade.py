"""Moves the properties that another release gave an op to those of the current release, or says why it cannot."""

from irls.base.diagnostic import InputError
from irls.base.wording import in_backticks
from irls.ir.forms import OpName
from irls.ir.terms.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    IntegerAttr,
    array_attr,
    dense_array_attr,
    integer_attr,
)
from irls.ir.terms.term import Attribute
from irls.ir.terms.types import I64
from irls.specs.packs.pack import Fields
from irls.specs.spec import OpSpec


def upgraded(name: OpName, change: Fields | None, entries: dict[str, Attribute]) -> dict[str, Attribute]:
    """`change` is the op's entry in the producer's release. Raises `InputError` if some meaning would be lost."""
    if change is None or not isinstance(name, OpSpec):
        return entries
    if change.flag("regrouped"):
        raise InputError("has its operands in another order")
    inherent = [key for key, _ in change.pairs("attributes") + change.pairs("natives")]
    gone = [key for key in inherent if key in entries and key not in name.property_index and not name.attribute(key)]
    if gone:
        raise InputError(f"has no {in_backticks(gone)}")
    numbers = change.get("renumbered", dict, {})
    return {
        key: _as_expected(name, key, _renumbered(key, value, dict(numbers.get(key, ()))))
        for key, value in entries.items()
    }


def _renumbered(key: str, stored: Attribute, numbers: dict[int, int | None]) -> Attribute:
    if numbers and isinstance(stored, ArrayAttr):
        return array_attr(
            tuple([_renumbered(key, x, numbers) if isinstance(x, IntegerAttr) else x for x in stored.elements])
        )
    if not isinstance(stored, IntegerAttr) or stored.value not in numbers:
        return stored
    number = numbers[stored.value]
    if number is None:
        raise InputError(f"has no such case of `{key}`")
    return integer_attr(number, stored.type)


def _as_expected(name: OpSpec, key: str, stored: Attribute) -> Attribute:
    """Lists of integers have changed class between releases, in both directions, and mean the same."""
    spec = name.attribute(key)
    storage = "" if spec is None else spec.storage
    if storage == "DenseI64ArrayAttr" and isinstance(stored, ArrayAttr):
        values = [item.value for item in stored.elements if isinstance(item, IntegerAttr) and item.type is I64]
        return dense_array_attr(I64, tuple(values)) if len(values) == len(stored.elements) else stored
    if storage == "ArrayAttr" and isinstance(stored, DenseArrayAttr) and stored.element is I64:
        return array_attr(tuple([integer_attr(value, I64) for value in stored.values]))
    return stored
