"""Pallas kernels: whole bytecode files that JAX stores in a string of a custom call.

For a TPU, the string is JSON with the file as base64. For a GPU, it is the file itself.
"""

import binascii
from typing import Final, NamedTuple

from irls.base.patterns import regex
from irls.bytecode.versions import MAGIC
from irls.ir.forms import OpForm
from irls.ir.terms.attributes import StringAttr, string_bytes
from irls.ir.terms.subterms import subterms
from irls.ir.terms.term import Term

_RAW_START: Final = MAGIC.decode("utf-8", "surrogateescape")
# The magic number always gives these five digits.
_BASE64: Final = regex(r'"body"\s*+:\s*+"(TUzvU[A-Za-z0-9+/]++={0,2})"')


class Kernel(NamedTuple):
    data: bytes
    is_base64: bool

    @property
    def summary(self) -> str:
        return f"{len(self.data):,} B of MLIR bytecode" + (", stored as base64" if self.is_base64 else "")


def kernel_in(text: str) -> Kernel | None:
    if text.startswith(_RAW_START):
        return Kernel(string_bytes(text), False)
    found = _BASE64.search(text)
    try:
        data = b"" if found is None else binascii.a2b_base64(found[1])
    except binascii.Error:
        return None
    return Kernel(data, True) if data.startswith(MAGIC) else None


def kernel_under(*terms: Term) -> Kernel | None:
    """The nearest in these attributes, at any depth."""
    found, seen = list(terms), set(terms)
    for term in found:
        if isinstance(term, StringAttr) and (kernel := kernel_in(term.value)):
            return kernel
        inner = [part for part in dict.fromkeys(subterms(term)) if part not in seen]
        seen.update(inner)
        found += inner
    return None


def kernel_of(form: OpForm) -> Kernel | None:
    return kernel_under(*[item for item in form.properties.data if isinstance(item, Term)], form.attributes)
