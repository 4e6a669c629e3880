-- Finding, starting and asking the server.
local text = require("irls.text")

local M = {}

local POLL_MS = 20

function M.attached(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = "irls" })[1]
end

--- The program that the configuration names, and its path if it can be run.
function M.program()
  local cmd = vim.lsp.config.irls.cmd
  if type(cmd) == "table" then
    return cmd[1], vim.fn.executable(cmd[1]) == 1 and vim.fn.exepath(cmd[1]) or nil
  end
end

--- The server's program with other parameters, if it can be run.
function M.command_line(parameters)
  if select(2, M.program()) then
    local command = vim.tbl_filter(function(word)
      return word ~= "--stdio"
    end, vim.lsp.config.irls.cmd)
    return vim.list_extend(command, parameters)
  end
end

--- The document, and the cursor of a window that shows it.
function M.position(client, window)
  return vim.lsp.util.make_position_params(window, client.offset_encoding)
end

function M.document(buffer)
  return { textDocument = vim.lsp.util.make_text_document_params(buffer) }
end

--- Send a request about a buffer. A refusal is shown, and `on_result` is then not called.
function M.ask(buffer, method, params, on_result)
  local client = M.attached(buffer)
  if not client then
    return text.notify("the server is not attached to this buffer; see :checkhealth irls")
  end
  client:request(method, vim.tbl_extend("keep", params, M.document(buffer)), function(refusal, result)
    if refusal then
      text.notify(refusal.message)
    elseif vim.api.nvim_buf_is_loaded(buffer) then
      on_result(result, buffer, client)
    end
  end, buffer)
end

local function when_initialized(id, callback)
  local client = id and vim.lsp.get_client_by_id(id)
  if not client or client:is_stopped() then
    callback(nil, "the server did not start; see :checkhealth irls")
  elseif client.initialized then
    callback(client)
  else
    vim.defer_fn(function()
      when_initialized(id, callback)
    end, POLL_MS)
  end
end

--- Calls back with the client that serves a buffer's project, not yet attached to it, or with nil and the reason.
function M.start(buffer, callback)
  local name, path = M.program()
  if name and not path then
    return callback(nil, ("cannot run `%s`; see :checkhealth irls"):format(name))
  end
  local config = vim.deepcopy(vim.lsp.config.irls)
  local function start(root)
    config.root_dir = root
    local id = vim.lsp.start(config, { bufnr = buffer, attach = false, reuse_client = config.reuse_client })
    when_initialized(id, callback)
  end
  if type(config.root_dir) == "function" then
    config.root_dir(buffer, vim.schedule_wrap(start))
  else
    start(config.root_dir or vim.fs.root(vim.api.nvim_buf_get_name(buffer), config.root_markers))
  end
end

return M
