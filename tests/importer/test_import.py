"""`irls dialect`: importing a project's definitions, and what the packs then give."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from irls.cli.main import run
from irls.importer.tool import installed_includes
from support.outside import ROOT, missing, program

EXAMPLE = ROOT / "examples" / "kitchen"
# Never regenerate this pack: it stands for those that users made with the first release.
FORMAT_1 = Path(__file__).parent / "format1"

CUSTOM = """\
func.func @f(%bowl: !kitchen.bowl<2, f32>, %x: f32) {
  %0 = kitchen.stir %bowl times 8 : !kitchen.bowl<2, f32>
  %1 = kitchen.weigh (%x, %x : f32, f32) [3] as "flour" metric
  return
}
"""
GENERIC = """\
func.func @f(%bowl: !kitchen.bowl<2, f32>, %x: f32) {
  %0 = "kitchen.stir"(%bowl) <{turns = 8 : i32}> : (!kitchen.bowl<2,f32>) -> !kitchen.bowl<2, f32>
  %1 = "kitchen.weigh"(%x, %x) <{label = ["flour"], marks = [3], metric, operandSegmentSizes = array<i32: 2, 0>}>
    : (f32, f32) -> f32
  return
}
"""


@pytest.fixture
def irls(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE / "Kitchen.td", tmp_path)
    Path("custom.mlir").write_text(CUSTOM)
    Path("generic.mlir").write_text(GENERIC)

    def call(*arguments, status=0):
        actual = run([str(argument) for argument in arguments])
        output, errors = capfd.readouterr()
        assert actual == status, output + errors
        return output + errors

    return call


@pytest.fixture
def include():
    return (installed_includes(program("llvm-tblgen-22")) or missing("MLIR's .td files are not installed"))[0]


def use_packs(folder):
    Path("irls.toml").write_text(f"dialects = [{json.dumps(str(folder))}]\n")


def check_kitchen(irls):
    """Hovers, checks and encoding for the custom syntax."""
    assert json.loads(irls("check", "--format", "json", "custom.mlir", "generic.mlir")) == []
    facts = json.loads(irls("inspect", "--json", "custom.mlir:2:12"))
    assert [(x["name"], x["decoded"]) for x in facts["op"]["properties"]] == [("speed", "gentle"), ("turns", "8")]
    assert "Stirs a bowl" in irls("inspect", "custom.mlir:2:12")

    Path("wrong.mlir").write_text(CUSTOM.replace("%x: f32", "%x: i32").replace("f32, f32)", "i32, i32)"))
    errors = json.loads(irls("check", "--format", "json", "wrong.mlir", status=1))
    assert {error["line"] for error in errors} == {3}
    assert "floating-point" in errors[0]["message"]

    irls("encode", "--strip-locations", "--out-dir", "out", "custom.mlir", "generic.mlir")
    data = Path("out/custom.mlirbc").read_bytes()
    assert data == Path("out/generic.mlirbc").read_bytes()
    assert b"#kitchen<speed gentle>\0" in data
    assert b"!kitchen.bowl<2, f32>\0" in data
    # The last record: 8 bytes, of one mark (3), a label (some string), the flag, and the sizes [2, 0] packed sparsely.
    assert data[-9:-5] + data[-4:] == bytes.fromhex("11 03 07 01" + "01 07 01 05")
    assert irls("print", "out/custom.mlirbc") == irls("print", "generic.mlir")


def test_an_imported_dialect_gets_hovers_checks_and_encoding(irls, include):
    report = irls("dialect", "import", "Kitchen.td", "-I", include, "-o", "packs")
    assert "kitchen.rest needs the directive `custom<Duration>`" in report
    assert os.listdir("packs") == ["kitchen.json"]
    use_packs("packs")
    check_kitchen(irls)
    shown = irls("dialect", "show", "kitchen.stir")
    line = next(
        n for n, text in enumerate(Path("Kitchen.td").read_text().splitlines(), 1) if "def Kitchen_Stir" in text
    )
    assert f"{Path('Kitchen.td').resolve()}:{line}" in shown
    assert "Goes round `turns` times." in shown


RELATIONS = """\
include "mlir/IR/OpBase.td"
def Pair_Dialect : Dialect { let name = "pair"; }
class Pair_Op<string mnemonic, Trait relation> : Op<Pair_Dialect, mnemonic, [relation]> {
  let arguments = (ins AnyType:$x);
  let results = (outs AnyType:$y);
}
def Pair_Equal : Pair_Op<"equal", TypesMatchWith<"equal", "x", "y", "$_self">>;
def Pair_Alike : Pair_Op<"alike", TypesMatchWith<"alike", "x", "y", "$_self", "areAlike">>;
"""


def test_a_relation_with_its_own_comparison_allows_unequal_types(irls, include):
    Path("Pair.td").write_text(RELATIONS)
    irls("dialect", "import", "Pair.td", "-I", include, "-o", "packs")
    use_packs("packs")
    for name in ("equal", "alike"):
        Path(f"{name}.mlir").write_text(f'%x = arith.constant 1 : i32\n%y = "pair.{name}"(%x) : (i32) -> i64\n')
    assert irls("check", "alike.mlir") == ""
    assert "type-relation" in irls("check", "equal.mlir", status=1)


def test_a_pack_in_the_first_format_still_works(irls):
    use_packs(FORMAT_1)
    check_kitchen(irls)


def test_a_dump_and_a_build_folder_give_the_same_pack(irls, include):
    irls("dialect", "import", "Kitchen.td", "-o", "from-td")
    subprocess.run([program("llvm-tblgen-22"), "--dump-json", f"-I{include}", "Kitchen.td", "-o", "k.json"], check=True)
    irls("dialect", "import", "k.json", "-I", ".", "-o", "from-json")
    Path("build").mkdir()
    Path("Fragment.td").write_text("def Lonely : Undefined;\n")
    entries = [
        f'--- !FileInfo:\n  filepath: "{Path(name).resolve()}"\n  includes: "/nowhere;{include}"\n'
        for name in ("Kitchen.td", "Fragment.td", "Kitchen.td")
    ]
    Path("build/tablegen_compile_commands.yml").write_text("".join(entries))
    assert "Fragment.td" in irls("dialect", "import", "build", "-o", "from-build", status=1)
    assert len({Path(folder, "kitchen.json").read_text() for folder in ("from-td", "from-json", "from-build")}) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Absent.td"], "Absent.td: no such file"),
        (["Kitchen.td", "--tblgen", "no-such-tblgen"], "cannot find `no-such-tblgen`"),
        (["other.json"], "not the output of `llvm-tblgen --dump-json`"),
        (["empty"], "empty: there is no .td file in this folder"),
    ],
)
def test_a_failed_import_says_why_and_writes_nothing(irls, arguments, message):
    Path("other.json").write_text("[]")
    Path("empty").mkdir()
    assert message in irls("dialect", "import", *arguments, "-o", "packs", status=1)
    assert not Path("packs").exists()


def test_list_tells_exact_ops_from_those_that_need_cpp(irls):
    listed = json.loads(irls("dialect", "list", "kitchen", "--format", "json", "--dialects", FORMAT_1))["kitchen"]
    assert [name for name, gaps in listed.items() if gaps] == ["kitchen.heat", "kitchen.rest", "kitchen.serve"]
    assert "did you mean `arith.addi`" in irls("dialect", "show", "arith.addii", status=1)
    assert "mlir.llvm.org/docs/Dialects/ArithOps/#arithaddi-arithaddiop" in irls("dialect", "show", "arith.addi")


def test_a_property_that_needs_cpp_is_stored_as_an_attribute_with_a_warning(irls):
    use_packs(FORMAT_1)
    Path("heat.mlir").write_text('"kitchen.heat"() <{temperature = 180}> : () -> ()\n')
    assert "`kitchen.heat` is written as an unregistered op" in irls("encode", "heat.mlir", "-o", "heat.mlirbc")
    assert '"kitchen.heat"() <{temperature = 180 : i64}>' in irls("print", "heat.mlirbc")


def test_a_broken_entry_is_reported_by_file_and_key_while_the_rest_works(irls):
    pack = json.loads((FORMAT_1 / "kitchen.json").read_text())
    pack["ops"]["weigh"]["operands"][0][1]["arity"] = "several"
    Path("packs").mkdir()
    Path("packs/kitchen.json").write_text(json.dumps(pack))
    Path("packs/cut.json").write_text('{"format": 1,')
    Path("packs/future.json").write_text('{"format": 99, "dialect": "future"}')
    use_packs("packs")
    shown = irls("dialect", "show", "kitchen.stir", status=1)
    assert "Stirs a bowl" in shown
    assert "kitchen.json: `ops.weigh.operands.parts.arity` must be one of" in shown
    assert "cut.json: not JSON" in shown
    assert "future.json: `format` is 99" in shown
    assert "kitchen.weigh" in irls("encode", "generic.mlir", "-o", "out.mlirbc", status=1)


TORCH = """\
func.func private @g(!torch.vtensor<*, unk>, !torch.dict<str,list<optional<int>>>, !torch.tuple<int,tensor<[], unk>>)
func.func @f(%t: !torch.vtensor<[2, ?], f32>, %l: !torch.list<int>, %b: !torch.bool) {
  %i = torch.constant.int -1
  %n = torch.aten.size.int %t, %i {x} : !torch.vtensor<[2,?],f32>, !torch.int -> !torch.int
  torch.aten.sort.int %l, %b : !torch.list<int>, !torch.bool
  %u = torch.prim.Uninitialized : !torch.int
  return
}
"""


@pytest.fixture
def torch(irls, include):
    report = irls("dialect", "import", Path(__file__).parent / "definitions/torchlike.td", "-o", "packs")
    use_packs("packs")
    return report


def test_the_shared_parser_and_the_types_of_torch_mlir_are_exact(irls, torch):
    assert [line for line in torch.splitlines() if " needs " in line] == ["torch.miscounted needs its C++ parser"]
    Path("torch.mlir").write_text(TORCH)
    irls("encode", "torch.mlir", "-o", "torch.mlirbc")
    printed = irls("print", "torch.mlirbc")
    # As IREE's `iree-opt --mlir-print-op-generic` spells them.
    for text in (
        "(!torch.vtensor, !torch.dict<str, list<optional<int>>>, !torch.tuple<int, tensor<[],unk>>)",
        '"torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int',
        '"torch.aten.size.int"(%arg0, %0) {x} : (!torch.vtensor<[2,?],f32>, !torch.int) -> !torch.int',
        '"torch.aten.sort.int"(%arg1, %arg2) : (!torch.list<int>, !torch.bool) -> ()',
        '"torch.prim.Uninitialized"() : () -> !torch.int',
    ):
        assert text in printed


def test_float_defaults_are_filled_in(irls, torch):
    Path("scale.mlir").write_text("torch.scale")
    assert "<{by = -1.500000e+00 : f32, epsilon = 1.000000e-03 : f64}>" in irls("print", "scale.mlir")


def test_stored_text_that_an_imported_pack_cannot_read_is_kept(irls):
    Path("newer.mlir").write_text("func.func private @f(!kitchen.bowl<2, f32, lid>)")
    irls("encode", "newer.mlir", "-o", "newer.mlirbc")
    assert "!kitchen.bowl<2, f32, lid>" in irls("print", "--dialects", FORMAT_1, "newer.mlirbc")
