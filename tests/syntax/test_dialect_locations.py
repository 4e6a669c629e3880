"""A dialect's own attribute as a location: no error unless it surely is none, and never any bytes."""

import pytest

from irls.base.job import finish
from irls.bytecode.refusal import DamagedBytecode, Refusal
from irls.bytecode.varint import varint
from irls.cli.main import run
from irls.specs.registry import Registry, load_registry
from irls.workspace.document import Document
from irls.workspace.printing import print_stored
from support.documents import document, errors_of, replace
from support.outside import mlir_opt, program, run_mlir_opt
from support.recorded_bytecode import encode, read, rewrite

OP = '"a.b"() : () -> ()'
PLACES = [
    f"{OP} loc(TERM)",
    f"#l = TERM\n{OP} loc(#l)",
    f"{OP} loc(#l)\n#l = TERM",
    f"{OP} loc(#l)\n#l = loc(TERM)",
    f"#k = TERM\n#l = #k\n{OP} loc(fused[#l, unknown])",
    f'{OP} loc(fused<"why">["a":1:2, TERM])',
    f'{OP} loc(callsite(TERM at "a":1:2))',
    f'{OP} loc("name"(callsite("a":1:2 at TERM)))',
    "func.func @f(%a: i32 loc(TERM)) {\n  return\n}",
    '"a.b"() ({\n^entry(%a: i32 loc(#l)):\n  "a.c"() : () -> ()\n}) : () -> ()\n#l = TERM',
    '"a.b"() {x = loc(TERM)} : () -> ()',
]
DEFINITIONS = """
include "mlir/IR/AttrTypeBase.td"
def Map_Dialect : Dialect { let name = "map"; let useDefaultAttributePrinterParser = 1; }
def Map_Pin : LocationAttrDef<Map_Dialect, "Pin"> {
  let mnemonic = "pin";
  let parameters = (ins "unsigned":$line);
  let assemblyFormat = "`<` $line `>`";
}
def Map_Trail : LocationAttrDef<Map_Dialect, "Trail"> { let mnemonic = "trail"; let hasCustomAssemblyFormat = 1; }
def Map_Scale : AttrDef<Map_Dialect, "Scale"> { let mnemonic = "scale"; }
def Map_Legend : AttrDef<Map_Dialect, "Legend"> { let mnemonic = "legend"; let hasCustomAssemblyFormat = 1; }
"""


def opened(text, registry):
    result = Document(text, registry, None)
    finish(result.settle())
    return result


def codes(checked):
    return [error.code for error in errors_of(checked)]


@pytest.mark.parametrize("term", ["#tile.spot", '#tile.spot<loc("a.py":1:2) in (3)>'])
@pytest.mark.parametrize("place", PLACES)
def test_that_of_an_unknown_dialect_is_no_error_and_is_not_encoded(place, term):
    mlir_opt(place.replace("loc(TERM)", "loc(unknown)").replace("= TERM", "= loc(unknown)").replace("TERM", "unknown"))
    checked = document(place.replace("TERM", term))
    assert codes(checked) == []
    with pytest.raises(Refusal, match="`tile` dialect's own location"):
        encode(checked)


@pytest.mark.parametrize("term", ["#arith.fastmath<fast>", '#llvm.di_file<"a" in "b">', "#llvm.di_spot<1>"])
@pytest.mark.parametrize("place", PLACES)
def test_an_attribute_of_a_shipped_dialect_stays_an_error(place, term):
    text = place.replace("TERM", term)
    assert run_mlir_opt(text).returncode == 1
    assert codes(document(text)) in (["bad-location"], ["not-a-location"])


def test_another_release_may_have_more_attributes():
    newer = load_registry(followed="newer")
    assert codes(opened(f"{OP} loc(#llvm.di_spot<1>)", newer)) == []
    assert codes(opened(f"{OP} loc(#arith.fastmath<fast>)", newer)) == ["bad-location"]


def test_an_import_says_which_attributes_are_locations(tmp_path):
    root = tmp_path / "Map.td"
    root.write_text(DEFINITIONS)
    assert run(["dialect", "import", str(root), "--tblgen", program("llvm-tblgen-22"), "-o", str(tmp_path / "p")]) == 0
    registry = Registry((tmp_path / "p",))
    for term in ("#map.pin<3>", "#map.trail<1 to 2>", "#map.left_out<1>"):
        checked = opened(f"{OP} loc({term})", registry)
        assert codes(checked) == []
        with pytest.raises(Refusal, match="`map` dialect's own location"):
            encode(checked)
    for term in ("#map.scale", "#map.legend<1 to 2>"):
        assert codes(opened(f"{OP} loc({term})", registry)) == ["bad-location"]


def test_an_edit_to_the_alias_changes_the_verdict():
    checked = document(f"{OP} loc(#l)\n#l = 1 : i8\n")
    assert codes(checked) == ["not-a-location"]
    replace(checked, "1 : i8", "#tile.spot<1>")
    finish(checked.settle())
    assert codes(checked) == []
    replace(checked, "#tile.spot<1>", "#arith.fastmath<fast>")
    finish(checked.settle())
    assert codes(checked) == ["not-a-location"]


def test_stripping_locations_leaves_nothing_to_refuse():
    expected = mlir_opt(OP, "--strip-debuginfo", "--emit-bytecode")
    assert encode(f"{OP} loc(#tile.spot<1>)", strip_locations=True).data == expected


@pytest.mark.parametrize("flags", [[], ["--custom"]])
def test_printing_keeps_it_with_the_aliases_in_its_body(tmp_path, flags):
    source, printed = tmp_path / "a.mlir", tmp_path / "b.mlir"
    source.write_text(f'#file = #tile.file<"a.py">\n#l = #tile<"spot" in #file>\n{OP} loc(#l)\n')
    assert run(["print", str(source), "--locations", "-o", str(printed), *flags]) == 0
    text = printed.read_text()
    assert text.index('#file = #tile.file<"a.py">') < text.index('loc(#tile<"spot" in #file>)')
    assert codes(document(text)) == []


def located_at(attribute, nested):
    """mlir-opt has no dialect with a location of its own, so this redirects a reference in what it wrote."""
    data = mlir_opt(f'"a.b"() {{x = {attribute}}} : () -> () loc("name"("a":1:2))', "--emit-bytecode")
    # Attribute 2 is the dictionary, 4 the name location, 5 its name, 6 its child and 8 the value of `x`.
    before, old, after = (varint(5), varint(6), varint(2)) if nested else (b"\x01", varint(4), varint(2))
    assert data.count(before + old + after) == 1
    return data.replace(before + old + after, before + varint(8) + after)


@pytest.mark.parametrize("nested", [False, True])
def test_bytecode_that_holds_one_is_not_damaged(nested):
    data = located_at("#tile.spot<1>", nested)
    assert "#tile.spot<1>)" in print_stored(read(data).unit, load_registry(), False, True)
    with pytest.raises(Refusal, match="`tile` dialect's own location"):
        rewrite(data)
    with pytest.raises(DamagedBytecode, match="a location"):
        read(located_at("#arith.fastmath<fast>", nested))
