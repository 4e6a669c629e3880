-- The bytecode size and the tool, for a status line. A size is shown only for the text and the part that it was
-- measured for.
local questions = require("irls.questions")
local server = require("irls.server")
local text = require("irls.text")

local M = {}

local PAUSE_MS = 300

--- By buffer: what is known of one version of its text. `sizes` is by part, and false until the answer comes.
local states = {}
--- By buffer: the last answer to `irls/tool`. It outlives edits, so that the name does not flicker.
local tools = {}

local TOOL_STATES = { untrusted = "%s is not trusted", failed = "%s failed", ready = "%s" }

local function forget(buffer)
  local state = states[buffer]
  states[buffer] = nil
  for id in pairs(state and state.requests or {}) do
    state.client:cancel_request(id)
  end
end

local function marker_lines(buffer)
  return vim.tbl_map(function(match)
    return match.lnum
  end, vim.fn.matchbufline(buffer, "// -----", 1, "$"))
end

--- Equal for lines of the same part. A marker's own line counts as one more, so the server decides where it belongs.
local function part_of(markers, line)
  local part = 0
  for _, marker in ipairs(markers) do
    part = part + (marker < line and 2 or marker == line and 1 or 0)
  end
  return part
end

local function redraw()
  vim.cmd("redrawstatus!")
end

local function request(buffer, state, method, params, keep)
  local _, id
  _, id = state.client:request(method, params, function(_, result)
    state.requests[id] = nil
    if states[buffer] == state then
      keep(result)
    end
    redraw()
  end, buffer)
  if id then
    state.requests[id] = true
  end
end

--- The answers to `irls/fileSize` and `irls/tool`, as far as they have come.
local function known(window)
  window = (window or 0) == 0 and vim.api.nvim_get_current_win() or window
  local buffer = vim.api.nvim_win_get_buf(window)
  local client = server.attached(buffer)
  if not client then
    return
  end
  local tick = vim.api.nvim_buf_get_changedtick(buffer)
  local state = states[buffer]
  if not state or state.tick ~= tick or state.client ~= client then
    forget(buffer)
    state = { tick = tick, client = client, sizes = {}, requests = {} }
    states[buffer] = state
    vim.defer_fn(function()
      if states[buffer] == state then
        state.markers = marker_lines(buffer)
        redraw()
      end
    end, PAUSE_MS)
  end
  if not state.markers then
    return nil, tools[buffer]
  end
  if not state.asked_for_tool then
    state.asked_for_tool = true
    request(buffer, state, "irls/tool", server.document(buffer), function(result)
      tools[buffer] = result
    end)
  end
  local part = part_of(state.markers, vim.api.nvim_win_get_cursor(window)[1])
  if state.sizes[part] == nil then
    state.sizes[part] = false
    request(buffer, state, "irls/fileSize", server.position(client, window), function(result)
      state.sizes[part] = result and type(result.size) == "number" and result or false
    end)
  end
  return state.sizes[part], tools[buffer]
end

function M.size(window)
  local measured = known(window)
  return measured and text.bytes(measured.size) or ""
end

function M.line(window)
  local measured, tool = known(window)
  local words = { measured and text.measured(measured.size, measured.measured_for) or nil }
  if tool and TOOL_STATES[tool.state] and type(tool.name) == "string" then
    if not (measured and tool.state == "ready" and measured.measured_for == tool.name) then
      words[#words + 1] = TOOL_STATES[tool.state]:format(text.visible(tool.name))
    end
  end
  if questions.first() then
    words[#words + 1] = ":IrlsAnswer"
  end
  return table.concat(words, " | ")
end

-- The server publishes diagnostics again when settings, packs, the tool or a bytecode file change.
vim.api.nvim_create_autocmd({ "DiagnosticChanged", "BufUnload" }, {
  group = vim.api.nvim_create_augroup("irls.status", {}),
  callback = function(event)
    if event.event == "BufUnload" then
      tools[event.buf] = nil
    end
    if states[event.buf] then
      forget(event.buf)
      vim.schedule(redraw)
    end
  end,
})

return M
