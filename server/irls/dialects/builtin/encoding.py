"""The binary encodings of the builtin attributes, locations and types."""

from typing import Final

from irls.bytecode.encoding import ENCODING, Encoding
from irls.dialects.builtin.reading import read_attribute, read_type
from irls.dialects.builtin.writing import write
from irls.specs.extension import Extension

EXTENSION: Final = Extension()

EXTENSION.add(ENCODING, "builtin")(Encoding(write, read_attribute, read_type))
