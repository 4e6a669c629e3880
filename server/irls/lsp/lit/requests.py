"""Declares the commands and the request of lit tests. What answers them is imported at the first."""

from functools import cache
from typing import TYPE_CHECKING

import attrs

from irls.lsp.lit import offers
from irls.lsp.server import Server
from irls.lsp.sync import Sync

if TYPE_CHECKING:
    from irls.lsp.lit.commands import LitCommands


@attrs.frozen
class ListingParams:
    uris: list[str]


def register(server: Server, sync: Sync) -> None:
    @cache
    def commands() -> "LitCommands":
        from irls.lsp.lit.commands import LitCommands

        return LitCommands(server, sync)

    server.workspace_request("irls/tests", params=ListingParams)(lambda params: commands().listing(params.uris))
    server.lasting_command(offers.RUN, offers.LitParams)(lambda params: commands().run(params))
    server.lasting_command(offers.UPDATE, offers.LitParams)(lambda params: commands().update(params))
    server.lasting_command(offers.OUTPUT, offers.LitParams)(lambda params: commands().show_output(params))
    server.lasting_command(offers.TRACE, offers.LitParams)(lambda params: commands().trace(params))
