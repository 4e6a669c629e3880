import random
import re
import subprocess
import sys
from textwrap import dedent

import pytest

from irls.base.diagnostic import Span
from irls.base.job import finish
from irls.ide.edits import apply_edits
from irls.ide.formatting import format_edits
from support.documents import document
from support.outside import run_mlir_opt, shared


def formatted(text, span=None):
    return apply_edits(text, finish(format_edits(document(text), span)))


def check(text, expected=None):
    text, expected = dedent(text), dedent(expected or text)
    assert formatted(text) == expected
    assert formatted(expected) == expected


def test_indentation_follows_regions_and_labels():
    check(
        """
        func.func @f(%c: i1) {
        scf.if %c {
        // inside
           } else {
                // also inside
        }
              cf.br ^next
            ^next:
        return
          }
        """,
        """
        func.func @f(%c: i1) {
          scf.if %c {
        // inside
          } else {
            // also inside
          }
          cf.br ^next
        ^next:
          return
        }
        """,
    )


def test_spacing_within_a_line():
    check(
        "func.func   @f( %a:i32 ,%b: i32 )->i32{\n\t%c=arith.addi %a,%b:i32   \n  return %c :i32// sum \n}",
        "func.func @f(%a: i32, %b: i32) -> i32 {\n  %c = arith.addi %a, %b : i32\n  return %c : i32 // sum\n}\n",
    )


def test_groups_locations_and_nested_symbols_keep_their_colons():
    check('%r:2 = "t.op"() {s = @a::@b} : () -> (i1, i1) loc("f":1:2)\n')


def test_strings_and_the_bodies_of_dialect_terms_are_untouched():
    check('"t.op"() {a = "x  ,y", b = #t.b<1,2  ( 3 )>} : () -> !t.c<(a)->b ,c>\n')


def test_continuation_lines_move_with_their_op():
    check(
        '    "t.op"() {a = 1,\n              b = 2}\n    : () -> ()\n',
        '"t.op"() {a = 1,\n          b = 2}\n  : () -> ()\n',
    )


def test_aligned_check_lines_stay():
    check("module {\n      // CHECK: a\n // CHECK-SAME: b\n}\n")


def test_unknown_ops_are_formatted_and_broken_ones_only_indented():
    check(
        "my.loop  %i {\nmy.yield   %i\n%x = arith.addi  %i,\n}\n",
        "my.loop %i {\n  my.yield %i\n  %x = arith.addi  %i,\n}\n",
    )


def test_part_with_an_open_brace_is_left_alone():
    check("module {\n    module  {\n}\n// -----\nmodule  {}\n", "module {\n    module  {\n}\n// -----\nmodule {}\n")


def test_messages_in_a_pass_log_are_untouched():
    check("// -----// IR Dump After CSE (cse) //----- //\nmodule {\n}\n\na.mlir:1:2: error:  no\n   %0 =  x\n   ^\n")


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_line_endings_are_kept(ending):
    check(f"module {{{ending}module {{}}  {ending}}}", f"module {{{ending}  module {{}}{ending}}}{ending}")


def test_range_changes_only_its_lines():
    text = "module {\nmodule  @a {}\nmodule  @b {}\nmodule  @c {}\n}"
    start = text.index("module  @b")
    assert formatted(text, Span(start, text.index("module  @c"))) == text.replace("module  @b", "  module @b")


def test_case_that_keeps_names_and_comments():
    text = shared("corpus/cases/keep_names_comments.mlir").read_text()
    assert formatted(text) == text.replace("      %area =   arith", "  %area = arith").replace(",%width", ", %width")


def test_corpus_files_print_the_same_after_formatting():
    for path in random.Random(1).sample(sorted(shared("corpus/core").glob("*.mlir")), 20):
        text = re.sub(r"(?m)^ +", "\t", path.read_text())
        result = formatted(text)
        assert "".join(result.split()) == "".join(text.split()), path
        assert formatted(result) == result, path
        printed = run_mlir_opt(result)
        assert (printed.returncode, printed.stdout) == (0, run_mlir_opt(text).stdout), path


def run_format(*arguments, data=b""):
    return subprocess.run([sys.executable, "-m", "irls", "format", *arguments], input=data, capture_output=True)


def test_command_checks_and_then_rewrites_keeping_odd_bytes(tmp_path):
    path = tmp_path / "a.mlir"
    path.write_bytes(b"\xef\xbb\xbf// caf\xe9\r\n module  {}\r\n")
    checked = run_format("--check", str(tmp_path))
    assert checked.returncode == 1
    assert b"a.mlir:2:1" in checked.stdout
    assert b" module  " in path.read_bytes()
    assert run_format(str(path)).returncode == 0
    assert path.read_bytes() == b"\xef\xbb\xbf// caf\xe9\r\nmodule {}\r\n"


def test_command_filters_standard_input_and_refuses_bytecode():
    assert run_format("-", data=b"module  {}\n").stdout == b"module {}\n"
    refused = run_format("-", data=b"ML\xefR\r")
    assert (refused.returncode, refused.stdout) == (1, b"")
    assert b"bytecode" in refused.stderr


def test_builtin_brackets_dictionaries_and_successors_are_spaced_as_mlir_prints_them():
    check(
        '"a.b"() ({\n  %m = memref.alloc(){k} : memref< 4xf32 >\n'
        "  cf.br ^n(%m:memref<4xf32>)\n  my.cmp %m < %m\n}) : () -> ()\n",
        '"a.b"() ({\n  %m = memref.alloc() {k} : memref<4xf32>\n'
        "  cf.br ^n(%m : memref<4xf32>)\n  my.cmp %m < %m\n}) : () -> ()\n",
    )
