"""The binary encodings of the builtin attributes, locations and types."""

from typing import Final

from irls.bytecode.encoding import Encoding
from irls.dialects.builtin.reading import read_attribute, read_type
from irls.dialects.builtin.writing import write

ENCODING: Final = Encoding(write, read_attribute, read_type)
