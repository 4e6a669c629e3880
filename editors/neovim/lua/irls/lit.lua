-- Running lit tests into the quickfix list, and showing what they printed. The server does the work.
local server = require("irls.server")
local text = require("irls.text")

local M = {}

local AT_ONCE = 4
local CANCELLED = -32800

--- The requests that have no answer yet, each with its client.
local running = {}
--- Counts the stops, so that a folder's run knows of one.
local stops = 0

local function execute(client, name, place, on_answer)
  local request = { client = client }
  local parameters = { command = "irls.test." .. name, arguments = { vim.tbl_extend("force", place, { quiet = true }) } }
  running[request] = true
  request.id = select(2, client:request("workspace/executeCommand", parameters, function(refusal, result)
    running[request] = nil
    if not (refusal and refusal.code == CANCELLED) then
      on_answer(refusal, result)
    end
  end))
end

local function or_tell(on_result)
  return function(refusal, result)
    if refusal then
      text.notify(refusal.message)
    else
      on_result(result)
    end
  end
end

local function quickfix_items(client, uri, failures)
  local locations = vim.tbl_map(function(failure)
    return { uri = uri, range = failure.range, message = failure.message }
  end, failures)
  return vim.tbl_map(function(item)
    item.text, item.type, item.user_data = text.visible(item.user_data.message), "E", nil
    return item
  end, vim.lsp.util.locations_to_items(locations, client.offset_encoding))
end

--- One list serves all runs, so that a pass empties it and the user's other lists stay in the history.
local function report(items, summary)
  local is_ours = vim.fn.getqflist({ context = true }).context == "irls.lit"
  if #items > 0 or is_ours then
    vim.fn.setqflist({}, is_ours and "r" or " ", { title = "irls: " .. summary, items = items, context = "irls.lit" })
    local window = vim.api.nvim_get_current_win()
    vim.cmd("botright cwindow")
    pcall(vim.api.nvim_set_current_win, window)
  end
  text.notify(summary, #items > 0 and vim.log.levels.WARN or vim.log.levels.INFO)
end

local function show_beside(client, location)
  local buffer = vim.uri_to_bufnr(location.uri)
  -- As an ordinary file it would start a server of its own, which knows nothing of the project.
  vim.bo[buffer].buftype, vim.bo[buffer].swapfile, vim.bo[buffer].modeline = "nowrite", false, false
  vim.fn.bufload(buffer)
  text.fill(buffer, table.concat(vim.fn.readfile(vim.uri_to_fname(location.uri)), "\n"))
  vim.bo[buffer].filetype = "mlir"
  vim.lsp.buf_attach_client(buffer, client.id)
  local window = vim.fn.bufwinid(buffer)
  if window < 0 then
    window = vim.api.nvim_open_win(buffer, false, { split = "right" })
  end
  vim.api.nvim_win_set_cursor(window, { math.min(location.range.start.line + 1, vim.api.nvim_buf_line_count(buffer)), 0 })
end

local ACTIONS = {
  run = function(client, place, result)
    report(quickfix_items(client, place.textDocument.uri, result.failures), result.summary)
  end,
  showOutput = function(client, _, location)
    show_beside(client, location)
  end,
  -- The server sends the edit.
  updateChecks = function() end,
}
ACTIONS.trace = ACTIONS.showOutput

local function act(client, name, place)
  execute(client, name, place, or_tell(function(result)
    ACTIONS[name](client, place, result)
  end))
end

--- For the `commands` of the configuration: a lens or a code action was chosen.
function M.chosen(command, context)
  act(assert(vim.lsp.get_client_by_id(context.client_id)), command.command:match("%a+$"), command.arguments[1])
end

local function run_files(client, uris)
  local items, taken, done, failed, stop = {}, 0, 0, 0, stops
  local function take()
    taken = taken + 1
    local uri = uris[taken]
    if not uri or stop ~= stops then
      return
    end
    execute(client, "run", { textDocument = { uri = uri } }, function(refusal, result)
      local start = { line = 0, character = 0 }
      local failures = refusal and { { range = { start = start, ["end"] = start }, message = refusal.message } }
      vim.list_extend(items, quickfix_items(client, uri, failures or result.failures))
      done, failed = done + 1, failed + ((refusal or result.failed) and 1 or 0)
      if done == #uris then
        return report(items, ("%d of %d tests failed"):format(failed, done))
      end
      vim.api.nvim_echo({ { ("irls: ran %d of %d tests; %d failed"):format(done, #uris, failed) } }, false, {})
      take()
    end)
  end
  for _ = 1, AT_ONCE do
    take()
  end
end

local function run_paths(client, paths)
  local uris = {}
  for _, path in ipairs(paths) do
    path = vim.fs.abspath(path)
    local is_folder = vim.fn.isdirectory(path) == 1
    local inside = vim.fs.dir(path, {
      depth = math.huge,
      skip = function(name)
        name = vim.fs.basename(name)
        return name ~= "Inputs" and name ~= "Output" and not vim.startswith(name, ".")
      end,
    })
    for name in inside do
      uris[#uris + 1] = vim.endswith(name, ".mlir") and vim.uri_from_fname(vim.fs.joinpath(path, name)) or nil
    end
    uris[#uris + 1] = not is_folder and vim.uri_from_fname(path) or nil
  end
  client:request("irls/tests", { uris = uris }, or_tell(function(tests)
    if #tests == 0 then
      return text.notify("found no .mlir files with RUN lines")
    end
    run_files(client, vim.tbl_map(function(test)
      return test.uri
    end, tests))
  end))
end

--- A user command. With a range, as in `:.IrlsRun`, it keeps to what holds that line.
function M.command(name, arguments)
  if #arguments.fargs > 0 then
    return server.start(vim.api.nvim_get_current_buf(), function(client, reason)
      return client and run_paths(client, arguments.fargs) or reason and text.notify(reason)
    end)
  end
  local client = server.attached(0)
  if not client then
    return text.notify("the server is not attached to this buffer; see :checkhealth irls")
  end
  local line = arguments.range > 0 and arguments.line1 - 1 or nil
  act(client, name, { textDocument = { uri = vim.uri_from_bufnr(0) }, line = line, wholePart = arguments.bang })
end

function M.stop()
  stops = stops + 1
  text.notify(next(running) and "the run was stopped" or "no test is running", vim.log.levels.INFO)
  for request in pairs(running) do
    running[request] = nil
    if request.id then
      request.client:cancel_request(request.id)
    end
  end
end

return M
