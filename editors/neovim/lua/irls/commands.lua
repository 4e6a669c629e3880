local server = require("irls.server")
local text = require("irls.text")

local M = {}

--- Send a request about the current buffer and cursor.
local function ask(method, extra, on_result)
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.attached(buffer)
  server.ask(buffer, method, vim.tbl_extend("error", client and server.position(client, 0) or {}, extra), on_result)
end

local function quickfix_item(row, total, buffer, encoding)
  local name = row.name .. ((row.detail or "") == "" and "" or ("  (%s)"):format(row.detail))
  local item = { text = ("%s (%.1f%%) %s"):format(text.bytes(row.bytes), 100 * row.bytes / total, text.visible(name)) }
  if type(row.range) == "table" then
    local start = row.range.start
    local line = vim.api.nvim_buf_get_lines(buffer, start.line, start.line + 1, false)[1] or ""
    item.bufnr, item.lnum = buffer, start.line + 1
    item.col = vim.str_byteindex(line, encoding, start.character, false) + 1
  end
  return item
end

--- Every row is of the same file, so its name would only push the sizes out of line.
local function quickfix_lines(window)
  local lines = {}
  local items = vim.fn.getqflist({ id = window.id, items = true }).items
  for index = window.start_idx, window.end_idx do
    local item = items[index]
    local size, share, name = item.text:match("^(%S+ B) %((%S+)%) (.*)")
    local place = item.lnum > 0 and "line " .. item.lnum or ""
    lines[#lines + 1] = size and ("%14s %6s |%12s | %s"):format(size, share, place, name) or item.text
  end
  return lines
end

function M.size(arguments)
  local view = arguments.fargs[1] or "symbol"
  ask("irls/sizeRows", { by = view }, function(result, buffer, client)
    vim.fn.setqflist({}, " ", {
      title = ("irls: %s by %s"):format(text.measured(result.total, result.measured_for), view),
      items = vim.tbl_map(function(row)
        return quickfix_item(row, result.total, buffer, client.offset_encoding)
      end, result.rows),
      quickfixtextfunc = quickfix_lines,
    })
    vim.cmd("botright copen")
  end)
end

--- An earlier file is replaced whole or not at all. Returns the reason for a failure.
local function replace_file(path, data)
  local temporary = ("%s.%d.tmp"):format(path, vim.uv.os_getpid())
  local file, reason = io.open(temporary, "wb")
  if not file then
    return reason
  end
  local written, write_error = file:write(data)
  local closed, close_error = file:close()
  if written and closed then
    reason = select(2, vim.uv.fs_rename(temporary, path))
  else
    reason = write_error or close_error
  end
  os.remove(temporary)
  return reason
end

function M.encode(arguments)
  local source = vim.api.nvim_buf_get_name(0)
  if arguments.args == "" and source == "" then
    return text.notify("this buffer has no name, so give :IrlsEncode a file")
  end
  local path = arguments.args == "" and vim.fn.fnamemodify(source, ":r") .. ".mlirbc" or arguments.args
  path = vim.fn.fnamemodify(path, ":p")
  local name = vim.fn.fnamemodify(path, ":~:.")
  local existing = vim.uv.fs_realpath(path)
  if existing and existing == vim.uv.fs_realpath(source) then
    return text.notify(name .. " is the file being encoded")
  elseif existing and not arguments.bang then
    return text.notify(name .. " exists (add ! to replace it)")
  end
  ask("mlir/convertToBytecode", { uri = vim.uri_from_bufnr(0) }, function(result)
    local data = vim.base64.decode(result.output)
    local failure = replace_file(existing or path, data)
    if failure then
      text.notify(("cannot write %s: %s"):format(name, failure))
    else
      text.notify(("wrote %s to %s"):format(text.bytes(#data), name), vim.log.levels.INFO)
    end
  end)
end

local function show(output, filetype, arguments)
  local buffer = vim.api.nvim_create_buf(false, true)
  text.fill(buffer, output)
  vim.cmd.sbuffer({ buffer, mods = arguments.smods })
  vim.bo[buffer].bufhidden, vim.bo[buffer].filetype = "wipe", filetype
end

function M.generic_form(arguments)
  ask("irls/genericForm", {}, function(result)
    show(result.output, "mlir", arguments)
  end)
end

function M.op_bytes(arguments)
  ask("irls/opBytes", {}, function(result)
    show(result.output, "", arguments)
  end)
end

function M.tool(arguments)
  require("irls.tool").choose(arguments)
end

function M.import(arguments)
  require("irls.dialects").import(arguments.fargs)
end

function M.restart()
  require("irls.recovery").restart()
end

function M.answer(arguments)
  require("irls.questions").answer(arguments.fargs[1])
end

return M
