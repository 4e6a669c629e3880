"""Every diagnostic code, so that `ignore` can tell one that does not exist. The docs say what each means."""

from typing import Final

# The rules of the language itself, which are the same in every release of MLIR.
_OF_THE_LANGUAGE: Final = """
unbalanced-brace bad-affine bad-location bad-shape duplicate-key undefined-value undefined-block undefined-alias
undefined-symbol redefined-value redefined-block redefined-alias redefined-symbol type-mismatch dominance isolation
not-a-location entry-successor unknown-descriptor limit internal-error
"""
# These may rest on how one release defines an op, a type or an attribute.
_OF_DEFINITIONS: Final = """
syntax bad-type bad-literal out-of-range element-type unknown-op symbol-kind signature-mismatch invalid-symbol
missing-terminator misplaced-terminator wrong-terminator wrong-parent successor-arguments region-arguments
yield-mismatch region-count block-count successor-count operand-count result-count missing-attribute type-constraint
attribute-constraint op-constraint type-relation unknown-property invalid-cast index-count affine-operand indexing-map
shape-mismatch slice-type subview-type invalid-op negative-offset negative-size out-of-bounds invalid-step zero-stride
result-type
"""
_OF_REPORTS: Final = """
unknown-dialect unknown-syntax self-describing-property stale-expectation tool tool-crash not-checked
too-many-diagnostics broken-ir cut-off interleaved
"""
_OF_LIT_TESTS: Final = """
misspelt-directive undefined-variable unused-prefix unseen-expectation unverified-expectation check-failed
expectation-failed run-failed missing-program unknown-substitution
"""
_OF_CONVERSIONS: Final = """
lost-property split-distinct lost-resource lost-field lost-use-order lost-dialect-version inexact-encoding other-release
"""

LANGUAGE_CODES: Final = frozenset(_OF_THE_LANGUAGE.split())
CODES: Final = LANGUAGE_CODES.union((_OF_DEFINITIONS + _OF_REPORTS + _OF_LIT_TESTS + _OF_CONVERSIONS).split())
