-- Indentation as MLIR prints it: one step a region, with labels under their op.
local M = {}

local function code_of(number)
  return (vim.fn.getline(number):gsub("\\.", ""):gsub('"[^"]*"', '""'):gsub("//.*", ""))
end

function M.of_line(number)
  local previous = vim.fn.prevnonblank(number - 1)
  if previous == 0 then
    return 0
  end
  local before, steps = code_of(previous), 0
  if before:find("[{(%[]%s*$") or before:find("^{%-#%s*$") or before:find("^%s*%^") then
    steps = 1
  end
  local line = vim.fn.getline(number)
  if line:find("^%s*[})%]^]") or line:find("^%s*#%-}") then
    steps = steps - 1
  end
  return math.max(0, vim.fn.indent(previous) + steps * vim.fn.shiftwidth())
end

return M
