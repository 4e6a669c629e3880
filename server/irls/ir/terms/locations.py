"""Locations, which are attributes."""

from typing import Final

from irls.ir.terms.term import Attribute, intern


class Location(Attribute):
    __slots__ = ()


class UnknownLocation(Location):
    __slots__ = ()


UNKNOWN_LOCATION: Final = UnknownLocation()
# What MLIR reads in place of an empty file name before a line and a column, though not before a range.
UNNAMED_FILE: Final = "-"


class FileLocation(Location):
    """`numbers` is (line,), (line, column), (line, column, end column) or (line, column, end line, end column)."""

    __slots__ = ("file", "numbers")

    def __init__(self, file: str, numbers: tuple[int, ...]) -> None:
        self.file = file
        self.numbers = numbers


def file_location(file: str, numbers: tuple[int, ...]) -> FileLocation:
    return intern(FileLocation(file, numbers), (FileLocation, file, numbers))


class NameLocation(Location):
    __slots__ = ("child", "name")

    def __init__(self, name: str, child: Location) -> None:
        self.name = name
        self.child = child


def name_location(name: str, child: Location = UNKNOWN_LOCATION) -> NameLocation:
    return intern(NameLocation(name, child), (NameLocation, name, child))


class CallSiteLocation(Location):
    __slots__ = ("callee", "caller")

    def __init__(self, callee: Location, caller: Location) -> None:
        self.callee = callee
        self.caller = caller


def call_site_location(callee: Location, caller: Location) -> CallSiteLocation:
    return intern(CallSiteLocation(callee, caller), (CallSiteLocation, callee, caller))


class FusedLocation(Location):
    __slots__ = ("members", "metadata")

    def __init__(self, members: tuple[Location, ...], metadata: Attribute | None) -> None:
        self.members = members
        self.metadata = metadata


def fused_location(members: tuple[Location, ...], metadata: Attribute | None = None) -> Location:
    """Fuse as MLIR does: flatten, drop unknowns and repeats, and unwrap what is left if possible."""
    kept: dict[Location, None] = {}
    for member in members:
        if isinstance(member, FusedLocation) and member.metadata is metadata:
            kept.update(dict.fromkeys(member.members))
        elif member is not UNKNOWN_LOCATION:
            kept[member] = None
    members = tuple(kept) or (UNKNOWN_LOCATION,)
    if len(members) == 1 and metadata is None:
        return members[0]
    return intern(FusedLocation(members, metadata), (FusedLocation, members, metadata))


class DialectLocation(Location):
    """A dialect's attribute that stands as a location. Only that dialect's own tool knows its bytes."""

    __slots__ = ("attribute",)

    def __init__(self, attribute: Attribute) -> None:
        self.attribute = attribute


def dialect_location(attribute: Attribute) -> DialectLocation:
    return intern(DialectLocation(attribute), (DialectLocation, attribute))


class LocationAlias(Location):
    """A whole trailing `loc(#name)`, kept as a reference because it may point forward. See `Unit.resolve`."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


def location_alias(name: str) -> LocationAlias:
    return intern(LocationAlias(name), (LocationAlias, name))


class OperandLocation(Location):
    """For a generated block argument: the location of whatever defines an operand of the block's op."""

    __slots__ = ("index",)

    def __init__(self, index: int) -> None:
        self.index = index


def operand_location(index: int) -> OperandLocation:
    return intern(OperandLocation(index), (OperandLocation, index))
