"""In these texts `«»` marks a definition, `⟦⟧` a use, and `$0` the cursor."""

import random
import re
import subprocess
import sys
from textwrap import dedent

import pytest

from irls.base.diagnostic import InputError
from irls.base.job import finish
from irls.ide.edits import apply_edits
from irls.ide.navigation.calls import callable_at, incoming_calls, outgoing_calls
from irls.ide.navigation.links import Target, links, target_at
from irls.ide.navigation.navigation import definition, occurrences
from irls.ide.navigation.rename import renamable_span, rename
from irls.specs.registry import load_registry
from irls.workspace.document import Document
from support.documents import document, marked
from support.outside import program, run_mlir_opt, shared

MARKS = "«»⟦⟧"


def check(text):
    text = dedent(text)
    doc, offset = marked(re.sub(f"[{MARKS}]", "", text))
    found = finish(occurrences(doc, offset))
    shown = doc.buffer.text()
    for each in reversed(found):
        left, right = MARKS[:2] if each.is_definition else MARKS[2:]
        shown = (
            shown[: each.span.start] + left + shown[each.span.start : each.span.end] + right + shown[each.span.end :]
        )
    assert shown == text.replace("$0", "")
    assert finish(definition(doc, offset)) == next((each.span for each in found if each.is_definition), None)


def test_value_is_told_from_its_namesakes_in_other_functions_comments_and_strings():
    check("""
        func.func @f(«%a»: i32) {
          // %a
          %b = arith.addi ⟦%a$0⟧, ⟦%a⟧ {note = "%a"} : i32
          return
        }
        func.func @g(%a: i32) -> i32 { return %a : i32 }
        """)


def test_results_of_a_group_share_one_name():
    check("""
        «%r»:2, %s = "t.def"() : () -> (i1, i1, i1)
        "t.use"(⟦%r⟧#0, ⟦%r$0⟧#1, %s) : (i1, i1, i1) -> ()
        """)


def test_loop_arguments_are_defined_in_the_header():
    check("""
        func.func @f(%n: index) {
          %r = scf.for %i = %n to %n step %n iter_args(«%acc» = %n) -> index {
            scf.yield ⟦%acc$0⟧ : index
          }
          return
        }
        """)


def test_names_in_unknown_and_broken_ops():
    check("""
        my.func @f(«%a»: !my.t) {
          %b = my.twice ⟦%a$0⟧ with ⟦%a⟧
          %c = arith.addi ⟦%a⟧,
          my.done %b
        }
        """)


def test_undefined_value_has_uses_and_no_definition():
    check('"t.use"(⟦%x$0⟧, ⟦%x⟧) : (i1, i1) -> ()')


def test_block():
    check("""
        func.func @f(%c: i1) {
          cf.cond_br %c, ⟦^a$0⟧, ⟦^a⟧
        «^a»:
          cf.br ⟦^a⟧
        }
        func.func @g() { cf.br ^a ^a: return }
        """)


def test_symbol_in_its_own_table_and_through_a_nested_reference():
    check("""
        func.func private @f()
        module @m {
          func.func private «@f»()
          func.func @g() { call ⟦@f⟧() : () -> () return }
        }
        "t.use"() {a = @m::⟦@f$0⟧, b = @f, c = #t.ref<@m::⟦@"f"⟧>} : () -> ()
        """)


def test_symbol_defined_in_generic_form():
    check("""
        "func.func"() <{function_type = () -> (), sym_name = «"f"», sym_visibility = "private"}> ({}) : () -> ()
        "t.use"() {a = ⟦@f$0⟧} : () -> ()
        """)


def test_symbol_of_an_unknown_dialect():
    check("""
        my.module «@adder»(in %a : i1) {
          my.output %a
        }
        my.module @top() {
          %x = my.call ⟦@adder$0⟧()
          my.run ⟦@adder⟧()
        }
        """)


def test_alias_in_ops_other_aliases_and_unknown_syntax_of_its_own_part():
    check("""
        «!t» = i32
        !tt = tuple<⟦!t$0⟧>
        %a = my.make ⟦!t⟧, !my.box<⟦!t⟧>, !tt
        // -----
        !t = i64
        """)


def test_location_alias_defined_below():
    check('"t.op"() : () -> () loc(⟦#loc$0⟧)\n«#loc» = loc(unknown)\n#loc1 = loc(unknown)')


def test_filecheck_variable_means_its_latest_capture():
    check("""
        // CHECK: %[[A:.*]] = first
        // CHECK: %[[«A»:[a-z0-9]+]] = second
        // CHECK-SAME: load %m[%[[⟦A$0⟧]]], [[#⟦A⟧+1]], [[AB]]
        """)


def test_filecheck_variable_keeps_to_the_prefixes_of_its_run():
    check("""
        // RUN: mlir-opt %s | FileCheck %s --check-prefixes=CHECK,FAST
        // RUN: mlir-opt %s | FileCheck %s --check-prefix SLOW
        // CHECK: [[«X»:.*]]
        // SLOW: [[X:.*]]
        // FAST: [[⟦X$0⟧]]
        """)


def renamed(text, name):
    doc, offset = marked(text)
    return apply_edits(doc.buffer.text(), finish(rename(doc, offset, name)))


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("%a$0:2 = my.def\nmy.use %a#1", "b", "%b:2 = my.def\nmy.use %b#1"),
        ("%0$0 = my.def\nmy.use [%0-1]", "%b", "%b = my.def\nmy.use [%b -1]"),
        ("my.op {\n  my.br ^a\n^a$0:\n}", "^b", "my.op {\n  my.br ^b\n^b:\n}"),
        ("#a$0 = 1\nmy.use #a", "one", "#one = 1\nmy.use #one"),
        ("module @a$0 {}\nmy.use to(@a)", "a b", 'module @"a b" {}\nmy.use to(@"a b")'),
        (
            '"t.def"() {sym_name = "a"} : () -> ()\nmy.use(@a$0)',
            "@b",
            '"t.def"() {sym_name = "b"} : () -> ()\nmy.use(@b)',
        ),
        ("// CHECK: [[A$0:.*]] [[A]]", "B", "// CHECK: [[B:.*]] [[B]]"),
    ],
)
def test_rename_with_or_without_the_sigil(text, name, expected):
    assert renamed(text, name) == expected


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("%a$0 = my.def\n%b = my.def", "b", "already"),
        ("%b = my.def\nmy.op {\n  %a$0 = my.def\n}", "b", "already"),
        ("%a$0 = my.def\nmy.op {\n  %b = my.def\n}", "b", "already"),
        ("my.op {\n^a$0:\n^b:\n}", "b", "already"),
        ("module @a$0 {}\nmodule @b {}", "b", "already"),
        ("!a$0 = i1\n!b = i1", "b", "already"),
        ("%a$0 = my.def", "1x", "not a valid name"),
        ("%a$0 = my.def", "@b", "not a valid name"),
        ("#a$0 = 1", "b.c", "dialects"),
        ("my.d$0ef", "b", "no name"),
    ],
)
def test_rename_is_refused(text, name, reason):
    with pytest.raises(InputError, match=reason):
        renamed(text, name)


def test_name_in_a_sibling_scope_is_no_clash():
    assert renamed("my.op {\n  %a$0 = my.def\n}\nmy.op {\n  %b = my.def\n}", "b").count("%b") == 2


def test_corpus_files_print_the_same_after_renaming():
    chance = random.Random(2)
    for path in chance.sample(sorted(shared("corpus/core").glob("*.mlir")), 15):
        text = original = re.sub(r"(?m)^\s*//.*", "", path.read_text())
        for number in range(4):
            doc = document(text)
            sites = [found.start() for found in re.finditer(r"[%^#!]\w", text) if renamable_span(doc, found.start())]
            if sites:
                text = apply_edits(text, finish(rename(doc, chance.choice(sites), f"fresh{number}")))
        printed = run_mlir_opt(text)
        assert (printed.returncode, printed.stdout) == (0, run_mlir_opt(original).stdout), path


CALLS = """
    func.func private @leaf()
    func.func @middle$0() {
      call @leaf() : () -> ()
      call @leaf() : () -> ()
      return
    }
    func.func @top() {
      scf.execute_region { func.call @middle() : () -> () scf.yield }
      return
    }
    """


def test_call_hierarchy():
    doc, offset = marked(CALLS)
    assert finish(callable_at(doc, offset)).name == "@middle"
    assert [(c.other.name, len(c.sites)) for c in finish(incoming_calls(doc, offset))] == [("@top", 1)]
    assert [(c.other.name, len(c.sites)) for c in finish(outgoing_calls(doc, offset))] == [("@leaf", 2)]


def test_location_links_to_a_file_that_exists(tmp_path):
    (tmp_path / "model.py").touch()
    doc, offset = marked('my.op loc(callsite("gone.py":1:1 at "mo$0del.py":12:3))')
    target = Target(tmp_path.resolve() / "model.py", 12, 3)
    (link,) = finish(links(doc, [tmp_path]))
    assert (doc.buffer.text(link.span.start, link.span.end), link.target) == ('"model.py":12:3', target)
    assert target_at(doc, offset, [tmp_path]) == target


def test_imported_op_is_defined_in_its_td_file(tmp_path):
    tblgen = program("llvm-tblgen-22")
    definitions = tmp_path.resolve() / "Bell.td"
    definitions.write_text(
        'include "mlir/IR/OpBase.td"\n'
        'def Bell : Dialect { let name = "bell"; }\n'
        'def RingOp : Op<Bell, "ring"> { let assemblyFormat = "attr-dict"; }\n'
    )
    command = ["dialect", "import", definitions, "--tblgen", tblgen, "-o", tmp_path / "packs"]
    subprocess.run([sys.executable, "-m", "irls", *command], check=True, capture_output=True)
    doc = Document("bell.ring", load_registry((tmp_path / "packs",)))
    finish(doc.repair())
    assert target_at(doc, 2, []) == Target(definitions, 3)
