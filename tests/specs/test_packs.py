"""The shipped packs, and the translation of C++ that makes them."""

import json
import re

import pytest

from irls.cli.main import run
from irls.importer.assemble import pack_text
from irls.importer.classes import ClassIndex
from irls.importer.tool import installed_includes
from irls.importer.translate import Translator
from irls.printer.terms import term_text
from irls.specs import constraints
from irls.specs.op_parser import OpState
from irls.specs.registry import SHIPPED, Registry, load_registry
from irls.specs.spec import Constraint, OpSpec
from support.outside import ROOT, missing, mlir_opt, program, run_mlir_opt

TYPES = [
    "i1",
    "si8",
    "index",
    "bf16",
    "complex<f32>",
    "vector<f32>",
    "vector<4xi32>",
    "vector<2x[4]xf32>",
    "tensor<?xi1>",
    "tensor<*xf32>",
    "memref<4xf32>",
    "!llvm.ptr",
    "!async.token",
]


@pytest.mark.parametrize("release", [19, 22])
def test_every_shipped_definition_loads(release):
    registry = load_registry(release=release)
    for dialect in [path.stem for path in SHIPPED.glob(f"{release}/*.json")]:
        assert all(isinstance(registry.op(name), OpSpec) for name in registry.op_names(dialect))
        assert all(registry.type_spec(dialect, name) for name in registry.type_names(dialect))
        assert all(registry.attribute_spec(dialect, name) for name in registry.attribute_names(dialect))
    assert registry.problems == []


def test_every_dialect_of_mlir_opt_has_a_pack():
    names = run_mlir_opt("", "--show-dialects").stdout.decode().partition(":")[2].strip().split(",")
    assert [name for name in names if not load_registry().knows_dialect(name) and not name.startswith("test")] == []


def test_shipped_packs_hold_no_prose_and_no_cpp():
    for path in [*SHIPPED.glob("19/*.json"), *SHIPPED.glob("22/*.json")]:
        assert not re.search(r'"(summary|description)":|\$_self|\$_builder|llvm::', path.read_text()), path.name


def test_a_pack_is_read_only_when_its_dialect_is_used(monkeypatch):
    opened = []
    read_bytes = type(SHIPPED).read_bytes
    monkeypatch.setattr(type(SHIPPED), "read_bytes", lambda path: opened.append(path.name) or read_bytes(path))
    Registry().op("arith.addi")
    assert opened == ["arith.json"]


def test_a_changed_pack_gives_a_new_registry(tmp_path):
    before = load_registry((tmp_path,))
    assert load_registry((tmp_path,)) is before
    (tmp_path / "tiny.json").write_text('{"format": 1, "dialect": "tiny", "ops": {"nop": {}}}')
    assert load_registry((tmp_path,)).op("tiny.nop").registered


def test_the_text_of_a_pack_does_not_depend_on_the_order_of_its_entries():
    ops = {name: {"operands": [["x", {"arity": "variadic"}]]} for name in "ab"}
    pack = {"format": 1, "dialect": "d", "enums": {}, "attributes": {}, "types": {}}
    text = pack_text(pack | {"ops": ops})
    assert text == pack_text(pack | {"ops": dict(reversed(ops.items()))})
    assert json.loads(text)["shared"] == [{"arity": "variadic"}]


def test_record_layouts_match_the_code_that_mlir_generated():
    include = (installed_includes(program("llvm-tblgen-22")) or missing("MLIR's headers are not installed"))[0]
    registry = load_registry()
    specs = [registry.op(name) for dialect in registry.dialect_names() for name in registry.op_names(dialect)]
    by_class = {spec.class_name: spec for spec in specs}
    compared = 0
    for path in (include / "mlir").rglob("*.cpp.inc"):
        # Each class's code ends with its name.
        pieces = re.split(r"\nMLIR_DEFINE_EXPLICIT_TYPE_ID\(([\w:]+)\)", path.read_text())
        for code, class_name in zip(pieces[::2], pieces[1::2], strict=False):
            written = re.findall(r"write(Optional)?Attribute\(prop\.(\w+)\)", code)
            spec = by_class.get("::" + class_name.lstrip(":"))
            if spec is not None and spec.attributes:
                fields = registry.descriptor(spec).fields[: len(spec.attributes)]
                assert [("Optional" * x.descriptor.optional, x.name) for x in fields] == written, spec.name
                compared += 1
    assert compared > 1000


@pytest.mark.parametrize("op", ["arith.addi", "arith.negf", "math.ctlz", "llvm.fneg", "complex.neg", "index.add"])
def test_operand_constraints_agree_with_mlir_opt(op):
    registry = load_registry()
    spec = registry.op(op)
    count = len(spec.operands)
    uses = ", ".join(["%x"] * count)
    parts = [
        f'func.func @f(%x: {t}) {{ %0 = "{op}"({uses}) : ({", ".join([t] * count)}) -> {t} return }}' for t in TYPES
    ]
    report = run_mlir_opt("\n// -----\n".join(parts), "--split-input-file").stderr.decode()
    rejected = {TYPES[int(line) // 2] for line in re.findall(r":(\d+):\d+: error: .* operand #0 must be", report)}
    verdicts = {text: constraints.judge(spec.operands[0].constraint, registry.read_type(text)) for text in TYPES}
    assert verdicts == {text: text not in rejected for text in TYPES}


def test_a_term_of_an_unknown_dialect_is_not_judged():
    registry = load_registry()
    constraint = registry.op("arith.addi").operands[0].constraint
    verdicts = [constraints.judge(constraint, registry.read_type(x)) for x in ("!a.b", "tensor<!a.b>", "memref<!a.b>")]
    assert verdicts == [None, None, False]


@pytest.mark.parametrize(
    ("op", "source", "derived"),
    [
        ("arith.cmpi", "vector<[2]xi8>", "vector<[2]xi1>"),
        ("memref.load", "memref<2xf16>", "f16"),
        ("tensor.from_elements", "tensor<2xi8>", "i8 i8"),
        ("vector.interleave", "vector<f32>", "vector<2xf32>"),
        ("vector.interleave", "vector<3x[2]xf32>", "vector<3x[4]xf32>"),
        ("llvm.cmpxchg", "i64", "!llvm.struct<(i64, i1)>"),
        ("memref.load", "i32", ""),
    ],
)
def test_type_relations_derive_types(op, source, derived):
    registry = load_registry()
    relation = [x for x in registry.op(op).relations if x.kind == "derived"][-1]
    found = constraints.derive(relation, registry.read_type(source)) or ()
    assert " ".join(map(term_text, found if isinstance(found, tuple) else [found])) == derived


@pytest.mark.parametrize(
    ("code", "verdicts"),
    [
        ("::llvm::isa<::mlir::VectorType>($_self) && ::llvm::cast<VectorType>($_self).getRank() > 1", [False, True]),
        ("[](Type t) { return t.isF32(); }(getElementTypeOrSelf($_self))", [False, True]),
        ("$_self.isSignlessInteger(8) || isSpecial($_self)", [True, None]),
        ("!$_self.isInteger(8) && isSpecial($_self)", [False, None]),
        ("for (;;) {", [None, None]),
    ],
)
def test_cpp_that_is_not_understood_leaves_only_its_own_part_open(code, verdicts):
    registry = load_registry()
    constraint = Constraint(Translator(ClassIndex(), "::mlir").code(code), registry)
    assert [constraints.judge(constraint, registry.read_type(x)) for x in ("i8", "vector<2x2xf32>")] == verdicts


def test_defaults_are_those_that_mlir_opt_fills_in():
    registry = load_registry()
    dialects = [path.stem for path in SHIPPED.glob("22/*.json")]
    names = [name for dialect in dialects for name in registry.op_names(dialect) if registry.op(name).property_index]
    ops = "".join(f'"{name}"() : () -> ()\n' for name in names)
    flags = ("--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0", "--mlir-print-op-generic")
    expected = dict(re.findall(r'(?m)^  "([^"]+)"\(\)(?: <(.*)>)? :', mlir_opt(ops, *flags).decode()))
    for name in names:
        form = registry.form(OpState(registry.op(name)))
        shown = registry.descriptor(form.name).to_attribute(form.properties.data)
        assert (term_text(shown) if shown else "") == expected[name], name


def test_the_manual_has_the_current_coverage_table(capfd):
    assert run(["dialect", "list", "--format", "markdown"]) == 0
    manual = (ROOT / "docs" / "dialects.md").read_text(encoding="utf-8")
    current, listed = [
        {name: counts for name, counts in re.findall(r"(?m)^\| (\w+) \| (\d[\d, |]*) \|$", text)}
        for text in (capfd.readouterr().out, manual)
    ]
    totals = listed.pop("all")
    advice = "replace the table with `irls dialect list --format markdown`"
    # A dialect that keeps its pack in its own folder can be added without an edit to the manual.
    assert listed.keys() >= {path.stem for path in (SHIPPED / "22").glob("*.json")}, advice
    assert listed.items() <= current.items(), advice
    columns = zip(*[counts.replace(",", "").split(" | ") for counts in listed.values()], strict=True)
    assert totals == " | ".join(f"{sum(map(int, column)):,}" for column in columns), advice
