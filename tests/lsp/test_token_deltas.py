"""Tokens that are kept across edits, and sent as deltas, equal those that are read afresh."""

import random

import pytest
from lsprotocol import types

from irls.base.job import finish
from irls.lsp.features import tokens
from irls.lsp.files import OpenFile
from support.documents import document, replace
from support.fuzz_edits import random_edits
from support.lsp_client import Client
from support.samples import LOOPS, SAMPLES

NAME = types.TextDocumentIdentifier("untitled:a")
EVERYTHING = types.Range(types.Position(0, 0), types.Position(10**6, 0))


class Editor:
    def __init__(self, text):
        self.legend = tokens.Legend()
        self.legend.agree(None)
        self.file = OpenFile(NAME.uri, None, 1, document(text), "utf-16")
        first = finish(tokens.all_tokens(self.legend, self.file, types.SemanticTokensParams(NAME)))
        self.data, self.result_id = first.data, first.result_id

    def catch_up(self):
        finish(self.file.parsed())
        delta = finish(tokens.all_tokens(self.legend, self.file, types.SemanticTokensDeltaParams(NAME, self.result_id)))
        self.result_id = delta.result_id
        for edit in delta.edits:
            self.data[edit.start : edit.start + edit.delete_count] = edit.data

    def afresh(self):
        params = types.SemanticTokensRangeParams(NAME, EVERYTHING)
        return finish(tokens.tokens_in_range(self.legend, self.file, params)).data


def check_random_edits(text, chance):
    editor = Editor(text)
    opened = editor.file.document
    opened.short_part = 0
    for edit in random_edits(chance, text, 20):
        opened.edit(*edit)
        if chance.random() < 0.2:
            finish(opened.settle())
        if chance.random() < 0.7:
            editor.catch_up()
            assert editor.data == editor.afresh(), edit


@pytest.mark.parametrize("seed", range(12))
def test_deltas_add_up_to_fresh_tokens(seed):
    text = SAMPLES[seed % len(SAMPLES)]
    check_random_edits(text.replace("\n", "\r\n") if seed % 3 == 0 else text, random.Random(seed))


def test_a_far_use_changes_with_its_definition_and_little_else_is_read(monkeypatch):
    editor = Editor("func.func @f(%a: i32) {\n" + "  my.op\n" * 500 + "  my.use %a\n  return\n}\n")
    read, colours = [], tokens.colours
    monkeypatch.setattr(tokens, "colours", lambda doc, span: read.append(span.end - span.start) or colours(doc, span))
    assert editor.data[-12] == editor.legend.numbers["keyword"]
    assert editor.data[-7] == editor.legend.numbers["parameter"]
    replace(editor.file.document, "%a: i32", "%b: i32")
    editor.catch_up()
    assert editor.data[-7] == editor.legend.numbers["variable"]
    assert sum(read) < 100


def test_a_new_check_prefix_colours_its_lines():
    editor = Editor("// RUN: FileCheck %s\n" + LOOPS + "// MINE: a\n")
    replace(editor.file.document, "%s", "%s --check-prefix=MINE")
    editor.catch_up()
    assert editor.legend.numbers["keyword"] in editor.data[-12::5]


def test_a_client_gets_a_delta_only_from_the_last_result():
    with Client().initialize() as client:
        assert client.capabilities["semanticTokensProvider"]["full"] == {"delta": True}
        uri = client.open(NAME.uri, "my.a\nmy.b\n")
        first = client.ask("textDocument/semanticTokens/full", uri)
        client.edit(uri, (1, 4), (1, 4), "cd")
        delta, whole = (
            client.ask("textDocument/semanticTokens/full/delta", uri, previousResultId=first["resultId"]) for _ in "12"
        )
        keyword = first["data"][3]
        assert delta["edits"] == [{"start": 5, "deleteCount": 5, "data": [1, 0, 6, keyword, 0]}]
        assert whole["data"] == [0, 0, 4, keyword, 0, 1, 0, 6, keyword, 0]
