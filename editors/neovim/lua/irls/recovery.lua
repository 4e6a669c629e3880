-- A server that has stopped or does not answer. Neovim's `:lsp restart` reaches only one that has started and still runs.
local text = require("irls.text")

local M = {}

local PATIENCE_S = 15
local NEXT_STEP = ":IrlsRestart starts it again, and :checkhealth irls may say why"

--- Even those that have not answered `initialize`, which Neovim lists only when given this private flag.
local function clients()
  return vim.lsp.get_clients({ name = "irls", _uninitialized = true })
end

function M.is_starting()
  return vim.iter(clients()):any(function(client)
    return not client.initialized and not client:is_stopped()
  end)
end

function M.watch_start(config)
  vim.defer_fn(function()
    for _, client in ipairs(clients()) do
      if client.config == config and not client.initialized and not client:is_stopped() then
        text.notify(("the server has not answered for %d seconds; %s"):format(PATIENCE_S, NEXT_STEP), vim.log.levels.WARN)
      end
    end
  end, PATIENCE_S * 1000)
end

local SIGTERM = 15

function M.exited(status, signal)
  -- Neovim itself stops a server with SIGTERM.
  if signal ~= SIGTERM and (status ~= 0 or signal ~= 0) and vim.v.exiting == vim.NIL then
    local how = signal ~= 0 and "signal " .. signal or "status " .. status
    text.notify(("the server ended with %s; %s"):format(how, NEXT_STEP))
  end
end

function M.restart()
  for _, client in ipairs(clients()) do
    client:stop(true)
    for buffer in pairs(client.attached_buffers) do
      -- One that hangs may take its time to go, and requests must not reach it meanwhile.
      vim.lsp.buf_detach_client(buffer, client.id)
    end
  end
  vim.lsp.enable("irls")
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.b[buffer].irls_reading and vim.api.nvim_buf_is_loaded(buffer) then
      require("irls.bytecode").read(buffer)
    end
  end
end

return M
