if vim.g.loaded_irls then
  return
end
vim.g.loaded_irls = true

local command = require("irls.definer")("irls.commands")

command("IrlsSize", "size", {
  desc = "List where the bytes of this file's bytecode go",
  nargs = "?",
  complete = function(start)
    return vim.tbl_filter(function(view)
      return vim.startswith(view, start)
    end, { "symbol", "op", "dialect", "entry", "section", "source" })
  end,
})
command("IrlsEncode", "encode", { desc = "Save this buffer as bytecode", nargs = "?", bang = true, complete = "file" })
command("IrlsGeneric", "generic_form", { desc = "Show this buffer in generic form" })
command("IrlsBytes", "op_bytes", { desc = "Show the annotated bytes of the op under the cursor" })
command("IrlsTool", "tool", { desc = "Choose the project's own *-opt", nargs = "?", bang = true, complete = "file" })
command("IrlsImport", "import", { desc = "Import dialects from TableGen", nargs = "*", complete = "file" })
command("IrlsRestart", "restart", { desc = "Start the server again" })
command("IrlsAnswer", "answer", { desc = "Answer the server's question", nargs = "?" })

local function lit_command(name, action, options)
  vim.api.nvim_create_user_command(name, function(arguments)
    require("irls.lit").command(action, arguments)
  end, vim.tbl_extend("error", options, { range = true }))
end

lit_command("IrlsRun", "run", { desc = "Run this lit test, or those in the given paths", nargs = "*", complete = "file" })
lit_command("IrlsUpdateChecks", "updateChecks", { desc = "Write the CHECK lines from the real output", bang = true })
lit_command("IrlsOutput", "showOutput", { desc = "Show what FileCheck is given" })
lit_command("IrlsTrace", "trace", { desc = "Show this test's pass log" })
vim.api.nvim_create_user_command("IrlsStop", function()
  require("irls.lit").stop()
end, { desc = "End the tests that are running" })

local group = vim.api.nvim_create_augroup("irls.bytecode", {})

local function read_as_bytecode(which)
  vim.api.nvim_create_autocmd(
    "BufReadCmd",
    vim.tbl_extend("error", which, {
      group = group,
      desc = "Show MLIR bytecode as read-only IR",
      callback = function(event)
        require("irls.bytecode").open(event.buf)
      end,
    })
  )
end

--- Only `BufReadCmd` can keep a file from being read, so any other name must be looked into before then.
local function look_into(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  if path ~= "" and not vim.endswith(path, ".mlirbc") and not vim.go.binary and require("irls.sniff")(path) then
    vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
    read_as_bytecode({ buffer = buffer })
  end
end

read_as_bytecode({ pattern = "*.mlirbc" })
vim.api.nvim_create_autocmd("BufNew", {
  group = group,
  desc = "Know MLIR bytecode and JAX exports by their content",
  callback = function(event)
    look_into(event.buf)
  end,
})
-- The files on the command line have buffers already.
vim.tbl_map(look_into, vim.api.nvim_list_bufs())
