"""Upstream's declarative formats, on invented ops and terms that mlir-opt judges."""

import random
import re

from irls.printer.custom import print_custom
from irls.printer.terms import term_text
from irls.specs.registry import load_registry
from irls.specs.syntax_hooks import OP_SYNTAX
from support.documents import parse
from support.invented import Inventor, read_unverified
from support.outside import mlir_opt

GENERIC = "--mlir-print-op-generic"
# The kinds of which mlir-opt may refuse an invented term, and so not judge it.
UNJUDGED = {
    # C++ verifies their parameters while it parses.
    *("!emitc.lvalue", "#gpu.kernel_metadata", "#gpu.object", "#gpu.select_object", "#llvm.alias_scope"),
    *("#llvm.mlir.module_flag", "#llvm.target_features", "#nvvm.target", "#ptr.spec", "!ptr.ptr_metadata"),
    *("!smt.array", "!smt.func", "!smt.sort", "!transform.param", "!wasmssa.local", "!wasmssa.tabletype"),
    *("#xegpu.layout", "#xegpu.range"),
    # Their text does not parse: `<8k>`, `<1.0>`, and `<>` for an empty list.
    *("#tosa.level", "#tosa.specification_version", "#llvm.dependent_libraries"),
    # mlir-opt crashes on a parameter that it does not expect.
    "!amdgpu.tdm_gather_base",
}


def upstream_dialects(registry):
    known = re.findall(r"\w+", mlir_opt("", "--show-dialects").decode())
    return [name for name in registry.dialect_names() if name in known]


def test_terms_have_the_text_that_mlir_opt_prints():
    registry = load_registry()
    inventor = Inventor(registry, seed=1)
    specs = [
        s
        for name in upstream_dialects(registry)
        for is_type in (False, True)
        for s in inventor.term_specs(name, is_type)
    ]
    terms = dict.fromkeys(term for spec in specs for _ in range(3) if (term := inventor.term(spec)))
    texts = [f'"a.b"() {{x = {term_text(term)}}} : () -> ()\n' for term in terms]
    answers = read_unverified(texts)
    assert {term.type_id.name for term, printed in zip(terms, answers, strict=True) if not printed} <= UNJUDGED
    judged = [(text, printed) for text, printed in zip(texts, answers, strict=True) if printed]
    assert len(judged) > 600
    assert [text for text, printed in judged if text not in printed] == []
    assert [text for text, _ in judged if parse(text).syntax_errors] == []


def test_mlir_opt_reads_an_op_in_custom_form_as_it_reads_the_generic():
    """A printed op is one that our own parser reads back, so this holds both directions to mlir-opt."""
    registry = load_registry()
    inventor = Inventor(registry, seed=1)
    specs = [registry.op(name) for dialect in upstream_dialects(registry) for name in registry.op_names(dialect)]
    specs = [spec for spec in specs if spec.format is not None and not spec.find(OP_SYNTAX)]
    specs = [spec for spec in random.Random(1).sample(specs, 300) if registry.syntax(spec)]
    cases = [(spec, text, print_custom(parse(text), registry)) for spec in specs if (text := inventor.op(spec))]
    cases = [(text, printed) for spec, text, printed in cases if f'"{spec.name}"' not in printed]
    from_generic = read_unverified([text for text, _ in cases], GENERIC)
    from_custom = read_unverified([printed for _, printed in cases], GENERIC)
    assert len(cases) > 200
    # Every case is judged: mlir-opt refuses neither form of any.
    answers = zip(cases, from_generic, from_custom, strict=True)
    assert [printed for (_, printed), generic, custom in answers if not generic or generic != custom] == []
