"""The public Python API."""

import re
import subprocess
import sys

import pytest

import irls
from support import recorded_bytecode as recorded
from support.outside import ROOT, mlir_opt

BOXES = '%a:2 = "acme.make"() : () -> (!acme.box<i32>, !acme.box<!acme.box<f32>>)'


def write_box(term, writer):
    found = re.fullmatch(r"!acme\.box<(.*)>", str(term))
    if found:
        writer.group = "packed"
        writer.blob(writer.dialect_version("packed"))
        writer.type(writer.parse_type(found[1]))
    return bool(found)


def read_box(reader):
    if reader.group != "packed":
        return None
    assert reader.blob() == reader.dialect_version("packed")
    return reader.parse_type(f"!acme.box<{reader.type()}>")


BOXING = {"callbacks": [irls.Callbacks(write_box, read_type=read_box)], "dialect_versions": {"packed": b"\x02"}}


def test_importing_the_package_loads_nothing_else():
    code = "import sys, irls; print([name for name in sys.modules if name.startswith('irls')])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "['irls']\n"


def test_every_public_name_exists_and_is_documented():
    page = (ROOT / "docs" / "python-api.md").read_text(encoding="utf-8")
    assert [name for name in irls.__all__ if getattr(irls, name).__name__ != name or name not in page] == []


def test_examples_in_the_manual_run():
    page = (ROOT / "docs" / "python-api.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize("source", ["text", "bytes", "path"])
def test_text_and_bytecode_give_the_same_views(source):
    if source == "text":
        module = irls.Module.parse(recorded.text("properties"))
    else:
        module = irls.Module.read(recorded.bytecode("properties") if source == "bytes" else recorded.path("properties"))
    sink, function = module.functions()
    assert (sink.name, sink.is_external, [str(type_) for type_ in sink.argument_types]) == ("sink", True, ["i32"])
    assert (function.op.parent, module.root.parent) == (module.root, None)
    (queue,) = [op for op in function.op.walk() if op.name == "t.queue"]
    assert ({key: str(value) for key, value in queue.properties.items()}, list(queue.attributes)) == (
        {"depth": "4 : i32"},
        ["note"],
    )
    assert str(queue.location) == 'loc("<stdin>":13:5)'
    assert module.encode() == recorded.bytecode("properties")
    # Name, mask, location, dictionary and record.
    assert module.layout().size_of(queue) == 5
    assert module.layout().rows("op") == irls.Layout.read(recorded.bytecode("properties")).rows("op")


def test_errors_and_losses_name_their_place():
    with pytest.raises(irls.InputError, match=r"^a\.mlir:2:9: .*%gone"):
        irls.Module.parse('\n  "a.b"(%gone) : (i1) -> ()', name="a.mlir")
    module = irls.Module.parse('"a.b"() <{depth = 1}> : () -> ()')
    with pytest.warns(irls.LossWarning, match="<stdin>:1:1: .*`depth`"):
        module.encode(version=4)
    with pytest.raises(TypeError, match="no option `verison`"):
        module.encode(verison=4)


def test_callbacks_round_trip_under_another_group_with_its_version():
    data = irls.Module.parse(BOXES).encode(**BOXING)
    assert b"acme.box" not in data
    module = irls.Module.read(data, callbacks=BOXING["callbacks"])
    assert module.dialect_versions == {"packed": b"\x02"}
    assert module.encode() == mlir_opt(BOXES, "--emit-bytecode")
    with pytest.raises(irls.InputError, match="`packed` dialect"):
        irls.Module.read(data).encode()


def test_numbering_counts_what_a_callback_refers_to():
    module = irls.Module.parse(BOXES)
    names = [name for name, _ in module.layout(**BOXING).rows("entry")]
    assert {"i32", "f32", "!acme.box<f32>"} <= set(names)
    assert "f32" not in dict(module.layout().rows("entry"))


def test_callback_that_declines_leaves_no_trace_and_sees_implicit_locations():
    seen = []

    def decline(term, writer):
        seen.append(str(term))
        writer.group = "other"
        writer.string("never written")
        return False

    module = irls.Module.parse(recorded.text("locations"))
    assert module.encode(callbacks=[irls.Callbacks(decline)]) == recorded.bytecode("locations")
    assert 'loc("<stdin>":8:1)' in seen


LOOP = """\
func.func @f(%n: index) {
  scf.for %i = %n to %n step %n {
    %x = arith.addi %i, %n : index
  }
  %late = arith.muli %n, %n : index
  cf.br ^end(%late : index)
^end(%e: index):
  return
}
func.func private @outside(index)
"""


@pytest.mark.parametrize("from_text", [True, False])
def test_values_regions_and_blocks_give_the_facts_of_hovers(from_text):
    module = irls.Module.parse(LOOP) if from_text else irls.Module.read(mlir_opt(LOOP, "--emit-bytecode"))
    function, outside = module.functions()
    (n,) = function.arguments
    entry, end = function.body.blocks
    loop, late, branch = entry.ops
    (body,) = loop.regions[0].blocks
    add, implicit = body.ops
    assert (n.users, n.owner, entry.parent.parent, branch.successors) == ([loop, add, late], entry, function.op, [end])
    assert (add.operands, add.results[0].owner, str(n.type)) == ([body.arguments[0], n], add, "index")
    # The function's own three values come before those of the loop.
    assert [value.id for value in (n, *late.results, *end.arguments, *body.arguments, *add.results)] == [0, 1, 2, 3, 4]
    assert [(op.is_isolated, op.captures) for op in (function.op, loop, add)] == [(True, []), (False, [n]), (False, [])]
    assert (n.name, add.position, implicit.position) == (("%n", (3, 10), None) if from_text else (None, None, None))
    assert (outside.body, outside.arguments) == (None, [])
