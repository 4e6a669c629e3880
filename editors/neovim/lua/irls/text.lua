-- Turning the server's answers into text that is safe to show.
local M = {}

--- `2731` as `2,731 B`.
function M.bytes(count)
  local grouped = ("%d"):format(count):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "")
  return grouped .. " B"
end

--- Control characters as MLIR escapes them, so that a name from a file stays on its line.
function M.visible(text)
  return (text:gsub("%c", function(character)
    return ("\\%02X"):format(character:byte())
  end))
end

--- `2,731 B for MLIR 22.1.8`.
function M.measured(count, measured_for)
  return M.bytes(count) .. (type(measured_for) == "string" and " for " .. M.visible(measured_for) or "")
end

function M.notify(message, level)
  vim.notify("irls: " .. M.visible(message), level or vim.log.levels.ERROR)
end

--- Replace the text of a buffer that the user cannot edit.
function M.fill(buffer, text)
  local options = vim.bo[buffer]
  options.readonly, options.modifiable, options.undolevels = false, true, -1
  options.fileformat = "unix"
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(text:gsub("\n$", ""), "\n", { plain = true }))
  options.readonly, options.modifiable, options.modified = true, false, false
end

return M
