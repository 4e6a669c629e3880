"""Reading bytecode: other versions and releases, unknown dialects, and damaged files."""

import mmap
import random
from pathlib import Path

import pytest

from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.bytecode.encoding import Encoding
from irls.bytecode.layout import ATTRIBUTES
from irls.bytecode.read.container import BytecodeFile
from irls.bytecode.read.reader import read_bytecode
from irls.bytecode.refusal import DamagedBytecode, Refusal
from irls.bytecode.report.advice import advise
from irls.bytecode.report.views import VIEWS, Report
from irls.bytecode.varint import varint
from irls.ir.walk import walk
from irls.specs.registry import load_registry
from irls.workspace.loading import map_file
from irls.workspace.printing import print_stored
from support import recorded_bytecode as recorded
from support.outside import mlir_opt
from support.recorded_bytecode import encode, read, rewrite, skim

GENERIC = ("--mlir-print-op-generic", "--mlir-print-debuginfo")
CURRENT = [recording for recording in recorded.RECORDINGS if recording[1] == 22]


def printed(data):
    return print_stored(read(data).unit, load_registry(), False, True)


def patched(data, at, new):
    return data[:at] + new + data[at + len(new) :]


@pytest.mark.parametrize(("name", "release", "version"), CURRENT)
def test_writing_what_was_read_gives_the_same_bytes(name, release, version):
    data = recorded.bytecode(name, release, version)
    assert rewrite(data, version=version).data == data


@pytest.mark.parametrize("name", recorded.NAMES)
def test_mlir_opt_sees_the_same_ir_in_our_text_as_in_the_bytes(name):
    data = recorded.bytecode(name)
    assert mlir_opt(printed(data), *GENERIC) == mlir_opt(data, *GENERIC)


def test_segment_sizes_come_back_from_every_version():
    text = "func.func @f(%n: index) {\n  %m = memref.alloc(%n) : memref<?xf32>\n  return\n}"
    expected = mlir_opt(text, "--emit-bytecode")
    for version in range(7):
        assert rewrite(mlir_opt(text, "--emit-bytecode", f"--emit-bytecode-version={version}")).data == expected


def test_properties_of_release_19_become_those_of_22():
    assert rewrite(recorded.bytecode("old_layouts", release=19)).data == recorded.bytecode("old_layouts")


@pytest.mark.parametrize("version", [4, 6])
def test_integer_list_that_changed_class_since_release_19_is_upgraded(version):
    text = "%m = vector.constant_mask [2] : vector<4xi1>"
    data = mlir_opt(text, "--emit-bytecode", f"--emit-bytecode-version={version}", release=19)
    assert rewrite(data).data == mlir_opt(text, "--emit-bytecode")


def test_op_that_changed_since_release_19_prints_as_it_was_and_is_not_written_again():
    text = """func.func @f(%a: tensor<2x3x3x5xf32>, %b: tensor<6x6x5x2xf32>) {
      %0 = linalg.winograd_filter_transform m(4) r(3) ins(%a : tensor<2x3x3x5xf32>)
        outs(%b : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
      return
    }"""
    data = mlir_opt(text, "--emit-bytecode", release=19)
    assert mlir_opt(printed(data), *GENERIC, release=19) == mlir_opt(data, *GENERIC, release=19)
    with pytest.raises(Refusal, match=r"`MLIR19.*` gave `linalg\.winograd_filter_transform` do not fit MLIR 22"):
        rewrite(data)


def test_record_that_does_not_fit_names_the_op_the_producer_and_the_way_out():
    data = recorded.bytecode("old_layouts", release=19)
    data = data.replace(skim(data).producer.encode(), b"Acme-1")
    with pytest.raises(Refusal, match=r"`func\.func`.*`Acme-1`.*irls dialect import"):
        read(data)
    assert sum(row.size for row in Report(skim(data)).rows("symbol")) == len(data)


def test_use_orders_that_a_pass_left_are_kept():
    uses = [f'"t.use{n}"({"%two" if n == 4 else "%one"}) : (i8) -> ()' for n in range(9)]
    text = "\n".join(["%one = arith.constant 1 : i8", "%two = arith.constant 1 : i8", *uses])
    data = mlir_opt(text, "--cse", "--emit-bytecode")
    assert read(data).unit.origin.use_orders
    assert rewrite(data).data == data
    assert [warning.code for warning in rewrite(data, version=2).warnings] == ["lost-use-order"]


def test_dialect_version_and_ops_that_only_the_producer_knew_are_kept():
    data = mlir_opt('"test.return"() : () -> ()', "--emit-bytecode")
    assert read(data).unit.origin.dialect_versions == {"test": bytes([5, 1])}
    assert rewrite(data).data == data


def test_unknown_encodings_and_properties_give_structure_but_are_not_written_again():
    text = '%a = "test.constant"() <{value = 1 : i32}> : () -> i32\n'
    text += '"t.use"(%a) {k = #test.attr_params<1, 2>} : (i32) -> ()'
    data = mlir_opt(text, "--emit-bytecode")
    loaded = read(data)
    _, constant, use = walk(loaded.unit.root)
    assert (constant.name, use.name, use.operands) == ("test.constant", "t.use", constant.results)
    assert "`test`" in loaded.opaque
    assert not loaded.layout.complete
    with pytest.raises(Refusal, match="not known"):
        rewrite(data)


def test_distinct_inside_an_unregistered_attribute_is_only_text():
    data = mlir_opt('"t.a"() {a = #dlti.dl_entry<"k", #t.note<distinct[7]<>>>} : () -> ()', "--emit-bytecode")
    assert rewrite(data).data == data


def test_distinct_attributes_of_different_text_entries_stay_apart():
    text = '"t.a"() {a = #llvm.access_group<id = distinct[0]<>>, b = #llvm.access_group<id = distinct[1]<>>} : () -> ()'
    op = walk(read(encode(text).data).unit.root)[1]
    assert op.get("a") is not op.get("b")


def test_blobs_are_mapped_and_not_copied(tmp_path):
    payload = random.Random(0).randbytes(2**15).hex()
    type_ = f"tensor<{2**15}xi8>"
    text = f'"t.a"() {{d = dense<"0x{payload}"> : {type_}, r = dense_resource<w> : {type_}}} : () -> ()'
    path = tmp_path / "weights"
    text += f'\n{{-# dialect_resources: {{builtin: {{w: "0x01000000{payload}"}}}} #-}}'
    path.write_bytes(mlir_opt(text, "--emit-bytecode"))
    unit = read(map_file(path)).unit
    blobs = [walk(unit.root)[1].get("d").data, unit.resources()[0].value.data]
    assert [(type(blob.obj), blob.hex()) for blob in blobs] == [(mmap.mmap, payload)] * 2


def test_sections_may_come_in_any_order():
    data = recorded.bytecode("structure")
    header, *sections = [data[section.start : section.start + section.size] for section in skim(data).sections]
    assert rewrite(header + b"".join(reversed(sections))).data == data


def test_newer_format_is_refused_by_name():
    with pytest.raises(Refusal, match=r"`MLIR22\.1\.8` wrote bytecode version 7"):
        read(patched(recorded.bytecode("types"), 4, varint(7)))


def test_damage_is_reported_with_section_offset_and_expectation():
    data = recorded.bytecode("structure")
    sections = {section.name: section for section in skim(data).sections}
    # After the section's ID, its two-byte length and the count of top-level ops comes the root's name.
    at = sections["IR"].start + 4
    with pytest.raises(DamagedBytecode, match=rf"section 4 \(IR\), at byte {at}: expected .* op name, but it is 127"):
        read(patched(data, at, varint(127)))
    with pytest.raises(DamagedBytecode, match=r"expected section 8 \(properties\)"):
        read(data[: sections["properties"].start])


def test_false_count_is_refused_before_anything_is_allocated():
    data = recorded.bytecode("types")
    start = next(section.start for section in skim(data).sections if section.name == "strings")
    with pytest.raises(DamagedBytecode, match="string count to fit"):
        read(patched(data, start + 2, varint(2**60)))


def test_entry_that_contains_itself_is_refused():
    parsed = encode('"t.a"() {k = [unit]} : () -> ()')
    (index,) = [index for term, index in parsed.layout.term_indices.items() if type(term).__name__ == "ArrayAttr"]
    start = BytecodeFile(parsed.data).entry_starts[ATTRIBUTES][index]
    with pytest.raises(DamagedBytecode, match="contains itself"):
        read(patched(parsed.data, start + 2, varint(index)))


def test_every_truncation_is_refused():
    data = recorded.bytecode("resources")
    for length in range(len(data)):
        with pytest.raises(DamagedBytecode):
            read(data[:length])


@pytest.mark.parametrize("name", recorded.NAMES)
def test_changed_bytes_give_a_result_or_an_input_error(name):
    data = recorded.bytecode(name)
    chance = random.Random(name)
    outcomes = set()
    for _ in range(60):
        at = chance.randrange(4, len(data))
        changed = patched(data, at, bytes([chance.choice([data[at] ^ 2, data[at] ^ 4, chance.randrange(256)])]))
        try:
            report = Report(skim(changed))
            assert [sum(row.size for row in report.rows(view)) for view in VIEWS] == [len(data)] * len(VIEWS)
            advise(report, None)
            printed(changed)
            rewrite(changed)
            outcomes.add("read")
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("name", ["locations", "debug_info", "structure"])
def test_the_short_cut_for_positions_reads_what_the_encoding_does(name):
    data = (Path(__file__).parent / "samples" / f"{name}.22.v6.mlirbc").read_bytes()
    # Any callback turns the short cut off.
    quick, plain = (finish(read_bytecode(data, load_registry(), given)).layout for given in ((), (Encoding(),)))
    assert [op.location for op in quick.ops] == [op.location for op in plain.ops]
    for ours, theirs in zip(quick.tables, plain.tables, strict=True):
        rows = range(len(theirs.sizes))
        assert ([*map(ours.children_of, rows)], ours.references) == (
            [*map(theirs.children_of, rows)],
            theirs.references,
        )
    assert quick.term_indices == plain.term_indices
