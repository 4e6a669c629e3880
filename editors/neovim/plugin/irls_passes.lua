if vim.g.loaded_irls_passes then
  return
end
vim.g.loaded_irls_passes = true

local command = require("irls.definer")("irls.passes")

command("IrlsPasses", "list", { desc = "List the passes of this log that changed something", bang = true })
command("IrlsPassDiff", "diff", { desc = "Show what the pass of this dump changed" })
command("IrlsPassNext", "next", { desc = "Go to the next pass that changed something" })
command("IrlsPassPrevious", "previous", { desc = "Go to the previous pass that changed something" })
command("IrlsPassExtract", "extract", { desc = "Open the whole module as it stood at this dump" })
command("IrlsDiff", "compare", { desc = "Compare this buffer's IR with a file's", nargs = 1, complete = "file" })

--- With nil, Neovim goes on to its own rules.
local function if_log(_, buffer)
  return buffer and require("irls.passes").has_dumps(buffer) and "mlir" or nil
end

vim.filetype.add({
  extension = { ttir = "mlir", ttgir = "mlir" },
  pattern = { [".*%.log"] = if_log, [".*%.txt"] = if_log },
})

for _, name in ipairs({ "irls.showPassDiff", "irls.nextChangingPass" }) do
  vim.lsp.commands[name] = function(...)
    require("irls.passes").lens(...)
  end
end

vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("irls.passes", {}),
  desc = "Show the lenses of a pass log",
  callback = function(event)
    if assert(vim.lsp.get_client_by_id(event.data.client_id)).name == "irls" then
      require("irls.passes").attached(event.buf)
    end
  end,
})
