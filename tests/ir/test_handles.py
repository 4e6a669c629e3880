from irls.ir.handles import FunctionHandle
from irls.ir.runs import ops_in
from irls.ir.terms.types import F32, I32
from irls.ir.walk import walk
from support.documents import parse

TEXT = """
func.func @f(%a: i32 {acme.tag}, %b: f32) -> f32 {
  scf.execute_region { scf.yield }
  return %b : f32
} loc("here")
llvm.func @g(i32)
"""


def functions():
    return [FunctionHandle.of(op) for op in ops_in(parse(TEXT).body)]


def test_a_function_describes_its_op():
    f, _ = functions()
    assert (f.name, f.argument_types, f.result_types, f.is_external) == ("f", (I32, F32), (F32,), False)
    assert [argument.name for argument in f.arguments] == ["%a", "%b"]
    assert [list(f.argument_attributes(index).entries) for index in (0, 1)] == [["acme.tag"], []]
    assert f.location.name == "here"


def test_any_function_like_op_has_one():
    _, g = functions()
    assert (g.name, g.argument_types, g.result_types, g.is_external) == ("g", (I32,), (), True)


def test_it_is_reached_from_inside_and_compares_by_op():
    f, g = functions()
    assert {FunctionHandle.around(item) for item in [*walk(f.op), f.body.entry]} == {f}
    assert f != g
    assert FunctionHandle.of(walk(f.op)[1]) is None
