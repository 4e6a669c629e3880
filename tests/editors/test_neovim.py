"""The plugin in a real Neovim, with the real server."""

import shutil
import subprocess

import pytest

from editors.project import HOVERS, LOOP, ODD_NAME, PLUGIN, SETUP, TYPED, bytecode, iree_bytecode, place, size_text
from support.outside import ROOT, program


def test_hovers(neovim):
    lua = "local name, needles = ...; open(name); return vim.tbl_map(hover, needles)"
    shown = neovim(lua, ODD_NAME, [needle for needle, _ in HOVERS])
    for text, (_, parts) in zip(shown, HOVERS, strict=True):
        assert [part for part in parts if part not in text.replace("`", "")] == [], text


def test_an_error_comes_and_goes(neovim):
    error, size = neovim("""
        open("loop.mlir")
        status()
        go_to("%result : f32")
        keys("ix<Esc>")
        local size = require("irls").status()
        local error = await("error", function() return vim.diagnostic.get(0)[1] end)
        keys("x")
        await("clean file", function() return #vim.diagnostic.get(0) == 0 end)
        return { { error.lnum + 1, error.code }, size }
    """)
    assert error == [place("return")[0], "undefined-value"]
    assert size == ""


def test_rename(neovim):
    renamed = neovim("""
        open("loop.mlir")
        go_to("%zero")
        vim.lsp.buf.rename("nought")
        await("rename", function() return vim.bo.modified end)
        return text()
    """)
    assert renamed == LOOP.replace("%zero", "%nought")


def test_bytecode_is_read_only_ir_with_the_sizes_on_disk(neovim, project):
    file = project / f"old {ODD_NAME}bc"
    data, newer = file.read_bytes(), bytecode(project, "loop.mlir")
    (project / "newer").write_bytes(newer)
    seen = neovim(
        """
        local name = ...
        open(name)
        local seen = { hover = hover("scf.for"), size = status(), editable = vim.bo.modifiable }
        seen.written = pcall(vim.cmd, "write!")
        vim.uv.fs_copyfile(name, "kept")
        vim.uv.fs_rename("newer", name)
        vim.cmd.edit()
        seen.new_size = status(seen.size)
        seen.line = vim.fn.getline(".")
        return seen
        """,
        file.name,
    )
    assert size_text(data) in seen.pop("hover")
    assert seen.pop("line") == "module {"
    assert seen == {"size": size_text(data), "editable": False, "written": False, "new_size": size_text(newer)}
    assert (project / "kept").read_bytes() == data


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (SETUP, "damaged bytecode"),
        (SETUP + '\nvim.lsp.config("irls", { cmd = { "no-irls" } })', "cannot run `no-irls`"),
    ],
    ids=["truncated", "no server"],
)
def test_bytecode_that_cannot_be_shown_says_why(neovim, project, setup, reason):
    (project / "cut.mlirbc").write_bytes(bytecode(project, "loop.mlir")[:100])
    lua = 'edit("cut.mlirbc"); return await("reason", function() return text():match("cannot show.*") end)'
    assert reason in neovim(lua, setup=setup)


def test_size_fills_the_quickfix_list(neovim, project):
    source = LOOP + 'func.func private @"two\\0Alines|%f"()\n'
    (project / "loop.mlir").write_text(source)
    rows, lines, cursor = neovim("""
        open("loop.mlir")
        vim.cmd("IrlsSize")
        await("quickfix window", function() return vim.bo.buftype == "quickfix" end)
        local lines = text()
        go_to("@scaled_sum")
        keys("<CR>")
        return { vim.tbl_map(function(item) return item.text end, vim.fn.getqflist()), lines, vim.fn.line(".") }
    """)
    assert sum(int(row.split()[0].replace(",", "")) for row in rows) == len(bytecode(project, "loop.mlir"))
    assert lines.count("\n") == len(rows)
    assert "two\\0Alines|%f" in lines
    assert cursor == place("func.func")[0]


def test_encode_writes_what_mlir_opt_does_and_replaces_nothing_unasked(neovim, project):
    (project / "taken.mlirbc").write_text("mine")
    (project / "forced.mlirbc").write_text("mine")
    refusals = neovim(
        r"""
        open(...)
        message_after("IrlsEncode")
        message_after([[IrlsEncode with\ space.mlirbc]])
        message_after("IrlsEncode! forced.mlirbc")
        local refusals = vim.tbl_map(message_after, { "IrlsEncode taken.mlirbc", "IrlsEncode! %", "IrlsEncode no/a" })
        keys("Go}<Esc>")
        table.insert(refusals, message_after("IrlsEncode! taken.mlirbc"))
        return refusals
        """,
        ODD_NAME,
    )
    for name in (f"{ODD_NAME}bc", "with space.mlirbc", "forced.mlirbc"):
        assert (project / name).read_bytes() == bytecode(project, ODD_NAME)
    for refusal, reason in zip(refusals, ("exists", "being encoded", "cannot write", "error"), strict=True):
        assert reason in refusal
    assert (project / "taken.mlirbc").read_text() == "mine"
    assert (project / ODD_NAME).read_text() == LOOP


def test_generic_form_and_op_bytes_open_in_a_split(neovim):
    generic, listing = neovim("""
        open("loop.mlir")
        go_to("arith.cmpf")
        return vim.tbl_map(function(command)
          vim.cmd(command)
          await("split", function() return vim.bo.buftype == "nofile" end)
          local shown = text()
          vim.cmd.close()
          return shown
        end, { "IrlsGeneric", "IrlsBytes" })
    """)
    assert '"scf.for"(' in generic
    assert "arith.cmpf" in listing


def test_status_follows_the_settings(neovim, project):
    sizes = neovim("""
        open("loop.mlir")
        local first = status()
        vim.fn.writefile({ "bytecode-version = 1" }, "irls.toml")
        return { first, status(first) }
    """)
    assert sizes == [size_text(bytecode(project, "loop.mlir", f"--emit-bytecode-version={n}")) for n in (6, 1)]


def test_status_follows_the_cursor_between_parts(neovim, project):
    (project / "loop.mlir").write_text(LOOP + "// -----\nfunc.func private @g()\n")
    sizes = neovim('open("loop.mlir"); local first = status(); keys("G"); return { first, status(first) }')
    parts = bytecode(project, "loop.mlir", "--split-input-file").split(b"// -----\n")
    assert sizes == [size_text(part) for part in parts]


def test_an_iree_test_gets_exact_hovers_after_one_answer(neovim, project):
    size = size_text(iree_bytecode(project, "blend.mlir"))
    seen = neovim("""
        open("blend.mlir")
        local seen = { question = await("question", question) }
        keys("Go// 1<Esc>")
        seen.typed = vim.fn.getline("$")
        keys("u")
        vim.cmd.tabnew()
        await("question in the new tab", question)
        vim.cmd.tabclose()
        statusline(":IrlsAnswer")
        vim.cmd("IrlsAnswer 1")
        seen.status = statusline("for iree-opt")
        seen.op, seen.value, seen.asks = hover("util.func"), hover("%kept ="), question() ~= nil
        vim.cmd("IrlsSize")
        await("quickfix window", function() return vim.bo.buftype == "quickfix" end)
        seen.title, seen.health = vim.w.quickfix_title, health()
        return seen
    """)
    assert "iree-opt" in seen["question"] and ":IrlsAnswer 1   Use it" in seen["question"]
    assert (seen["typed"], seen["asks"]) == ("// 1", False)
    assert seen["status"] == f"{size} for iree-opt"
    assert seen["title"] == f"irls: {size} for iree-opt by symbol"
    assert size in seen["op"] and "iree-opt" in seen["op"]
    assert "bytecode value #3" in seen["value"]
    assert program("iree-opt") in seen["health"] and "WARNING" not in seen["health"]


def test_choosing_a_tool_settles_the_offer(neovim, project):
    size = size_text(iree_bytecode(project, "blend.mlir"))
    assert neovim("""
        open("blend.mlir")
        await("question", question)
        vim.cmd("IrlsTool iree-opt")
        return { statusline("for iree-opt"), question() ~= nil }
    """) == [f"{size} for iree-opt", False]


def test_the_tool_is_trusted_chosen_and_dropped(neovim, project):
    (project / "my bin").mkdir()
    for name in ("named-opt", "my-opt"):
        (project / "my bin" / name).symlink_to(program("mlir-opt-22"))
    (project / "irls.toml").write_text('tool = "my bin/named-opt"')
    *lines, refusal = neovim(r"""
        local function pick(label)
          vim.ui.select = function(items, options, done)
            done(vim.iter(items):find(function(item) return options.format_item(item) == label end))
          end
        end
        open("loop.mlir")
        await("question", question)
        statusline("not trusted")
        local seen = { statusline("B for") }
        pick("Trust")
        vim.cmd.IrlsAnswer()
        table.insert(seen, statusline("for named-opt"))
        vim.cmd([[IrlsTool my\ bin/my-opt]])
        table.insert(seen, statusline("for my-opt"))
        pick("None")
        vim.cmd.IrlsTool()
        statusline("for MLIR")
        table.insert(seen, message_after("IrlsTool no/such-opt"))
        return seen
    """)
    size = size_text(bytecode(project, "loop.mlir"))
    untrusted = "MLIR 22.1.8 | named-opt is not trusted | :IrlsAnswer"
    assert lines == [f"{size} for {target}" for target in (untrusted, "named-opt", "my-opt")]
    assert "such-opt" in refusal


SYNTAX = {
    '%r:2 = "my.op"(%a#1) {key = "a // b"} // note': {
        "%r": "Value",
        '"my.op"': "Op",
        "%a#1": "Value",
        "key": "Property",
        '"a // b"': "String",
        "// note": "Comment",
    },
    "index.add tensor<0xf32> vector<[4]x?xbf16> dense<0xFF> 1.5e-3 indexes": {
        "index.add": "Op",
        "tensor": "Type",
        "0x": "Number",
        "f32": "Type",
        "[4]x?x": "Number",
        "bf16": "Type",
        "dense": "Keyword",
        "0xFF": "Number",
        "1.5e-3": "Number",
        "indexes": "Word",
    },
    '^bb0: return @"a b" !my.type #map true': {
        "^bb0": "Block",
        "return": "Op",
        '@"a b"': "Symbol",
        "!my.type": "Type",
        "#map": "Attribute",
        "true": "Boolean",
    },
    "// CHECK-NEXT: %[[X:.*]] = {{.*}}": {
        "CHECK-NEXT:": "Directive",
        "[[X:.*]]": "CheckVariable",
        "{{.*}}": "CheckPattern",
    },
    "// expected-error @+1 {{no}}": {"expected-error @+1": "Expectation", "{{no}}": "ExpectedText"},
}


def test_syntax_without_the_server(neovim, project):
    (project / "a.mlir").write_text("\n".join(SYNTAX))
    lua = """
        edit("a.mlir")
        return vim.fn.map(vim.fn.getline(1, "$"), function(index, line)
          return vim.tbl_map(function(column)
            return vim.fn.synIDattr(vim.fn.synID(index + 1, column, 1), "name")
          end, vim.fn.range(1, #line))
        end)
    """
    lines = neovim(lua, setup=SETUP.splitlines()[0])
    for groups, (line, expected) in zip(lines, SYNTAX.items(), strict=True):
        for token, group in expected.items():
            assert set(groups[line.index(token) :][: len(token)]) == {f"mlir{group}"}, token


def test_colours_outlast_long_lines(neovim, project):
    runs = ["0" * 2**17, "A7" * 2**16, "0123456789ABCDEF" * 2**13]
    lines = [
        f'{start}%a = arith.constant dense<"0x{run}"> : tensor<65536xi8>'
        for run in runs
        for start in ("", "// CHECK: ")
    ]
    (project / "a.mlir").write_text("".join(f"{line}\nreturn\n" for line in lines))
    lua = """
        edit("a.mlir")
        vim.o.redrawtime = 20000
        return vim.tbl_map(function(line)
          vim.fn.cursor(line, 1)
          vim.cmd("redraw!")
          return vim.fn.synIDattr(vim.fn.synID(line, 1, 1), "name")
        end, vim.fn.range(2, vim.fn.line("$"), 2))
    """
    assert neovim(lua, setup=SETUP.splitlines()[0]) == ["mlirOp"] * len(lines)


def test_typing_a_valid_file_gives_that_file(neovim):
    lua = 'open("typed.mlir"); keys("i" .. ... .. "<Esc>"); return text()'
    assert neovim(lua, "<CR>".join(map(str.lstrip, TYPED.splitlines()))) == TYPED


def test_indentation(neovim, project):
    source = 'func.func @f() {\n  "a.b"() {c = "{"} : () -> () // {\n  cf.br ^next\n^next:\n  return\n}\n' + LOOP
    (project / "a.mlir").write_text("".join(line.lstrip() for line in source.splitlines(keepends=True)))
    assert neovim('edit("a.mlir"); keys("gg=G"); return text()', setup=SETUP.splitlines()[0]) == source


def test_health(neovim):
    lua = "return health()"
    healthy = neovim(lua)
    assert "OK irls " in healthy and "ERROR" not in healthy and "WARNING" not in healthy
    broken = neovim(lua, setup=SETUP.splitlines()[0] + '\nvim.lsp.config("irls", { cmd = { "no-irls" } })')
    assert "ERROR cannot run `no-irls`" in broken and "not enabled" in broken


def test_the_help_tags_are_current(neovim, project):
    shutil.copytree(PLUGIN / "doc", project / "doc")
    assert neovim('vim.cmd("helptags doc"); vim.cmd("help :IrlsSize"); return vim.fn.expand("%:t")') == "irls.txt"
    assert (project / "doc/tags").read_text() == (PLUGIN / "doc/tags").read_text()


def test_the_manual_s_vim_pack_lines_load_the_plugin(neovim, project, tmp_path):
    clone = tmp_path / "irls"
    shutil.copytree(PLUGIN, clone / "editors/neovim")
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add the plugin"]):
        subprocess.run([*git, *arguments], cwd=clone, capture_output=True, check=True)
    blocks = (ROOT / "docs/editors.md").read_text().split("```")
    (lines,) = [block.removeprefix("lua") for block in blocks if "vim.pack.add(" in block]
    setup = "vim.fn.confirm = function() return 1 end\n" + lines.replace("/path/to/irls", str(clone))
    lua = 'open(...); return { status(), vim.fn.exists(":IrlsSize"), vim.b.current_syntax }'
    name = f"old {ODD_NAME}bc"
    assert neovim(lua, name, setup=setup) == [size_text((project / name).read_bytes()), 2, "mlir"]
