"""One file in one server, irls or mlir-lsp-server, driven as an editor would. The text is ASCII."""

import re
import time
from pathlib import Path

from support.lsp_client import Client, position

URI = "file:///benchmark/model.mlir"
DEFINITION = re.compile(r" *(%\w+) = (\w+\.[\w.]+) ?(%\w+)?")


class Editor(Client):
    def __init__(self, command, root=None):
        super().__init__(command=command)
        self.initialize(root)
        sync = self.capabilities["textDocumentSync"]
        self._takes_ranges = (sync["change"] if isinstance(sync, dict) else sync) == 2
        self.lines = []
        self._sent_at = self._began = 0.0

    def send_bytes(self, *bodies):
        self._sent_at = time.perf_counter()
        super().send_bytes(*bodies)

    def elapsed(self):
        """Since the last text or change left, in seconds."""
        return time.perf_counter() - self._began

    def load(self, text):
        self.lines = text.split("\n")
        self.open(URI, text)
        self._began = self._sent_at
        return self

    def change(self, start, end, text):
        """Replace a range of (line, column) pairs."""
        changed = self.lines[start[0]][: start[1]] + text + self.lines[end[0]][end[1] :]
        self.lines[start[0] : end[0] + 1] = changed.split("\n")
        if self._takes_ranges:
            self.edit(URI, start, end, text)
        else:
            self.edit(URI, None, None, "\n".join(self.lines))
        self._began = self._sent_at

    def insert(self, line, text, column=0):
        self.change((line, column), (line, column), text)

    def error_lines(self):
        return [found["range"]["start"]["line"] for found in self.diagnostics(URI) if found["severity"] == 1]

    def hover_result(self, line):
        return self.hover(URI, position(line, self.lines[line].index("%") + 1)) or ""

    def size(self, line):
        if self.capabilities.get("semanticTokensProvider"):
            return self.at("irls/inspect", URI, position(line, 0))["file_size"]
        return len(self.bytecode(URI))

    def megabytes(self, field):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024


def definitions(text):
    """For each op with one result: its line, and a match of that result, its name and any operand that follows."""
    return [(line, found) for line, found in enumerate(map(DEFINITION.match, text.split("\n"))) if found]


def time_to_open(editor, text, waits_for_errors=True):
    last = definitions(text)[-1][0]
    editor.load(text)
    assert editor.hover_result(last), "the last op has no hover"
    assert not waits_for_errors or not editor.error_lines(), "a valid file has errors"
    return editor.elapsed()
