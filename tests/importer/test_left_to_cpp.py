"""An import makes nothing worse: what a `.td` file leaves to C++ raises no error, and costs no file its size."""

from pathlib import Path

import pytest

from irls.base.job import finish
from irls.cli.main import run
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.specs.registry import Registry
from irls.workspace.document import Document
from support.outside import program

HERE = Path(__file__).parent
# Never regenerate this pack: it stands for those that users made in the second format.
FORMAT_2 = HERE / "format2"
ARGUMENTS = "%t: !loom.i8, %i: i32, %f: f32"


@pytest.fixture(scope="module", params=["stored", "fresh"])
def registry(request, tmp_path_factory):
    if request.param == "stored":
        return Registry((FORMAT_2,))
    folder = tmp_path_factory.mktemp("packs")
    root = HERE / "definitions" / "Loom.td"
    assert run(["dialect", "import", str(root), "--tblgen", str(program("llvm-tblgen-22")), "-o", str(folder)]) == 0
    return Registry((folder,))


def found(registry, body, severity="error"):
    document = Document(f"func.func @f({ARGUMENTS}) {{\n{body}\nreturn\n}}\n", registry, True)
    finish(document.settle())
    return [each for each in diagnostics(document) if each.severity == severity]


@pytest.mark.parametrize(
    "body",
    [
        "loom.cut %t : i8",
        "loom.cut %t : l8",
        "loom.look %t : thin",
        "%k = loom.tie : knot",
        "loom.dip <red>",
        '"x.use"() {a = #loom.bath<<red>>} : () -> ()',
        "%c = loom.constant #loom.count<3 : i8> : !loom.count\nloom.cut %c : !loom.count",
        "%c = loom.constant #loom.count<3 : i8>",
        "%x = loom.first %i, %f : i32, f32\n%y = arith.addi %x, %i : i32",
        '%x = "loom.first"(%i) : (i32) -> i32',
        "%x:2 = loom.copy %i, %f : i32, f32\n%y = arith.addf %x#1, %f : f32",
        "loom.pattern {\n  @a -> @b,\n  @c -> @d\n}",
        "loom.pattern {\n  cut twice\n  [0, 9] = %i\n}",
        "loom.pattern {\n  0: ^one(%i : i32),\n  1: ^two\n}",
        "loom.frame {\n  dip #dyes.red\n}",
        "loom.row {\n  loom.dip #dyes.red\n}",
        "loom.frame {\n  loom.call @f\n}",
        '%s = "x.make"() : () -> !loom.spool<long>',
    ],
)
def test_valid_text_has_no_error_or_warning(registry, body):
    assert found(registry, body) + found(registry, body, "warning") == []


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("loom.look %i : f32", "type-mismatch"),
        ("loom.cut %i : !loom.i8", "type-mismatch"),
        ("%c = loom.constant #loom.count<3 : i8> : !loom.count\n%y = arith.addi %c, %i : i32", "type-mismatch"),
        ("%x = loom.first %f, %i : f32, i32\n%y = arith.addi %x, %i : i32", "type-mismatch"),
        ('%x = "loom.first"(%i, %f) : (i32, f32) -> f32', "type-relation"),
        ("loom.pattern {\n  %y = arith.addi %f, %f : i32\n}", "type-mismatch"),
        ("%k = loom.tie : i32", "type-constraint"),
        ("loom.call @absent", "undefined-symbol"),
        ('"x.use"() {a = #loom.count 3} : () -> ()', "syntax"),
    ],
)
def test_what_the_definitions_do_say_is_still_checked(registry, body, code):
    assert found(registry, body)[0].code == code


@pytest.mark.parametrize("body", ["loom.weave %i", '"loom.weave"(%i) : (i32) -> ()'])
def test_an_op_that_the_import_lacks_says_so(registry, body):
    (warning,) = found(registry, body, "warning")
    assert "`loom.weave` is not among the imported ops" in warning.message
    assert "partial" in warning.message
    assert found(registry, body) + found(registry, body, "hint") == []


@pytest.mark.parametrize(
    "text",
    [
        '%t = "x.make"() : () -> tuple<!loom.i8>',
        '"loom.weave"() <{rows = 2 : i8}> : () -> ()',
        '"loom.tense"() <{tension = "high"}> : () -> ()',
    ],
)
def test_generic_form_keeps_the_bytes_that_it_had_without_the_pack(text, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    Path("a.mlir").write_text(text)
    assert run(["encode", "a.mlir", "-o", "before.mlirbc"]) == 0
    assert run(["encode", "--dialects", str(FORMAT_2), "a.mlir", "-o", "after.mlirbc"]) == 0
    assert "the `loom` dialect's own tool may write other bytes" in capfd.readouterr().err
    assert Path("after.mlirbc").read_bytes() == Path("before.mlirbc").read_bytes()
    assert run(["print", "--dialects", str(FORMAT_2), "after.mlirbc"]) == 0
    assert text.removeprefix("%t = ") in capfd.readouterr().out


def test_a_term_that_is_stored_as_written_has_its_aliases_spelt_out(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    Path("a.mlir").write_text('!a = i8\n!b = !loom.braid<!a>\n%t = "x.make"() : () -> !loom.braid<!b, "!a">')
    assert run(["encode", "--dialects", str(FORMAT_2), "a.mlir", "-o", "a.mlirbc"]) == 0
    assert b'!loom.braid<!loom.braid<i8>, "!a">\0' in Path("a.mlirbc").read_bytes()
    copies = "".join(f"!a{n + 1} = !loom.braid<{f'!a{n}, ' * 100}>\n" for n in range(2))
    for head in ("!a2 = !loom.braid<!a2>\n", f"!a0 = !loom.braid<{'x' * 10000}>\n{copies}"):
        Path("a.mlir").write_text(head + '%t = "x.make"() : () -> !a2')
        assert run(["encode", "--dialects", str(FORMAT_2), "a.mlir", "-o", "a.mlirbc"]) == 1
        assert "limit" in capfd.readouterr().err
