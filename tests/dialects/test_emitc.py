"""`emitc.expression`, whose arguments take the names of its operands."""

from irls.cli.main import run
from support.outside import mlir_opt

TEXT = """\
func.func @f(%a: i32, %b: i32) -> i32 {
  %sum = emitc.expression %b, %a noinline : (i32, i32) -> i32 {
    %0 = add %a, %b : (i32, i32) -> i32
    yield %0 : i32
  }
  return %sum : i32
}
"""


def test_an_expression_shadows_its_operands(tmp_path):
    source, output = tmp_path / "in.mlir", tmp_path / "out.mlirbc"
    source.write_text(TEXT)
    assert run(["encode", str(source), "--source-name", "<stdin>", "-o", str(output)]) == 0
    assert output.read_bytes() == mlir_opt(TEXT, "--emit-bytecode")
