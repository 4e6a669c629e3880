"""An irls plugin: what Kitchen.td leaves to C++."""

from irls import plugin


@plugin.directive("kitchen.Duration")
def parse_duration(p, op, slots):
    """`90 s` or `2 min`."""
    seconds = p.integer()
    if p.accept_keyword("min"):
        seconds *= 60
    else:
        p.expect_keyword("s")
    slots[0].attribute = plugin.integer_attr(seconds)


@plugin.op_syntax("kitchen.serve")
def parse_serve(p, op):
    """`%bowl to "guest" : type`."""
    bowl = p.operand()
    p.expect_keyword("to")
    op.attributes["guest"] = plugin.string_attr(p.string())
    p.attr_dict(op)
    p.expect(":")
    p.add_operands(op, [bowl], [p.type()])


def parse_celsius(p):
    start = p.pos
    degrees = p.integer()
    if not 0 <= degrees < 1000:
        raise p.error("an oven goes from 0 to 999 degrees", start)
    p.expect_keyword("C")
    return degrees


def celsius_of(attribute):
    degrees = getattr(attribute, "value", None)
    if not isinstance(degrees, int) or not 0 <= degrees < 1000:
        raise plugin.InputError("expected 0 to 999 degrees")
    return degrees


plugin.add_property_kind(
    "::kitchen::Celsius",
    plugin.PropertyKind(
        default=0,
        parse=parse_celsius,
        print=lambda degrees: f"{degrees} C",
        from_attribute=celsius_of,
        to_attribute=plugin.integer_attr,
        write=lambda writer, degrees: writer.varint(degrees),
        read=lambda reader: reader.varint(),
    ),
)
