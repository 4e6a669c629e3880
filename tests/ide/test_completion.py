import pytest

from irls.base.job import finish
from irls.ide.completion.completion import complete
from irls.ide.completion.signatures import signature_at
from irls.ide.completion.typing_place import typing_place
from support.documents import marked

HEADER = """\
#map = affine_map<(d0) -> (d0)>
!row = tensor<4xf32>
func.func private @callee(f32, index) -> i32
module @inner { func.func private @deep() }
func.func @f(%i: i32, %x: f32, %n: index, %m: memref<4xf32>) -> f32 {
"""


def inside_function(body):
    return marked(f"{HEADER}  {body}\n  return %x : f32\n}}\n")


def choices(body):
    return finish(complete(*inside_function(body))).choices


def labels(body):
    return [choice.label for choice in choices(body)]


@pytest.mark.parametrize(
    "literal",
    ["[" + ", ".join(["[" + ", ".join(["-1.5e+00"] * 100) + "]"] * 100) + "]", f'"0x{"0000803F" * 10_000}"'],
    ids=["decimal", "hex"],
)
def test_a_long_constant_is_not_read_again_to_complete_after_it(literal):
    constant = f"%w = arith.constant dense<{literal}> : tensor<100x100x"
    opened, offset = inside_function(f"{constant}f32>\n  $0")
    assert len(typing_place(opened, offset).above) < 20
    assert labels(f"{constant}f32>\n  $0") == labels("%w = arith.constant dense<0.0> : tensor<100x100xf32>\n  $0")
    assert "bf16" in labels(f"{constant}bf$0>")


@pytest.mark.parametrize(
    ("body", "first"),
    [
        ("%r = arith.addf %$0", "%x"),
        ("%r = arith.addi %n, %$0", "%n"),
        ("%r = arith.addi %n, $0", "%n"),
        ("%r = memref.load %$0", "%m"),
        ("%r = memref.load %m[%$0", "%n"),
        ("%r = call @callee(%x, %$0", "%n"),
        ("scf.for %k = %n to %$0", "%n"),
        ("scf.for %k = %$0", "%n"),
        ("scf.for %k = %i to %$0", "%i"),
        ("cf.br $0\n^next:", "^next"),
        ("%r = memref.alloc() {$0}", "alignment"),
        ("%r = memref.alloc() {$0", "alignment"),
        ('%r = "arith.cmpi"(%i, %i) <#"::mlir::arith::CmpIOp::Properties"<$0', "predicate"),
        ('%r = "arith.cmpi"(%i, %i) <#"::mlir::arith::CmpIOp::Properties"<predicate = $0', "eq"),
        ("return %$0\n^dead:", "%x"),
        ("%r = arith.addf %x, %x : $0", "f32"),
        ("%r = call @$0", "@callee"),
        ("my.op @inner::@$0", "@deep"),
        ("%r = affine.apply #$0", "#map"),
        ("%r = tensor.empty() : !$0", "!row"),
        ("cf.br ^$0\n^next:", "^next"),
        ("%r = arith.cmpi $0", "eq"),
        ("%r = arith.cmpi s$0", "eq"),
        ("%r = arith.addf %x, %x fastmath<$0", "none"),
        ("%r = arith.addi %i, %i overflow<nsw, $0", "none"),
        ("my.op #arith.fastmath<$0", "none"),
        ('%r = "arith.cmpi"(%i, %i) <{$0}> : (i32, i32) -> i1', "predicate"),
        ('%r = "arith.cmpi"(%i, %i) <{predicate = $0}> : (i32, i32) -> i1', "0 : i64"),
        ("%r = memref.alloc() {al$0} : memref<4xf32>", "alignment"),
    ],
)
def test_best_choice(body, first):
    assert labels(body)[0] == first


def test_values_are_those_that_dominate():
    body = """%before = my.def
      my.op { %inside = my.def }
      cf.cond_br %c, ^a, ^b
    ^a:
      %elsewhere = my.def
      cf.br ^b
    ^b(%argument: i1):
      %own = my.use %$0
      %after = my.def"""
    assert labels(body) == ["%argument", "%before", "%i", "%x", "%n", "%m"]


def test_isolated_op_hides_the_values_outside():
    assert labels("builtin.module {\n  %own = my.def\n  my.use %$0\n}") == ["%own"]


@pytest.mark.parametrize(
    ("body", "label"),
    [
        ("$0", "return"),
        ("$0", "scf"),
        ("%r = addi$0", "arith.addi"),
        ("%r = arith.$0", "arith.muli"),
        ('%r = "arith.ad$0', "arith.addi"),
        ("%q = arith.addi %i,\n  %r = arith.$0", "arith.muli"),
        ("my.op : !llvm.$0", "!llvm.ptr"),
        ("my.op : tensor<4x?xf$0", "f32"),
        ("%r = arith.addf %x, %x $0", "fastmath"),
    ],
)
def test_is_offered(body, label):
    assert label in labels(body)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("scf.for %k = %n to %n step %n $0", "iter_args"),
        ("scf.for %k = %n to %n step %n it$0 {\n}", "iter_args"),
        ("scf.for %k = %n $0", "to"),
        ("scf.for %k = %n $0\n    my.op\n  }", "to"),
        ("linalg.fill $0", "ins outs"),
        ("linalg.fill ins(%x : f32) $0", "outs"),
        ("scf.if %c {\n} $0", "else"),
        ("scf.if %c {\n  my.op\n} el$0", "else"),
        ("scf.if %c {\n} else {\n} $0", ""),
        ("%r = llvm.icmp $0", '"eq" "ne" "slt" "sle" "sgt" "sge" "ult" "ule" "ugt" "uge"'),
        ('%r = llvm.icmp "s$0', '"eq" "ne" "slt" "sle" "sgt" "sge" "ult" "ule" "ugt" "uge"'),
        ("%r = arith.cmpi slt $0", ""),
        ("%r = arith.addi %i, %i overflow<nsw> $0", ""),
        ("%r = arith.extf %x : f32 $0", "to"),
        ("func.func $0", "private public nested"),
    ],
)
def test_only_the_words_that_the_syntax_allows(body, expected):
    assert labels(body) == expected.split()


def test_constant_offers_the_keywords_of_attributes():
    assert labels("%r = arith.constant $0")[:3] == ["dense", "true", "false"]


def test_an_unfinished_op_goes_on_in_the_next_line():
    assert labels("scf.for %k = %n to %n\n    $0")[0] == "step"
    assert "else" in labels("scf.if %c {\n}\nel$0")


def test_case_in_quotes_replaces_them_both():
    doc, offset = inside_function('%r = llvm.icmp "s$0" %i, %i : i32')
    span = finish(complete(doc, offset)).span
    assert doc.buffer.text(span.start, span.end) == '"s"'


@pytest.mark.parametrize(
    "body",
    [
        "%i$0",
        "%a, %i$0",
        "%a:2, %i$0 = my.op",
        "scf.for %i$0",
        "%r = scf.for %k = %n to %n step %n iter_args(%i$0",
        "scf.forall (%k, %i$0",
        "%r = scf.while (%i$0",
        "func.func @g(%i$0",
        "func.func @c$0",
        "cf.br ^next\n^next(%i$0",
        "cf.br ^next\n^next:\n^n$0",
        "%r = arith.constant 1$0",
        "%r = arith.constant 1.$0",
        "%r = tensor.empty() : tensor<4$0",
        'cf.assert %c, "text"$0',
    ],
)
def test_a_new_name_or_a_literal_gets_no_choices(body):
    assert labels(f"%init = my.def\n  {body}") == []


def test_a_new_alias_gets_no_choices():
    assert finish(complete(*marked("#map1 = 1\n#m$0"))).choices == ()


@pytest.mark.parametrize(
    ("before", "typed"),
    [
        ("%r = arith.constant 1 : ", "i4"),
        ("my.op : tensor<2x", "ui3"),
        ("my.op : ", "f16"),
        ("my.use ", "%i"),
        ("", "return"),
    ],
)
def test_a_whole_name_is_its_own_first_choice(before, typed):
    assert labels(f"%init = my.def\n  {before}{typed}$0")[0] == typed


def test_a_name_that_is_a_whole_op_comes_before_its_snippet():
    assert [choice.snippet for choice in choices("transform.yield$0")[:2]] == ["", "transform.yield ${1:%operands}"]


def test_ops_are_offered_after_a_label():
    assert "return" in labels("cf.br ^next\n^next:\n  re$0")


def test_element_type_replaces_only_what_follows_the_shape():
    doc, offset = inside_function("my.op : tensor<4x8xf$0")
    span = finish(complete(doc, offset)).span
    assert doc.buffer.text(span.start, span.end) == "f"


@pytest.mark.parametrize("body", ["// %$0", 'my.op "text %$0"'])
def test_nothing_in_comments_and_strings(body):
    assert labels(body) == []


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("arith.addi", "arith.addi ${1:%lhs}, ${2:%rhs} : ${3:type}"),
        ("memref.load", "memref.load ${1:%memref}[${2:%indices}] : ${3:type}"),
        (
            "memref.subview",
            "memref.subview ${1:%source}[${2:%offsets}] [${3:%sizes}] [${4:%strides}] : ${5:type} to ${6:type}",
        ),
        ("func.call", "func.call ${1:@callee}(${2:%operands}) : (${3:type}) -> ${4:type}"),
        ("arith.cmpi", "arith.cmpi ${1|eq,ne,slt,sle,sgt,sge,ult,ule,ugt,uge|}, ${2:%lhs}, ${3:%rhs} : ${4:type}"),
        ("scf.for", "scf.for ${1:%iv} = ${2:%lowerBound} to ${3:%upperBound} step ${4:%step} {\n\t$5\n\\}"),
    ],
)
def test_snippet_follows_the_format(name, snippet):
    assert {choice.label: choice.snippet for choice in choices(f"{name}$0")}[name] == snippet


def test_no_snippet_when_the_rest_of_the_op_is_there():
    assert not any(choice.snippet for choice in choices("%r = arith.add$0 %i, %i : i32"))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("%r = call @callee(%x, $0", "@callee(f32, «index») -> i32"),
        ("%r = call @f($0)", "@f(«%i: i32», %x: f32, %n: index, %m: memref<4xf32>) -> f32"),
        ("memref.store %x, $0", "memref.store %value, «%memref»[%indices] : type(memref)"),
        ("memref.store %x, %m[%n, $0", "memref.store %value, %memref[«%indices»] : type(memref)"),
        ("memref.store %x, %m[%n] : $0", "memref.store %value, %memref[%indices] : «type(memref)»"),
        ('%r = "arith.addi"(%i, $0', '"arith.addi"(%lhs, «%rhs»)'),
    ],
)
def test_signature(body, expected):
    found = signature_at(*inside_function(body))
    label, active = found.label, found.parameters[found.active]
    assert f"{label[: active.start]}«{label[active.start : active.end]}»{label[active.end :]}" == expected


def test_unknown_op_has_no_signature():
    assert signature_at(*inside_function("my.op %x, $0")) is None
