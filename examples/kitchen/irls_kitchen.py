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


@plugin.directive_printer("kitchen.Duration")
def print_duration(out, op, shown):
    seconds = shown[0].attribute.value
    out.write(f"{seconds} s" if seconds % 60 else f"{seconds // 60} min")


@plugin.op_check("kitchen.rest")
def check_rest(op, context):
    if op.get("seconds").value < 0:
        raise plugin.Invalid("a rest cannot take less than no time")


@plugin.hover_facts("kitchen.stir")
def describe_stir(op):
    return [f"{op.get('turns') * 360:,} degrees in all"]


@plugin.op_syntax("kitchen.serve")
def parse_serve(p, op):
    """`%bowl to "guest" : type`."""
    bowl = p.operand()
    p.expect_keyword("to")
    op.attributes["guest"] = plugin.string_attr(p.string())
    p.attr_dict(op)
    p.expect(":")
    p.add_operands(op, [bowl], [p.type()])


@plugin.op_printer("kitchen.serve")
def print_serve(out, op):
    out.write(" ", op.operands[0], " to ", op.get("guest"))
    out.attr_dict(op, ["guest"])
    out.write(" : ", op.operands[0].type)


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


BOWL_CODE = 0


def write_term(term, writer):
    """The dialect's other terms are stored as text."""
    if term.mnemonic != "bowl":
        return False
    writer.varint(BOWL_CODE)
    writer.varint(term.parameters["litres"])
    writer.type(term.parameters["contents"])
    return True


def read_type(reader):
    if reader.varint() != BOWL_CODE:
        return None
    return plugin.build_term(reader, "!kitchen.bowl", {"litres": reader.varint(), "contents": reader.type()})


plugin.add_encoding("kitchen", plugin.Encoding(write=write_term, read_type=read_type))
