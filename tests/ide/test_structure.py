from textwrap import dedent

from irls.base.job import finish
from irls.ide.display.folds import folds
from irls.ide.display.outline import outline
from irls.ide.display.ranges import selection_ranges
from irls.ide.navigation import stored_symbols
from irls.ide.navigation.stored_symbols import StoredSymbols
from support.documents import document, marked


def lines_of(entries, depth=0):
    for entry in entries:
        assert entry.span.start <= entry.name_span.start <= entry.name_span.end <= entry.span.end
        yield f"{'  ' * depth}{entry.name} [{entry.kind}] {entry.detail}".rstrip()
        yield from lines_of(entry.children, depth + 1)


def check_outline(text, expected):
    assert "\n".join(lines_of(finish(outline(document(dedent(text)))))) == dedent(expected).strip()


def test_outline_nests_symbols_and_lists_aliases_but_not_locations():
    check_outline(
        """
        !t = i32
        #here = loc(unknown)
        module {
          memref.global @g : memref<2xf32>
          module @inner {
            func.func private @f(!t) -> f32
          }
        }
        """,
        """
        !t [type] i32
        module [module]
          @g [global] memref.global
          @inner [module] builtin.module
            @f [function] (i32) -> f32
        """,
    )


def test_outline_has_unknown_and_broken_ops():
    check_outline(
        """
        my.library @lib {
          my.func public @f(%a: i1) {
            my.return
          }
        }
        func.func @g(%a: ) {
          return
        }
        """,
        """
        @lib [module] my.library
          @f [function] my.func
        @g [function] func.func
        """,
    )


def dump(when, name, body):
    return f"// -----// IR Dump {when} {name} (x) //----- //\nmodule {body}\n\n"


def test_dump_after_a_pass_is_compared_with_the_last_of_the_same_op():
    dumps = [("A", "@m {}"), ("A", "@n {}"), ("B", "@m {}"), ("B", "@n attributes {t.a} {}")]
    entries = finish(outline(document("".join(dump("After", *each) for each in dumps))))
    assert [(e.name, e.detail, e.children[0].name) for e in entries] == [
        ("After A", "1 op", "@m"),
        ("After A", "1 op", "@n"),
        ("After B", "unchanged", "@m"),
        ("After B", "1 → 1 ops", "@n"),
    ]


def test_dump_before_a_pass_is_compared_with_the_next():
    text = dump("Before", "A", "{}") + dump("Before", "B", "{}") + dump("Before", "C", "attributes {t.a} {}")
    assert [entry.detail for entry in finish(outline(document(text)))] == ["unchanged", "1 → 1 ops", "1 op"]


def test_folds_of_comments_aliases_regions_and_blocks():
    text = """\
        // one
        // two
        #a = 1
        #b = 2
        func.func @f(%c: i1) {
          scf.if %c {
            my.op
          } else {
            my.op
          }
          cf.br ^next
        ^next:
          my.op
          return
        }
        """
    found = [fold[:2] for fold in finish(folds(document(dedent(text)), 100))]
    assert found == [(0, 1), (2, 3), (4, 13), (5, 6), (7, 8), (11, 13)]
    assert finish(folds(document(dedent(text)), 2)) == [(4, 13, ""), (11, 13, "")]


def test_each_part_after_a_marker_folds():
    found = finish(folds(document("my.a\n// -----\nmy.b\nmy.c\n\n// -----\nmy.d\n"), 100))
    assert found == [(1, 3, "region"), (5, 6, "region")]


def test_selection_grows_from_a_token_to_the_file():
    doc, offset = marked("module { %a = my.op : tuple<i1, i$08> }\n")
    assert [doc.buffer.text(span.start, span.end) for span in selection_ranges(doc, offset)] == [
        "i8",
        "i1, i8",
        "<i1, i8>",
        "tuple<i1, i8>",
        "%a = my.op : tuple<i1, i8>",
        "{ %a = my.op : tuple<i1, i8> }",
        "module { %a = my.op : tuple<i1, i8> }",
        "module { %a = my.op : tuple<i1, i8> }\n",
    ]


def test_symbols_of_files_that_are_not_open(tmp_path):
    (tmp_path / "a.mlir").write_text("// func.func @main_old\nfunc.func private @main()\ngpu.launch_func @main\n")
    (tmp_path / "open.mlir").write_text("func.func private @main()\n")
    found = finish(StoredSymbols().search([tmp_path], {tmp_path / "open.mlir"}, "MN", 10))
    assert found == [("@main", "function", (tmp_path / "a.mlir").as_uri(), 1, 18)]


def test_remembered_symbols_follow_the_files_in_a_large_workspace(tmp_path, monkeypatch):
    monkeypatch.setattr(stored_symbols, "SURE_FILES", 1)
    stored = StoredSymbols()

    def write(name, symbol):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"func.func private @{symbol}()\n")

    def names(query):
        return [symbol.name for symbol in finish(stored.search([tmp_path], set(), query, 10))]

    for name in ("a", "b", "c", "d", "inner/e"):
        write(f"{name}.mlir", f"old_{name[-1]}")
    assert names("@O_") == ["@old_a", "@old_b", "@old_c", "@old_d", "@old_e"]
    assert names("a@") == names("a\n@") == names("[^]") == []
    for name in ("a", "b", "c", "d", "fresh/f"):
        write(f"{name}.mlir", f"newer_{name[-1]}")
    (tmp_path / "inner/e.mlir").unlink()
    stored.doubt(tmp_path / "b.mlir")
    assert names("old_c") == names("old_e") == []
    assert names("newer") == ["@newer_a", "@newer_b", "@newer_c", "@newer_f"]
    finish(stored.sweep())
    assert names("newer_d") == ["@newer_d"]
