"""The items that are not ops: block labels, alias definitions and `{-# ... #-}` sections.

Each function fills in an item as far as the text allows, so that a broken one still defines its names.
"""

from typing import Final

from irls.ir.core import Block
from irls.ir.unit import Alias, Blob, Metadata, Resource
from irls.specs.op_parser import Argument, OpParser, set_named_arguments
from irls.syntax.scanner import suffix_end

_SECTIONS: Final = {"dialect_resources": False, "external_resources": True}


def read_label(p: OpParser, block: Block, start: int) -> None:
    block.label = p.label().name
    arguments: list[Argument] = []
    try:
        if p.accept("("):
            while p.more(")", not arguments):
                at = p.pos
                if not p.at_operand():
                    raise p.expected("an argument such as `%name: i32`")
                argument = Argument(p.value_name(), at)
                arguments.append(argument)
                p.expect(":")
                argument.type = p.type()
                argument.location = p.trailing_location()
        p.expect(":")
    finally:
        set_named_arguments(block, arguments, start)


def read_alias(p: OpParser, alias: Alias) -> None:
    start = p.pos
    end = suffix_end(p.text, start + 1)
    if end == start + 1:
        raise p.expected("an alias such as `#name`")
    p.advance_to(end)
    name = p.text[start:end]
    if "." in name:
        raise p.error("an alias cannot have a `.` in its name, which would make it a dialect's", start)
    alias.name = name
    p.expect("=")
    alias.value = p.type() if alias.name[0] == "!" else p.attribute()
    alias.location = p.as_location(alias.value)


def read_metadata(p: OpParser, metadata: Metadata) -> None:
    resources: list[Resource] = []
    p.expect("{-#")
    first = True
    while p.more("#-}", first):
        first = False
        start = p.pos
        external = _SECTIONS.get(p.keyword())
        if external is None:
            raise p.error("expected `dialect_resources` or `external_resources`", start)
        p.expect(":")
        p.expect("{")
        first_group = True
        while p.more("}", first_group):
            first_group = False
            group = p.keyword()
            if external:
                metadata.external_groups += (group,)
            resources += _read_group(p, external, group)
    metadata.resources = tuple(resources)


def _read_group(p: OpParser, external: bool, group: str) -> list[Resource]:
    p.expect(":")
    p.expect("{")
    resources: list[Resource] = []
    while p.more("}", not resources):
        key = p.keyword_or_string()
        p.expect(":")
        start = p.pos
        value = _read_resource(p)
        if group == "builtin" and not external and not isinstance(value, Blob):
            raise p.error('expected a blob such as `"0x04000000..."`', start)
        resources.append(Resource(external, group, key, value))
    return resources


def _read_resource(p: OpParser) -> Blob | bool | str:
    if p.accept_keyword("true"):
        return True
    if p.accept_keyword("false"):
        return False
    start = p.pos
    data = p.hex_string()
    if data is None:
        return p.string()
    alignment = int.from_bytes(data[:4], "little")
    if len(data) < 4 or alignment & (alignment - 1):
        raise p.error("a blob's first four bytes must be its alignment, a power of two", start)
    return Blob(alignment, memoryview(data)[4:])
