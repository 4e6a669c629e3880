-- The bytecode size for a status line. A size is shown only for the text and the part that it was measured for.
local server = require("irls.server")
local text = require("irls.text")

local M = {}

local PAUSE_MS = 300

--- By buffer: what is known of one version of its text. `sizes` is by part, and false until the answer comes.
local states = {}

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

local function measure(buffer, state, window, part)
  local _, id
  _, id = state.client:request("irls/fileSize", server.position(state.client, window), function(_, result)
    state.requests[id] = nil
    state.sizes[part] = result and type(result.size) == "number" and text.bytes(result.size) or ""
    redraw()
  end, buffer)
  if id then
    state.requests[id] = true
  end
end

function M.text(window)
  window = (window or 0) == 0 and vim.api.nvim_get_current_win() or window
  local buffer = vim.api.nvim_win_get_buf(window)
  local client = server.attached(buffer)
  if not client then
    return ""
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
    return ""
  end
  local part = part_of(state.markers, vim.api.nvim_win_get_cursor(window)[1])
  if state.sizes[part] == nil then
    state.sizes[part] = false
    measure(buffer, state, window, part)
  end
  return state.sizes[part] or ""
end

-- The server publishes diagnostics again when settings, packs or a bytecode file change, any of which may change a size.
vim.api.nvim_create_autocmd({ "DiagnosticChanged", "BufUnload" }, {
  group = vim.api.nvim_create_augroup("irls.status", {}),
  callback = function(event)
    if states[event.buf] then
      forget(event.buf)
      vim.schedule(redraw)
    end
  end,
})

return M
