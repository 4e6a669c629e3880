"""A language server and bytecode toolkit for MLIR.

The names in `__all__` are the public Python API. Every module inside the package is private.
"""

# Not from `typing`: each command imports this file, and should not pay for the API.
TYPE_CHECKING = False

__all__ = [
    "Attribute",
    "Block",
    "Callbacks",
    "EntryReader",
    "EntryWriter",
    "Function",
    "InputError",
    "Layout",
    "LossWarning",
    "Module",
    "Operation",
    "Region",
    "Type",
    "Value",
]

if TYPE_CHECKING:
    from irls._api import Layout, LossWarning, Module
    from irls._api_terms import Attribute, Callbacks, EntryReader, EntryWriter, Type
    from irls._api_views import Block, Function, Operation, Region, Value
    from irls.base.diagnostic import InputError
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'irls' has no attribute {name!r}")
        from irls import _api, _api_terms, _api_views

        return getattr(_api_terms, name, None) or getattr(_api_views, name, None) or getattr(_api, name)

    def __dir__():
        return __all__
