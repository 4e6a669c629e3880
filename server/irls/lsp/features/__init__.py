"""The handlers of the language features. They convert positions and results, and leave the work to `ide`."""

from irls.lsp.features import display, editing, navigation, structure, tokens
from irls.lsp.server import Server


def register(server: Server) -> None:
    for module in (navigation, structure, tokens, display, editing):
        module.register(server)
