"""What goes wrong around the server in Neovim, and the way back."""

import sys
import tomllib

from editors.project import SETUP, bytecode, is_alive, script, size_text
from support.outside import ROOT, mlir_opt, program


def test_a_server_that_never_answers_or_dies_is_named_and_restarted(neovim, project, tmp_path):
    server, pid, mute = tmp_path / "irls", tmp_path / "pid", tmp_path / "mute"
    first_time = f'[ -e "{mute}" ] || {{ echo $$ > "{mute}"; exec sleep 600; }}'
    script(server, f'{first_time}\necho $$ > "{pid}"; exec "{sys.executable}" -m irls "$@"')
    # The plugin's own timers run a hundred times as fast.
    setup = f"""{SETUP}
        vim.lsp.config("irls", {{ cmd = {{ [[{server}]], "--stdio" }} }})
        _G.defer_fn = vim.defer_fn
        vim.defer_fn = function(action, delay) return defer_fn(action, delay / 100) end
    """
    silent, first, ended, second = neovim(
        """
        local pid, mute = ...
        edit("loop.mlir")
        local seen = { await("message", function() return vim.uv.fs_stat(mute) and messages[1] end) }
        vim.defer_fn = defer_fn
        vim.cmd.IrlsRestart()
        table.insert(seen, status())
        table.insert(seen, message_after(("lua vim.uv.kill(%s, 9)"):format(vim.fn.readfile(pid)[1])))
        vim.cmd.IrlsRestart()
        table.insert(seen, status())
        return seen
        """,
        str(pid),
        str(mute),
        setup=setup,
    )
    assert "has not answered" in silent and ":IrlsRestart" in silent
    assert "signal 9" in ended and ":IrlsRestart" in ended
    assert first == second == size_text(bytecode(project, "loop.mlir"))
    assert not is_alive(mute)


def test_bytecode_follows_its_file(neovim, project):
    data = mlir_opt("func.func private @rebuilt()", "--emit-bytecode")
    (project / "built.mlirbc").write_bytes(data[:20])
    (project / "newer").write_bytes(data)
    line, size = neovim("""
        local function shows(part) await(part, function() return text():find(part, 1, true) end) end
        edit("built.mlirbc")
        shows("damaged bytecode")
        vim.uv.fs_rename("newer", "built.mlirbc")
        shows("@rebuilt")
        local seen = { vim.fn.getline("."), status() }
        os.remove("built.mlirbc")
        shows("cannot show")
        return seen
    """)
    assert (line, size) == ("module {", size_text(data))


def test_a_partial_import_is_used_at_once_and_can_be_completed(neovim, project, tmp_path):
    program("llvm-tblgen-22")
    kitchen, dinner = [(ROOT / "examples/kitchen" / name).read_text() for name in ("Kitchen.td", "dinner.mlir")]
    (project / "Kitchen.td").write_text(kitchen)
    (project / "my garden.td").write_text('include "Elsewhere.td"\n' + kitchen.replace("itchen", "arden"))
    (project / "dinner.mlir").write_text(dinner)
    (tmp_path / "far").mkdir()
    (tmp_path / "far/Elsewhere.td").touch()
    partial, whole, failed = neovim(r"""
        open("dinner.mlir")
        local seen = vim.tbl_map(function(words)
          local count = #messages
          vim.cmd("IrlsImport " .. words)
          return await("outcome", function() return messages[count + 2] end)
        end, { "", [[Kitchen.td my\ garden.td -I ../far]], "nowhere" })
        await("summary", function() return hover("kitchen.stir"):find("Stirs a bowl") end)
        return seen
    """)
    assert partial.startswith("irls: the import is partial: imported kitchen; irls.toml names") and "garden" in partial
    assert whole.startswith("irls: imported k") and "karden" in whole and "but" not in whole
    assert failed.startswith("irls: the import failed") and "nowhere" in failed
    assert tomllib.loads((project / "irls.toml").read_text()) == {"dialects": ["packs"]}


def test_empty_tables_in_the_settings_and_a_click_on_a_lens(neovim, project):
    setup = f"""{SETUP}
        vim.lsp.config("irls", {{ settings = {{ irls = {{ inlayHints = {{}}, dialects = {{}} }} }} }})
        vim.lsp.handlers["window/showMessage"] = function(_, shown) vim.notify(shown.message) end
    """
    lua = """
        open("loop.mlir")
        vim.lsp.codelens.enable()
        await("lens", function() return vim.lsp.codelens.get({ bufnr = 0 })[1] end)
        go_to("func.func")
        vim.lsp.codelens.run()
        await("quickfix window", function() return vim.bo.buftype == "quickfix" end)
        return { vim.w.quickfix_title, messages }
    """
    title, messages = neovim(lua, setup=setup)
    assert size_text(bytecode(project, "loop.mlir")) in title
    assert not messages
