"""The writer's bytes are those of mlir-opt, or it refuses; and it warns of what they lose."""

import gc
import random

import pytest

from irls.base.job import collector_paused, finish
from irls.bytecode.varint import varint, zigzag
from irls.bytecode.write.writer import EncodeOptions, Refusal
from irls.workspace.sizes import encode_part
from support import recorded_bytecode as recorded
from support.documents import document
from support.outside import mlir_opt
from support.recorded_bytecode import encode

CURRENT = [recording for recording in recorded.RECORDINGS if recording[1] == 22]


def check_bytes(text, *flags, **options):
    assert encode(text, **options).data == mlir_opt(text, "--emit-bytecode", *flags)


@pytest.mark.parametrize(("name", "release", "version"), CURRENT)
def test_samples_encode_as_recorded(name, release, version):
    encoded = encode(recorded.text(name), version=version)
    assert encoded.data == recorded.bytecode(name, release, version)


def test_recordings_are_what_mlir_opt_writes():
    assert [entry for entry in recorded.RECORDINGS if recorded.fresh(*entry) != recorded.bytecode(*entry)] == []


def test_varints_at_the_edges_of_their_widths():
    expected = {0: "01", 127: "ff", 128: "0202", 16383: "feff", 16384: "040002", 2**56: "000000000000000001"}
    assert {value: varint(value).hex() for value in expected} == expected
    assert [zigzag(value) for value in (0, -1, 1, -(2**63))] == [0, 1, 2, 2**64 - 1]


def random_region(chance, visible, depth, names):
    """Unregistered ops, whose regions are graphs: any op may use any value of its region or of one around it."""
    groups = [(f"%v{next(names)}", chance.choice([0, 1, 1, 1, 3])) for _ in range(chance.randrange(1, 7))]
    visible = [*visible, *[f"{name}#{index}" for name, count in groups for index in range(count)]]
    lines = []
    for name, count in groups:
        operands = chance.choices(visible[-8:], k=chance.randrange(4)) if visible else []
        regions = []
        for _ in range(chance.choice([0, 0, 1, 2]) if depth else 0):
            argument = f"%a{next(names)}"
            outer = visible if chance.random() < 0.7 else []
            regions.append(
                f"{{\n^entry({argument}: i1):\n{random_region(chance, [*outer, argument], depth - 1, names)}}}"
            )
        lines.append(
            (f"{name}:{count} = " if count else "")
            + f'"{chance.choice("abc")}.op{chance.randrange(60)}"({", ".join(operands)})'
            + (f" ({', '.join(regions)})" if regions else "")
            + f" {{k = #{chance.choice('abc')}.n{chance.randrange(90)}}}"
            + f" : ({', '.join(['i1'] * len(operands))}) -> ({', '.join(['i1'] * count)})\n"
        )
    return "".join(lines)


@pytest.mark.parametrize("seed", range(12))
def test_random_graphs_get_the_same_numbers_ranks_and_use_orders(seed):
    text = random_region(random.Random(seed), [], 4, iter(range(10**6)))
    version = 6 - seed % 7
    check_bytes(text, f"--emit-bytecode-version={version}", version=version)


def test_many_use_orders_on_one_op_come_in_the_order_of_a_hash_table_that_grew():
    uses = ", ".join(f"%v#{index}, %v#{index}" for index in range(130))
    check_bytes(
        f'"t.use"({uses}) : ({", ".join(["i1"] * 260)}) -> ()\n%v:130 = "t.def"() : () -> ({", ".join(["i1"] * 130)})'
    )


def test_tables_are_regrouped_by_dialect_within_three_index_widths():
    listed = ", ".join(f"#{'abc'[n % 3]}.n{n}" for n in range(0, 600))
    check_bytes(
        f'"t.first"() {{k = [{listed}]}} : () -> ()\n'
        + '"t.op"() : () -> ()\n' * 16_400
        + '"t.last"() {k = #b.z} : () -> ()'
    )


@pytest.mark.parametrize(
    "text", ["", "// nothing\n", "module {}\nmodule {}", '\r\n\t"a.b"() : () -> ()\r"a.c"() : () -> ()']
)
def test_implicit_modules_and_line_ends(text):
    check_bytes(text)


def test_byte_order_mark_changes_nothing():
    text = '"a.b"() : () -> ()'
    assert encode("\ufeff" + text).data == mlir_opt(text, "--emit-bytecode")


def test_later_parts_keep_the_lines_of_the_whole_file():
    text = '"a.b"() : () -> ()\n// -----\n\n  "a.c"() : () -> ()\n'
    parsed = document(text)
    parts = [finish(encode_part(parsed, part, EncodeOptions(), "<stdin>")).data for part in parsed.parts]
    assert b"// -----\n".join(parts) == mlir_opt(text, "--emit-bytecode", "--split-input-file")


def test_stripping_locations_and_eliding_resources():
    check_bytes(recorded.text("locations"), "--strip-debuginfo", strip_locations=True)
    check_bytes(recorded.text("resources"), "--elide-resource-data-from-bytecode", elide_resources=True)


@pytest.mark.parametrize("length", range(1, 9))
def test_resource_section_is_padded_unless_it_is_aligned_by_chance(length):
    use = f'"t.op"() {{a = dense_resource<w> : tensor<1xi8>, b = #t.{"x" * length}}} : () -> ()'
    check_bytes(use + '\n{-# dialect_resources: { builtin: { w: "0x0800000001" } } #-}')


def test_external_groups_are_merged_by_name_and_kept_when_empty():
    text = '{-# external_resources: { a: {x: true}, empty: {}, b: {y: "s"}, a: {z: false} } #-}'
    data = mlir_opt(text, "--emit-bytecode")
    assert encode(text).data == recorded.rewrite(data).data == data


def test_large_blob_is_handed_on_without_a_copy():
    parsed = document(f'"t.op"() {{w = dense<"0x{"0102" * 2**15}"> : tensor<{2**16}xi8>}} : () -> ()')
    payload = parsed.parts[0].unit.body.runs[0].items[-1].get("w").data
    assert any(chunk is payload for chunk in encode(parsed).chunks)


def test_deep_nesting_and_long_chains_need_no_recursion():
    chain = "".join(f'#l{n + 1} = loc(callsite("f" at #l{n}))\n' for n in range(3000))
    nest = '"t.op"() ({\n' * 1500 + "}) : () -> ()\n" * 1500
    data = encode(f'#l0 = loc("a")\n{chain}{nest}"t.end"() : () -> () loc(#l3000)').data
    assert recorded.rewrite(data).data == data


def test_edits_leave_no_trace_in_the_bytes():
    text = recorded.text("structure")
    parsed = document(text)
    encode(parsed)
    at = text.index("%x = arith.addi %acc, %i")
    parsed.edit(at, at + len("%x = arith.addi %acc, %i"), "\n%x = arith.muli %n, %n")
    assert encode(parsed).data == mlir_opt(parsed.buffer.text(), "--emit-bytecode")
    parsed.edit(at, at + len("\n%x = arith.muli %n, %n"), "%x = arith.addi %acc, %i")
    assert encode(parsed).data == recorded.bytecode("structure")


def test_result_is_kept_until_the_next_edit():
    parsed = document('"a.b"() : () -> ()')
    first = encode(parsed)
    assert encode(parsed) is first
    parsed.edit(0, 0, "\n")
    assert encode(parsed) is not first


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("%x = acme.custom 1 : i32", "syntax of `acme.custom` is not known"),
        ('"test.op"() : () -> ()', "no pack for `test.op`"),
        ('"a.b"() {k = #test.attr_ugly< begin 5 end>} : () -> ()', "#test.attr_ugly"),
        ('"a.b"(%gone) : (i1) -> ()', "%gone"),
    ],
)
def test_refuses_what_it_cannot_be_sure_of(text, reason):
    with pytest.raises(Refusal, match=reason) as caught:
        encode(text)
    assert caught.value.place is not None


@pytest.mark.parametrize("text", ['"mpmd.op"() : () -> ()', '"a.b"() {k = #mpmd.mesh<[]>} : () -> ()'])
def test_dialects_that_only_jaxlib_registers_are_refused_for_its_producer_alone(text):
    check_bytes(text)
    with pytest.raises(Refusal, match=r"no pack for .*`mpmd"):
        encode(text, producer="MLIR23.0.0git")


SHARED_DISTINCT = (
    '"a.b"() {g = #llvm.access_group<id = distinct[0]<>>, d = #llvm.alias_scope_domain<id = distinct[0]<>>} : () -> ()'
)
SKIPPED_RESOURCE = """"a.b"() {a = dense_resource<x> : tensor<1xi8>,
  b = #dlti.dl_entry<"k", [dense_resource<x> : tensor<1xi8>, dense_resource<y> : tensor<1xi8>]>} : () -> ()
{-# dialect_resources: { builtin: { x: "0x0100000001", y: "0x0100000002" } } #-}"""
SPLIT_FILE = """"a.b"() {u = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <"a" in "b">,
  isOptimized = false, emissionKind = None, splitDebugFilename = "a.dwo">} : () -> ()"""


@pytest.mark.parametrize(
    ("text", "version", "code", "named"),
    [
        ('"a.queue"() <{depth = 4}> : () -> ()', 4, "lost-property", "`depth`"),
        ('%a = "a.b"() : () -> i8\n%b = llvm.add %a, %a overflow<nsw> : i8', 4, "lost-property", "`overflowFlags`"),
        ('"builtin.module"() <{colour = 1}> ({^b:}) : () -> ()', 6, "unknown-property", "`colour`"),
        (SHARED_DISTINCT, 6, "split-distinct", "distinct[0]"),
        (SKIPPED_RESOURCE, 6, "lost-resource", "`y`"),
        (SPLIT_FILE, 6, "lost-field", "splitDebugFilename"),
        ('"a.b"() : () -> () loc("f":3:0 to :5)', 6, "lost-field", "end column"),
    ],
)
def test_warns_of_a_loss_and_still_writes_the_same_bytes(text, version, code, named):
    encoded = encode(text, version=version)
    (warning,) = encoded.warnings
    assert (warning.code, warning.severity) == (code, "warning")
    assert named in warning.message
    assert encoded.data == mlir_opt(text, "--emit-bytecode", f"--emit-bytecode-version={version}")


@pytest.mark.parametrize("name", recorded.NAMES)
def test_no_warning_where_nothing_is_lost(name):
    assert encode(recorded.text(name)).warnings == []


def test_encoding_leaves_no_cycles_for_the_collector():
    parsed = document(recorded.text("structure"))
    encode(parsed)
    with collector_paused():
        gc.collect()
        encode(parsed, version=5)
        assert gc.collect() == 0
