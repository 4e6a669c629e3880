-- Pass logs: moving between the passes that changed something, and showing a change in diff mode.
local server = require("irls.server")
local text = require("irls.text")

local M = {}

local HEADER = [[\v(// -----//|// \*\*\*) IR Dump (Before|After) |^\*\*\* IR Dump (Before|After) \S+ \*\*\*]]
local SEARCH_MS = 500
local POLL_MS, POLLS = 20, 250

function M.has_dumps(buffer)
  return vim.api.nvim_buf_call(buffer, function()
    return vim.fn.search(HEADER, "cnw", 0, SEARCH_MS) > 0
  end)
end

--- The lens on each header is how one finds a way through a log, so there it does not wait to be asked for.
function M.attached(buffer)
  if vim.lsp.codelens.enable and M.has_dumps(buffer) then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
end

--- A buffer and a line from 0: those of the dump whose diff is shown, or else the cursor's.
local function here()
  return vim.b.irls_dump or { buffer = vim.api.nvim_get_current_buf(), line = vim.fn.line(".") - 1 }
end

local function ask(spot, method, params, on_result)
  params.position = { line = spot.line, character = 0 }
  server.ask(spot.buffer, method, params, on_result)
end

--- In a folder of dumps, a row may be in a file that the server has yet to be given.
local function with_header(row, callback, polls)
  local buffer = vim.uri_to_bufnr(row.location.uri)
  vim.fn.bufload(buffer)
  if server.attached(buffer) or polls == POLLS then
    return callback({ buffer = buffer, line = row.location.range.start.line })
  end
  vim.defer_fn(function()
    with_header(row, callback, (polls or 0) + 1)
  end, POLL_MS)
end

local function side(content, label, spot)
  local buffer = vim.api.nvim_create_buf(false, true)
  text.fill(buffer, content)
  vim.api.nvim_win_set_buf(0, buffer)
  vim.bo[buffer].bufhidden, vim.bo[buffer].filetype = "wipe", "mlir"
  vim.b[buffer].irls_dump = spot
  vim.wo[0][0].winbar = text.visible(label):gsub("%%", "%%%%")
  vim.keymap.set("n", "q", "<Cmd>tabclose<CR>", { buffer = buffer, desc = "Close the diff" })
  if spot then
    vim.keymap.set("n", "]p", M.next, { buffer = buffer, desc = "Next pass that changed something" })
    vim.keymap.set("n", "[p", M.previous, { buffer = buffer, desc = "Previous pass that changed something" })
  end
  vim.cmd.diffthis()
end

--- In a tab page of its own, which the next diff takes over.
local function show(sides, labels, spot)
  if vim.b.irls_dump and vim.t.irls_diff then
    vim.cmd("diffoff! | silent only")
  else
    vim.cmd("tab split")
    vim.t.irls_diff = true
  end
  side(sides.before, labels[1], spot)
  vim.cmd("rightbelow vsplit")
  side(sides.after, labels[2], spot)
end

local function diff_at(spot)
  ask(spot, "irls/passDiff", {}, function(diff)
    local dump = diff.dump
    if not diff.changed then
      return text.notify(("the pass of dump %d changed nothing"):format(dump.index), vim.log.levels.INFO)
    end
    local name = ("%s (dump %d)"):format(dump.pass, dump.index)
    show(diff, { "before " .. name, "after " .. name }, spot)
  end)
end

local function step(spot, backward)
  local in_diff = vim.b.irls_dump ~= nil
  ask(spot, "irls/changingPass", { backward = backward }, function(row, _, client)
    if not row then
      text.notify(("no %s pass changed anything"):format(backward and "earlier" or "later"), vim.log.levels.INFO)
    elseif in_diff then
      with_header(row, diff_at)
    else
      vim.lsp.util.show_document(row.location, client.offset_encoding)
    end
  end)
end

function M.diff()
  diff_at(here())
end

function M.next()
  step(here(), false)
end

function M.previous()
  step(here(), true)
end

function M.lens(command, context)
  local spot = { buffer = context.bufnr, line = command.arguments[1].position.line }
  if command.command == "irls.showPassDiff" then
    diff_at(spot)
  else
    step(spot, false)
  end
end

function M.list(arguments)
  ask(here(), "irls/passes", {}, function(rows)
    local items = {}
    for _, row in ipairs(rows) do
      if arguments.bang or row.changed ~= false then
        local label = text.visible(("%d: %s (%s)"):format(row.index, row.title, row.detail))
        items[#items + 1] = { bufnr = vim.uri_to_bufnr(row.location.uri), lnum = row.line, text = label }
      end
    end
    vim.fn.setqflist({}, " ", { title = ("irls: %d of %d dumps"):format(#items, #rows), items = items })
    vim.cmd("botright copen")
  end)
end

function M.extract(arguments)
  ask(here(), "irls/passModule", {}, function(result)
    vim.cmd.new({ mods = arguments.smods })
    vim.api.nvim_buf_set_lines(0, 0, -1, false, vim.split(result.output, "\n", { trimempty = true }))
    vim.bo.filetype = "mlir"
  end)
end

function M.compare(arguments)
  local other, own = arguments.args, vim.fn.expand("%:t")
  local uri = vim.uri_from_fname(vim.fn.fnamemodify(other, ":p"))
  server.ask(vim.api.nvim_get_current_buf(), "irls/compare", { other = uri }, function(sides)
    if sides.changed then
      show(sides, { other, own })
    else
      text.notify(other .. " has the same IR", vim.log.levels.INFO)
    end
  end)
end

return M
