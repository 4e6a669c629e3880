from textwrap import dedent

import pytest

from irls.base.diagnostic import Span
from irls.base.job import finish
from irls.ide.actions.actions import code_actions
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.ide.edits import apply_edits
from support.documents import document, marked
from support.outside import mlir_opt, run_mlir_opt

GENERIC = "Rewrite in generic form"
CUSTOM = "Rewrite in custom form"
DESCRIBED = "Write the properties in self-describing form"
PLAIN = "Write the properties in plain form"
EXPECT = "Expect this error"


def results(text):
    """The text that each action leaves, by its title."""
    doc, offset = marked(text)
    actions = finish(code_actions(doc, Span(offset, offset)))
    return {action.title: apply_edits(doc.buffer.text(), action.edits) for action in actions}


def check_rewrite(title, text, expected=None):
    result = results(text)[title]
    assert expected is None or result == dedent(expected)
    flags = ["--mlir-print-op-generic"]
    assert mlir_opt(result, *flags) == mlir_opt(dedent(text).replace("$0", ""), *flags)
    return result


def test_generic_form_keeps_names_aliases_and_the_location():
    check_rewrite(
        GENERIC,
        '!t = tensor<2xf32>\n%t = tensor.emp$0ty() : !t loc(#l) // why\n#l = loc("a":1:2)\n',
        '!t = tensor<2xf32>\n%t = "tensor.empty"() : () -> !t loc(#l) // why\n#l = loc("a":1:2)\n',
    )


def test_generic_form_spells_out_arguments_and_terminator_and_leaves_the_body():
    check_rewrite(
        GENERIC,
        """
        func.func @f(%n: index) {
          scf.f$0or %i = %n to %n step %n {
            // twice
            %x = arith.addi %i, %i : index
          }
          return
        }
        """,
        """
        func.func @f(%n: index) {
          "scf.for"(%n, %n, %n) ({
          ^bb0(%i: index):
            // twice
            %x = arith.addi %i, %i : index
            "scf.yield"() : () -> ()
          }) : (index, index, index) -> ()
          return
        }
        """,
    )


@pytest.mark.parametrize(
    "text",
    [
        "func.fu$0nc @f(%a: i1) { call @f(%a) : (i1) -> () return }",
        "func.fu$0nc private @f(i1)",
        "mod$0ule {}",
        "func.func @f(%c: i1) { scf.i$0f %c {} return }",
        "func.func @f(%c: i1) { cf.cond$0_br %c, ^a(%c : i1), ^b ^a(%x: i1): return ^b: return }",
        "func.func @f(%x: f32, %m: memref<2xf32>) { linalg.f$0ill ins(%x : f32) outs(%m : memref<2xf32>) return }",
    ],
)
def test_generic_form_means_the_same(text):
    check_rewrite(GENERIC, text)


COMPARISON = "func.func @f(%a: i8) {{\n  %b = {}\n  return\n}}\n"
IN_CUSTOM = COMPARISON.format("arith.c$0mpi slt, %a, %a : i8")
IN_GENERIC = COMPARISON.format('"arith.c$0mpi"(%a, %a) <{predicate = 2 : i64}> : (i8, i8) -> i1')
IN_DESCRIBED = IN_GENERIC.replace("{predicate = 2 : i64}", '#"::mlir::arith::CmpIOp::Properties"<predicate = slt>')


PATTERN = """
pdl.pattern : benefit(1) {
  %root = pdl.operation SUFFIX
  pdl.rew$0rite %root {
    pdl.erase %root
  }
}
"""


def test_no_generic_form_where_the_op_before_would_take_its_name():
    text = PATTERN.replace("SUFFIX", "")
    mlir_opt(text.replace("$0", ""))
    swallowed = results(PATTERN.replace("SUFFIX", '"a.b"'))[GENERIC].replace('"a.b"', "")
    assert run_mlir_opt(swallowed).returncode != 0
    assert GENERIC not in results(text)


@pytest.mark.parametrize("suffix", ['"a.b"', "loc(unknown)"])
def test_generic_form_after_an_op_that_is_complete(suffix):
    check_rewrite(GENERIC, PATTERN.replace("SUFFIX", suffix))


def test_custom_form():
    check_rewrite(CUSTOM, IN_GENERIC, IN_CUSTOM.replace("$0", ""))


def test_properties_convert_to_and_from_the_self_describing_form():
    assert results(IN_GENERIC)[DESCRIBED] == results(IN_CUSTOM)[DESCRIBED] == IN_DESCRIBED.replace("$0", "")
    assert results(IN_DESCRIBED)[PLAIN] == IN_GENERIC.replace("$0", "")
    assert [d.severity for d in diagnostics(marked(IN_DESCRIBED)[0])] == ["hint"]


@pytest.mark.parametrize(
    "text", ["my.o$0p 1", '"modu$0le.x"() : () -> ()', '"builtin.mo$0dule"() ({\n^a: // keep me\n}) : () -> ()']
)
def test_no_rewrite_that_would_guess_or_lose_a_comment(text):
    assert not {GENERIC, CUSTOM} & results(text).keys()


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("%r = arith.addi $0%widht, %width : i8", "%width"),
        ("cf.br $0^exti", "^exit"),
        ("call $0@sqaure(%width) : (i8) -> ()", "@square"),
        ("%r = ub.poison : $0!bite", "!byte"),
        ("%r = $0arith.mulli %width, %width : i8", "arith.muli"),
        ("%r = $0arth.muli %width, %width : i8", "arith.muli"),
        ('%r = $0"arith.mulli"(%width, %width) : (i8, i8) -> i8', "arith.muli"),
        ("%r = arith.cmpi $0sltt, %width, %width : i8", "slt"),
        ("%r = ub.poison : $0indx", "index"),
    ],
)
def test_did_you_mean(line, meant):
    end = "" if "cf.br" in line else "  cf.br ^exit\n"
    found = results(f"!byte = i8\nfunc.func @square(%width: i8) {{\n  {line}\n{end}^exit:\n  return\n}}\n")
    title, fixed = next(iter(found.items()))
    assert title == f"Did you mean `{meant}`?"
    mlir_opt(fixed)


@pytest.mark.parametrize(
    "body",
    [
        "$0return %a : i8",
        "%b = arith.addi $0%nope, %a : i8\n  return",
        "%b = arith.addi $0%a, %a : i16\n  return",
        "$0%a = ub.poison : i8\n  return",
        "%b = arith.addi $0%c, %a : i8\n  %c = ub.poison : i8\n  return",
        "builtin.module {\n    %b = arith.addi\n      $0%a, %a : i8\n  }\n  return",
        "%b = arith.addi %a $0%a : i8\n  return",
        "call $0@nope() : () -> ()\n  return",
    ],
)
def test_added_expectation_satisfies_mlir_opt_and_irls(body):
    fixed = results(f"func.func @f(%a: i8) {{\n  {body}\n}}\n")[EXPECT]
    verified = run_mlir_opt(fixed, "-verify-diagnostics")
    assert verified.returncode == 0, verified.stderr.decode()
    assert diagnostics(document(fixed)) == []


def test_stale_expectation_can_be_removed():
    assert results("// expected-$0error @below {{x}}\nmodule {}\n")["Remove the expectation"] == "module {}\n"


def in_function(*lines):
    return "\n".join(["func.func @f(%count: i32) {", *lines, "return", "}", ""])


@pytest.mark.parametrize(
    "lines",
    [
        ["%a = arith.addi $0%one, %count : i32", "%b = arith.addi %one, %two : i32"],
        ["%a = arith.addi %one, %count : i32", "%b = arith.addi $0%count, %count : i64", "%b = arith.constant 1 : i8"],
        ["call @nowhere() : () -> ()", "$0%a = arith.addi %one, %count : i32"],
    ],
)
def test_of_several_errors_those_that_mlir_stops_at_can_be_expected(lines):
    assert run_mlir_opt(results(in_function(*lines))[EXPECT], "-verify-diagnostics").returncode == 0


def test_did_you_mean_mends_every_use():
    lines = ["%a = arith.addi $0%cuont, %count : i32", "%b = arith.addi %cuont, %a : i32"]
    text = in_function(*lines)
    assert results(text)["Did you mean `%count`?"] == text.replace("$0", "").replace("cuont", "count")


@pytest.mark.parametrize("name", ["addi", "arith.adi"])
def test_the_likeliest_op_is_suggested_first(name):
    assert next(iter(results(in_function(f"%a = $0{name} %count, %count : i32")))) == "Did you mean `arith.addi`?"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ('%a = "arith.cmpi"(%count, %count) <{$0predicat = 2}> : (i32, i32) -> i1', "predicate"),
        ("%a = tensor.empty() : tensor<4x$0f33>", "f32"),
        ("%a = arith.addi %count, %count overflow<$0nws> : i32", "nsw"),
    ],
)
def test_properties_element_types_and_flags_are_respelt(line, meant):
    title, mended = next(iter(results(in_function(line)).items()))
    assert title == f"Did you mean `{meant}`?"
    assert run_mlir_opt(mended).returncode == 0
