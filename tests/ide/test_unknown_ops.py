"""Names in ops that irls has no definition of: rename changes all of a name's places, and a slip gets a fix."""

import pytest

from irls.base.diagnostic import InputError, Span
from irls.base.job import finish
from irls.ide.actions.actions import code_actions
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.ide.edits import apply_edits
from irls.ide.navigation.navigation import definition, occurrences
from irls.ide.navigation.rename import rename
from support.documents import document

STATES = """\
acme.machine @door {
  acme.state @shut {
    acme.go @ajar when {
      acme.done
    }
  }
  acme.state @ajar {
    acme.go @shut
    acme.go @ajar when {
      acme.done
    }
  }
}
"""


def renamed(text, offset, name):
    return apply_edits(text, finish(rename(document(text), offset, name)))


def places(text, name):
    return [at for at in range(len(text)) if text.startswith(name, at)]


def test_a_symbol_after_an_unknown_op_is_a_use_if_something_around_defines_it():
    opened, wanted = document(STATES), STATES.index("state @ajar") + len("state ")
    for at in places(STATES, "@ajar"):
        assert finish(definition(opened, at)).start == wanted
        assert [each.span.start for each in finish(occurrences(opened, at)) if each.is_definition] == [wanted]


@pytest.mark.parametrize(
    "text",
    [
        STATES,
        "acme.export @ajar\nfunc.func private @ajar()\nacme.keep @ajar\n",
        "acme.a @one {\n  acme.try @ajar {\n  }\n}\nacme.a @two {\n  acme.try @ajar {\n  }\n}\n",
        "acme.unit @ajar {\n  acme.entry @ajar {\n  }\n}\nfunc.func @f() {\n  acme.run @ajar::@ajar\n  return\n}\n",
        "module {\n  func.func private @ajar()\n}\nmodule {\n  func.func private @ajar()\n}\n%x = acme.find @ajar\n",
    ],
)
def test_rename_changes_all_places_of_a_name_whose_definition_is_a_guess(text):
    for at in places(text, "@ajar"):
        assert renamed(text, at, "open") == text.replace("@ajar", "@open")


def test_sure_definitions_stay_apart():
    half = "module {\n  acme.func private @f()\n  acme.keep @f\n}\n"
    assert renamed(half * 2, half.index("@f"), "g") == half.replace("@f", "@g") + half


def test_a_doubtful_name_cannot_take_one_that_is_in_use_anywhere():
    text = "acme.a @one {\n  acme.try @x {\n  }\n}\nacme.a @two {\n  acme.try @x {\n  }\n  acme.try @y {\n  }\n}\n"
    with pytest.raises(InputError, match="`@y` is already in use"):
        renamed(text, text.index("@x"), "y")


def test_each_declaration_has_its_own_arguments():
    first, second = (f"  acme.extern @{name}(in %a : i1, in %b : i1 width %a)\n" for name in ("f", "g"))
    text = f'acme.design "top" {{\n{first}{second}  acme.use %a\n}}\n'
    at = text.rindex("%a", 0, text.index("@g"))
    assert renamed(text, at, "c") == text.replace(first, first.replace("%a", "%c"))
    assert renamed(text, text.rindex("%a"), "c") == text.replace("use %a", "use %c")
    assert finish(definition(document(text), at)).start == text.index("%a")
    with pytest.raises(InputError, match="already defined"):
        renamed(text, at, "b")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("airth.addi", "arith.addi"),
        ("arit.addi", "arith.addi"),
        ("arithh.addi", "arith.addi"),
        ("memraf.load", "memref.load"),
        ("sfc.yield", "scf.yield"),
        ("fun.call", "func.call"),
        ("llvm.laod", "llvm.load"),
    ],
)
@pytest.mark.parametrize("form", ["{}", '"{}"() : () -> ()'])
def test_a_name_one_slip_from_a_known_op_is_a_warning_with_a_fix(form, written, meant):
    text = form.format(written)
    opened = document(text)
    (warning,) = diagnostics(opened)
    assert (warning.severity, warning.code) == ("warning", "unknown-op")
    assert f"`{meant}`" in warning.message
    assert apply_edits(text, finish(code_actions(opened, Span(1, 1)))[0].edits) == form.format(meant)


@pytest.mark.parametrize(
    "name", ["mhlo.constant", "pcf.yield", "tpu.barrier", "emit.file", "linalgx.matmul", "gpux.alloc", "airth.dance"]
)
def test_another_projects_dialect_is_no_slip(name):
    assert [found.severity for found in diagnostics(document(name))] == ["hint"]
