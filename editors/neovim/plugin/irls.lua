if vim.g.loaded_irls then
  return
end
vim.g.loaded_irls = true

local function command(name, action, options)
  vim.api.nvim_create_user_command(name, function(arguments)
    require("irls.commands")[action](arguments)
  end, options)
end

command("IrlsSize", "size", {
  desc = "List where the bytes of this file's bytecode go",
  nargs = "?",
  complete = function(start)
    return vim.tbl_filter(function(view)
      return vim.startswith(view, start)
    end, { "symbol", "op", "dialect", "entry", "section" })
  end,
})
command("IrlsEncode", "encode", { desc = "Save this buffer as bytecode", nargs = "?", bang = true, complete = "file" })
command("IrlsGeneric", "generic_form", { desc = "Show this buffer in generic form" })
command("IrlsBytes", "op_bytes", { desc = "Show the annotated bytes of the op under the cursor" })
command("IrlsTool", "tool", { desc = "Choose the project's own *-opt", nargs = "?", bang = true, complete = "file" })
command("IrlsImport", "import", { desc = "Import dialects from TableGen", nargs = "*", complete = "file" })
command("IrlsRestart", "restart", { desc = "Start the server again" })
command("IrlsAnswer", "answer", { desc = "Answer the server's question", nargs = "?" })

vim.api.nvim_create_autocmd("BufReadCmd", {
  group = vim.api.nvim_create_augroup("irls.bytecode", {}),
  pattern = "*.mlirbc",
  desc = "Show MLIR bytecode as read-only IR",
  callback = function(event)
    require("irls.bytecode").open(event.buf)
  end,
})
