-- A bytecode file as read-only IR. The buffer keeps the file's name, so the server reports the sizes on disk.
local server = require("irls.server")
local text = require("irls.text")

local M = {}

local POLL_MS = 1000

--- The aliases come first, and there may be one for the location of every op.
local function go_to_first_op(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.api.nvim_win_call(window, function()
      vim.fn.cursor(1, 1)
      vim.fn.search("^[^#!]", "cW")
    end)
  end
end

--- The server must see the text as newly opened, and not as edited.
local function show(buffer, shown)
  local attached = server.attached(buffer)
  if attached then
    vim.lsp.buf_detach_client(buffer, attached.id)
  end
  text.fill(buffer, shown)
end

--- Replace the text with that of the file as it is now.
function M.read(buffer)
  local tick = (vim.b[buffer].irls_reading or 0) + 1
  vim.b[buffer].irls_reading = tick
  local function still_wanted()
    return vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].irls_reading == tick
  end
  local function fail(reason)
    show(buffer, "// irls cannot show this file: " .. text.visible(reason))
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
      local had_ir = not vim.startswith(vim.api.nvim_buf_get_lines(buffer, 0, 1, true)[1], "//")
      show(buffer, result.output)
      if not had_ir then
        go_to_first_op(buffer)
      end
      vim.lsp.buf_attach_client(buffer, client.id)
    end, buffer)
  end)
end

--- By polling, because a build may remove the file's whole folder and make it again.
local function follow(buffer)
  local poll = assert(vim.uv.new_fs_poll())
  poll:start(
    vim.api.nvim_buf_get_name(buffer),
    POLL_MS,
    vim.schedule_wrap(function()
      if not poll:is_closing() then
        M.read(buffer)
      end
    end)
  )
  -- `:edit` unloads the buffer too.
  vim.api.nvim_create_autocmd("BufUnload", {
    buffer = buffer,
    once = true,
    callback = function()
      poll:close()
    end,
  })
end

function M.open(buffer)
  local options = vim.bo[buffer]
  -- `nowrite` keeps even `:write!` from replacing the bytecode with text, and the server away until the text is there.
  options.buftype, options.swapfile, options.modeline = "nowrite", false, false
  show(buffer, "// Reading bytecode...")
  options.filetype = "mlir"
  follow(buffer)
  M.read(buffer)
end

return M
