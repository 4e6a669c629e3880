"""The traits and interfaces that more than one layer asks about, under their names in packs."""

from typing import Final

from irls.ir.type_id import token

CONSTANT_LIKE: Final = token("ConstantLike")
FUNCTION_LIKE: Final = token("FunctionOpInterface")
GRAPH_REGIONS: Final = token("HasOnlyGraphRegion")
ISOLATED_FROM_ABOVE: Final = token("IsolatedFromAbove")
NO_TERMINATOR: Final = token("NoTerminator")
SYMBOL: Final = token("Symbol")
SYMBOL_TABLE: Final = token("SymbolTable")
TERMINATOR: Final = token("Terminator")
