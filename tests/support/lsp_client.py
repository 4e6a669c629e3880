"""A blocking client for a real `irls --stdio`. It sends whatever it is given, valid or not."""

import json
import queue
import subprocess
import sys
import threading
from base64 import b64decode

TIMEOUT = 60
CONTENT_TYPE = b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\n"
LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}}
MARKDOWN = {
    "workspace": {"applyEdit": True},
    "textDocument": {"hover": {"contentFormat": ["markdown"]}, "codeAction": LITERALS},
}


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def position(line, character):
    return {"line": line, "character": character}


def position_of(text, needle):
    """Where `needle` starts in an ASCII text."""
    before = text[: text.index(needle)]
    return position(before.count("\n"), len(before.rpartition("\n")[2]))


class Client:
    def __init__(self, *flags, prelude="", command=None):
        """`prelude` is Python that the server runs first, to plant a fault. `command` starts another server."""
        start = ["-c", f"{prelude}\nfrom irls.cli.main import main\nmain()"] if prelude else ["-m", "irls"]
        command = command or [sys.executable, *start, "--stdio", *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.settings = None
        # The button that it presses when the server asks a question.
        self.answer = None
        # Messages that have arrived and that no `wait` has taken.
        self.unread = []
        self.versions = {}
        self._inbox = queue.Queue()
        self._last_id = 0
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _read(self):
        stream = self.process.stdout
        while header := stream.readline():
            assert header.startswith(b"Content-Length: "), header
            line = stream.readline()
            assert (stream.readline() if line == CONTENT_TYPE else line) == b"\r\n"
            self._inbox.put(json.loads(stream.read(int(header.split()[1]))))
        self._inbox.put(None)

    def send_bytes(self, *bodies):
        self.process.stdin.write(b"".join(b"Content-Length: %d\r\n\r\n%b" % (len(body), body) for body in bodies))
        self.process.stdin.flush()

    def send(self, *messages):
        self.send_bytes(*(json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages))

    def notify(self, method, params):
        self.send({"method": method, "params": params})

    def begin(self, method, params):
        self._last_id += 1
        self.send({"id": self._last_id, "method": method, "params": params})
        return self._last_id

    def wait(self, accept):
        while True:
            for index, message in enumerate(self.unread):
                if accept(message):
                    return self.unread.pop(index)
            message = self._inbox.get(timeout=TIMEOUT)
            assert message is not None, "the server exited"
            if "method" in message and "id" in message:
                result = [self.settings] if message["method"] == "workspace/configuration" else None
                if message["method"] == "window/showMessageRequest" and self.answer:
                    result = {"title": self.answer}
                self.send({"id": message["id"], "result": result})
            self.unread.append(message)

    def result(self, id):
        reply = self.wait(lambda message: "method" not in message and message["id"] == id)
        if "error" in reply:
            raise Refused(reply["error"])
        return reply["result"]

    def request(self, method, params=None):
        return self.result(self.begin(method, params))

    def received(self, method, accept=lambda params: True):
        return self.wait(lambda got: got.get("method") == method and accept(got.get("params"))).get("params")

    def initialize(self, root=None, capabilities=MARKDOWN, **more):
        params = {"processId": None, "rootUri": root and root.as_uri(), "capabilities": capabilities} | more
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.notify("initialized", {})
        return self

    def open(self, uri, text):
        # Versions keep rising, so that no diagnostics of an earlier opening are taken for this one's.
        version = self.versions[uri] = self.versions.get(uri, 0) + 1
        document = {"uri": uri, "languageId": "mlir", "version": version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        return uri

    def edit(self, uri, start, end, text):
        """Replace a range of (line, character) pairs, or with no `start` the whole text."""
        self.versions[uri] += 1
        change = {"text": text} | ({"range": {"start": position(*start), "end": position(*end)}} if start else {})
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def diagnostics(self, uri):
        def is_current(params):
            return params["uri"] == uri and params.get("version") == self.versions[uri]

        return self.received("textDocument/publishDiagnostics", is_current)["diagnostics"]

    def ask(self, method, uri, **more):
        return self.request(method, {"textDocument": {"uri": uri}, **more})

    def bytecode(self, uri):
        return b64decode(self.request("mlir/convertToBytecode", {"uri": uri})["output"])

    def at(self, method, uri, where, **more):
        return self.ask(method, uri, position=where, **more)

    def hover(self, uri, where):
        found = self.at("textDocument/hover", uri, where)
        return found and found["contents"]["value"]
