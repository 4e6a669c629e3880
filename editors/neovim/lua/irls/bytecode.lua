-- A bytecode file as read-only IR. The buffer keeps the file's name, so the server reports the sizes on disk.
local server = require("irls.server")
local text = require("irls.text")

local M = {}

--- The aliases come first, and there may be one for the location of every op.
local function go_to_first_op(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.api.nvim_win_call(window, function()
      vim.fn.search("^[^#!]", "cW")
    end)
  end
end

function M.open(buffer)
  local attached = server.attached(buffer)
  if attached then
    vim.lsp.buf_detach_client(buffer, attached.id)
  end
  local options = vim.bo[buffer]
  -- `nowrite` keeps even `:write!` from replacing the bytecode with text, and the server away until the text is there.
  options.buftype, options.swapfile, options.modeline = "nowrite", false, false
  text.fill(buffer, "// Reading bytecode...")
  options.filetype = "mlir"

  local tick = vim.b[buffer].irls_reading or 0
  vim.b[buffer].irls_reading = tick + 1
  local function still_wanted()
    return vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].irls_reading == tick + 1
  end
  local function fail(reason)
    text.fill(buffer, "// irls cannot show this file: " .. text.visible(reason))
  end

  server.start(buffer, function(client, reason)
    if not still_wanted() then
      return
    elseif not client then
      return fail(reason)
    end
    client:request("mlir/convertFromBytecode", { uri = vim.uri_from_bufnr(buffer) }, function(refusal, result)
      if not still_wanted() then
        return
      elseif refusal then
        return fail(refusal.message)
      end
      text.fill(buffer, result.output)
      go_to_first_op(buffer)
      vim.lsp.buf_attach_client(buffer, client.id)
    end, buffer)
  end)
end

return M
