"""The immutable part of an op, which equal ops share."""

from collections.abc import Callable
from typing import Final, TypeVar, cast

from mypy_extensions import mypyc_attr

from irls.ir.terms.attributes import EMPTY_DICTIONARY, DictionaryAttr
from irls.ir.terms.term import Type
from irls.ir.type_id import VOID, TypeID

# Starts the default dialect of a region whose op may read it in any way. Any bare word there may name an op.
UNKNOWN_DIALECT: Final = "?"


class OpName:
    """A kind of op. There is one per name and registry; `specs.spec.OpSpec` adds a pack's facts."""

    __slots__ = ("default_dialect", "dialect", "name", "properties_id", "property_index", "registered", "traits")

    def __init__(self, name: str) -> None:
        self.name = name
        self.dialect = name.partition(".")[0]
        self.registered = False
        self.traits: frozenset[TypeID] = frozenset()
        # The dialect of bare op names in its regions. An unregistered op passes on its parent's instead.
        self.default_dialect = ""
        self.properties_id: TypeID = VOID
        # Where each named property sits in `PropertyRef.data`.
        self.property_index: dict[str, int] = {}

    @property
    def has_dialect(self) -> bool:
        """MLIR asks a dialect about an op only if something follows the dot."""
        return len(self.name) > len(self.dialect) + 1


class PropertyRef:
    """Property data, with the identity of the storage that gives it meaning.

    An op's data has one hashable value per field: an attribute, a native value such as an int
    or a tuple of segment sizes, or None where the field is absent.
    """

    __slots__ = ("data", "type_id")

    def __init__(self, type_id: TypeID, data: tuple[object, ...]) -> None:
        self.type_id = type_id
        self.data = data


NO_PROPERTIES: Final = PropertyRef(VOID, ())
# The storage of an unregistered op's `<...>`: one attribute.
UNREGISTERED_PROPERTIES: Final[TypeID] = DictionaryAttr


@mypyc_attr(weakrefs=True)
class OpForm:
    """An op apart from its operands, regions, successors and location.

    It dies with its last op, and takes along the terms that nothing else uses. So a cache that outlives an edit must
    not hold a form, whose attributes may be huge: `cached_per_form` keeps a result in the form instead.
    """

    __slots__ = (
        "__weakref__",
        "attributes",
        "cached",
        "dropped_keys",
        "name",
        "opaque",
        "operand_types",
        "properties",
        "result_types",
        "self_describing",
        "variation",
    )

    def __init__(
        self,
        name: OpName,
        operand_types: tuple[Type, ...] = (),
        result_types: tuple[Type, ...] = (),
        attributes: DictionaryAttr = EMPTY_DICTIONARY,
        properties: PropertyRef = NO_PROPERTIES,
        opaque: bool = False,
        dropped_keys: tuple[str, ...] = (),
        self_describing: bool = False,
    ) -> None:
        if properties is not NO_PROPERTIES and properties.type_id is not name.properties_id:
            raise TypeError(f"`{name.name}` does not store properties of this kind")
        self.name = name
        # The types that the op's own text states, which the verifier holds against its operands'.
        self.operand_types = operand_types
        self.result_types = result_types
        self.attributes = attributes
        self.properties = properties
        # Its syntax is unknown or broken: only names and regions were recovered, and all types are unknown.
        self.opaque = opaque
        # Keys in `<{...}>` that the op does not have, which MLIR drops without a word.
        self.dropped_keys = dropped_keys
        # Its text gives properties as `#"NAME"<...>`, which MLIR 22 does not read.
        self.self_describing = self_describing
        self.variation: Variation | None = None
        # For `cached_per_form`: functions and their results in turn, which is much smaller than a dict.
        self.cached: tuple[object, ...] = ()

    def get(self, key: str) -> object:
        """The property or else the attribute called `key`, or None."""
        index = self.name.property_index.get(key)
        if index is not None and index < len(self.properties.data):
            return self.properties.data[index]
        if self.properties.type_id is UNREGISTERED_PROPERTIES:
            stored = self.properties.data[0]
            if isinstance(stored, DictionaryAttr) and key in stored.entries:
                return stored.entries[key]
        return None if self.attributes is EMPTY_DICTIONARY else self.attributes.entries.get(key)


class Variation:
    """Says of a form that it equals `model` but for the property `key`: another symbol, or integer of the same type."""

    __slots__ = ("key", "model")

    def __init__(self, model: OpForm, key: str) -> None:
        self.model = model
        self.key = key


R = TypeVar("R")


def cached_per_form(function: Callable[[OpForm], R]) -> Callable[[OpForm], R]:
    """Call `function` once for each form. Its result must not refer to the form."""

    def cached(form: OpForm) -> R:
        known = form.cached
        for at in range(0, len(known), 2):
            if known[at] is function:
                return cast(R, known[at + 1])
        result = function(form)
        form.cached += (function, result)
        return result

    return cached
