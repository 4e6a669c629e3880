-- Whether a file of any name is bytecode or a JAX export. It is a guess, which the server checks.
local MAGIC = "ML\239R"
-- An export starts with a small offset, and has its bytecode after a table that grows with the number of arguments.
local EXPORT_REACH = 2 ^ 20

return function(path)
  local status = vim.uv.fs_stat(path)
  local file = status and status.type == "file" and io.open(path, "rb")
  if not file then
    return false
  end
  local start = file:read(#MAGIC) or ""
  local rest = start:sub(2) == "\0\0\0" and file:read(EXPORT_REACH) or ""
  file:close()
  return start == MAGIC or rest:find(MAGIC, 1, true) ~= nil
end
