"""Puts the server together."""

import sys
from importlib.metadata import version
from typing import BinaryIO, Final

from lsprotocol import types
from pygls.protocol import JsonRPCResponseMessage

from irls.base.job import finish
from irls.ide.cursor import cursor_at
from irls.ide.diagnostics.diagnostics import diagnostics
from irls.ide.hover.hover import hover
from irls.ide.render import Style
from irls.lsp import edits, extensions, features, hovers, kernels, pass_log, release_fix
from irls.lsp.files import OpenFile
from irls.lsp.lit import requests as lit_requests
from irls.lsp.server import Server
from irls.lsp.sync import Sync
from irls.specs.registry import load_registry
from irls.workspace.document import Document

# How long the reader thread waits for the interpreter while a job runs, in seconds.
_SWITCH_INTERVAL: Final = 0.001
_SAMPLE: Final = """\
#map = affine_map<(d0) -> (d0)>
func.func @f(%a: tensor<2xf32>) -> tensor<2xf32> attributes {map = #map} {
  %b = arith.constant dense<1.0> : tensor<2xf32> loc("a":1:1)
  %c = arith.addf %a, %b : tensor<2xf32>
  %n = arith.constant 1 : index
  %e = tensor.empty() : tensor<2xf32>
  %d = linalg.exp ins(%c : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
  scf.for %i = %n to %n step %n {
    %m = memref.alloc() : memref<2xf32>
    affine.for %j = 0 to 2 {
      %v = vector.load %m[%j] : memref<2xf32>, vector<1xf32>
      %w = math.exp %v : vector<1xf32>
    }
    %t = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
    %g = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%t : tensor<2xf32>) {
    ^bb0(%x: f32):
      linalg.yield %x : f32
    } -> tensor<2xf32>
  }
  return %d : tensor<2xf32>
}
module {}
"""


def serve(source: BinaryIO, sink: BinaryIO) -> int:
    sys.setswitchinterval(_SWITCH_INTERVAL)
    server = Server(version("irls"))
    sync = Sync(server)
    hovers.register(server)
    extensions.register(server, sync)
    features.register(server)
    edits.register(server)
    pass_log.register(server)
    lit_requests.register(server, sync)
    kernels.register(server)
    release_fix.register(server, sync.projects)
    server.on_initialize.append(lambda _: server.guarded(_warm_up, server))
    return server.serve(source, sink)


def _warm_up(server: Server) -> None:
    """Pay now for what is built on first use: grammars, the commonest dialects, and the converters of messages."""
    file = OpenFile("untitled:sample", None, 0, Document(_SAMPLE, load_registry()), server.encoding)
    document = file.document
    offset = _SAMPLE.index("%a,")
    finish(file.sizes_at(offset))
    finish(hover(document, cursor_at(document, offset), "", file.names, Style(True)))
    file.drop_work()
    document.edit(offset, offset + 2, "%b, %")
    finish(file.checked())

    found = [file.lsp_diagnostic(diagnostic) for diagnostic in diagnostics(document)]
    outgoing = [
        types.PublishDiagnosticsNotification(types.PublishDiagnosticsParams(file.uri, found, 0)),
        JsonRPCResponseMessage(0, "2.0", types.Hover(types.MarkupContent(types.MarkupKind.Markdown, ""))),
    ]
    position = {"line": 0, "character": 0}
    sample = {
        "textDocument": {"uri": file.uri, "languageId": "mlir", "version": 0, "text": ""},
        "contentChanges": [{"range": {"start": position, "end": position}, "text": ""}],
        "position": position,
    }
    methods = types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE, types.TEXT_DOCUMENT_HOVER
    server.protocol.rehearse([{"id": 0, "method": method, "params": sample} for method in methods], outgoing)
    server.memory.opened()
