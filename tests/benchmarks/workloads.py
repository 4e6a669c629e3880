"""The inputs and edits that are hardest on irls. Each takes a started server and its text, and checks the answers."""

import subprocess
import tempfile
import time
from pathlib import Path

import inputs
from editor import URI, Editor, definitions, time_to_open

from support.lsp_client import position


def _middle(text):
    """A line where an op may be inserted."""
    found = [line for line, match in definitions(text) if match[2] in ("tensor.empty", "llvm.mlir.constant")]
    return found[len(found) // 2]


def _opened(editor, text):
    time_to_open(editor, text)
    # As between opening and typing, so that the server's tidying is not timed.
    time.sleep(0.5)


def open_log(editor, text):
    return time_to_open(editor, text, waits_for_errors=False)


def edit_location(editor, text):
    _opened(editor, text)
    aliases = [line for line, words in enumerate(editor.lines) if words.startswith("#loc") and '"' in words]
    waits = []
    for line in aliases[:: len(aliases) // 4]:
        editor.insert(line, "x", editor.lines[line].index('"') + 1)
        assert not editor.error_lines()
        waits.append(editor.elapsed())
    return max(waits)


def type_braces(editor, text):
    line, waits = _middle(text), []
    _opened(editor, text)
    editor.insert(line + 1, "%typed = llvm.mlir.zero \n")
    for key in "{my.flag} : i8":
        editor.insert(line + 1, key, len(editor.lines[line + 1]))
        assert editor.hover_result(line)
        waits.append(editor.elapsed())
        assert set(editor.error_lines()) <= {line + 1}, "errors spread past the unfinished line"
    return max(waits)


def paste(editor, text, count=10_000):
    line = _middle(text)
    _opened(editor, text)
    editor.insert(line, "".join(f"    %pasted{n} = llvm.mlir.zero : i{n % 8 + 41}\n" for n in range(count)))
    assert "i41" in editor.hover_result(line)
    pasting = editor.elapsed()
    assert not editor.error_lines()
    editor.change((line, 0), (line + count, 0), "")
    assert "i41" not in editor.hover_result(line)
    return max(pasting, editor.elapsed())


def complete_after_constant(editor, text):
    _opened(editor, text)
    here, waits = position(2, 3), []
    requests = {
        "completion": {"position": here},
        "signatureHelp": {"position": here},
        "codeAction": {"range": {"start": here, "end": here}, "context": {"diagnostics": []}},
    }
    for method, params in requests.items():
        began = time.perf_counter()
        editor.ask(f"textDocument/{method}", URI, **params)
        waits.append(time.perf_counter() - began)
    return max(waits)


def tokens(editor, text):
    line = _middle(text)
    _opened(editor, text)
    first = editor.ask("textDocument/semanticTokens/full", URI)
    editor.insert(line, "    %new = arith.constant 1 : i8\n")
    (edit,) = editor.ask("textDocument/semanticTokens/full/delta", URI, previousResultId=first["resultId"])["edits"]
    assert len(edit["data"]) - edit["deleteCount"] == 4 * 5, "the new line has four tokens"
    return editor.elapsed()


def folds(editor, text):
    line = _middle(text)
    _opened(editor, text)
    outermost = editor.ask("textDocument/foldingRange", URI)[0]
    editor.insert(line, "    %new = arith.constant 1 : i8\n")
    assert editor.ask("textDocument/foldingRange", URI)[0]["endLine"] == outermost["endLine"] + 1
    return editor.elapsed()


def _growth(editor, step, count):
    """Memory after all steps, beside that after a tenth of them."""
    sizes = []
    for numbers in (range(count // 10), range(count // 10, count)):
        for number in numbers:
            step(number)
        time.sleep(1.5)
        sizes.append(editor.megabytes("VmRSS"))
    return sizes[1] / sizes[0]


def memory_over_edits(command):
    def edit(number):
        editor.change((1, 100), (1, 104), f"{number:04}")
        assert not editor.error_lines()

    with Editor(command) as editor:
        _opened(editor, inputs.hex_constant(2_000_000))
        return _growth(editor, edit, 200)


def memory_over_files(command):
    def visit(number):
        assert editor.load(inputs.unlike_any_other(number)).size(1)
        editor.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
        editor.unread.clear()

    with Editor(command) as editor:
        return _growth(editor, visit, 500)


def later_symbol_search(command, count=20_000):
    with tempfile.TemporaryDirectory() as folder:
        inputs.write_test_suite(Path(folder), count)
        with Editor(command, Path(folder)) as editor:
            waits = []
            for number in (count - 1, count - 2):
                began = time.perf_counter()
                found = editor.request("workspace/symbol", {"query": f"case_{number}_4"})
                waits.append(time.perf_counter() - began)
                assert [symbol["name"] for symbol in found] == [f"@case_{number}_4"]
    return waits[1] / waits[0]


def open_bytecode(command, text, mlir_opt):
    """As the editors do: ask for the file's text, and open that."""
    with Editor(command) as editor:
        as_text = time_to_open(editor, text)
    with tempfile.TemporaryDirectory() as folder, Editor(command) as editor:
        path = Path(folder, "model.mlirbc")
        subprocess.run([mlir_opt, "--emit-bytecode", "-o", path], input=text, text=True, check=True)
        began = time.perf_counter()
        printed = editor.request("mlir/convertFromBytecode", {"uri": path.as_uri()})["output"]
        return (time.perf_counter() - began + time_to_open(editor, printed)) / as_text
