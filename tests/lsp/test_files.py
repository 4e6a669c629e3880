"""The work that requests share on an open document."""

from irls.base.job import finish
from irls.lsp.files import OpenFile
from support.documents import document


def test_paused_requests_are_told_when_settling_replaces_the_ir():
    text = "func.func @f() {\n  return\n}\nfunc.func @g() {\n  return\n}\n"
    file = OpenFile("untitled:a", None, 1, document(text), "utf-16")
    file.document.short_part = 0
    told = []
    file.on_new_ir = told.append
    file.document.edit(text.index("}"), text.index("}") + 1, "")
    finish(file.checked())
    assert (file.provisional, told) == (True, [])
    finish(file.settled())
    assert (file.provisional, told) == (False, [file])
