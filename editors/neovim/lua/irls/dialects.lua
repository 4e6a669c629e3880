-- `irls dialect import`, which finds the roots and includes of a folder by itself, and names the packs in irls.toml.
local server = require("irls.server")
local text = require("irls.text")

local M = {}

local NAMED = 5

local function report(imported)
  local faults = vim.list_slice(imported.problems)
  for _, failure in ipairs(imported.failures) do
    faults[#faults + 1] = failure.message
  end
  local why = table.concat(vim.list_slice(vim.list_extend(faults, imported.warnings), 1, NAMED), "; ")
  if #faults > NAMED then
    why = ("%s (and %d more)"):format(why, #faults - NAMED)
  end
  if #imported.dialects == 0 then
    return text.notify("the import failed: " .. why)
  end
  local count = #imported.dialects
  local done = "imported " .. (count > NAMED and count .. " dialects" or table.concat(imported.dialects, ", "))
  if imported.config then
    done = ("%s; %s names the packs"):format(done, vim.fn.fnamemodify(imported.config, ":~:."))
  end
  if #faults == 0 then
    return text.notify(done, vim.log.levels.INFO)
  end
  local partial = #imported.failures > 0 and "the import is partial: " or ""
  text.notify(("%s%s, but %s"):format(partial, done, why), vim.log.levels.WARN)
end

--- The command runs in the project's root, but what the user typed is relative to Neovim's folder.
local function absolute(word)
  local flag, path = word:match("^(%-I)(.+)")
  if not flag and vim.startswith(word, "-") then
    return word
  end
  return (flag or "") .. vim.fs.normalize(vim.fs.abspath(path or word), { expand_env = false })
end

function M.import(words)
  local client = server.attached(0)
  local root = client and client.root_dir or vim.fs.root(0, vim.lsp.config.irls.root_markers) or vim.fn.getcwd()
  local parameters, has_root = { "dialect", "import", "--write-config", "--json" }, false
  for index, word in ipairs(words) do
    local flag = words[index - 1]
    local is_name = flag == "-D" or (flag == "--tblgen" and not word:find("[/\\]"))
    local is_value = is_name or flag == "-I" or flag == "-o" or flag == "--tblgen"
    has_root = has_root or not (is_value or vim.startswith(word, "-"))
    parameters[#parameters + 1] = is_name and word or absolute(word)
  end
  parameters[#parameters + 1] = not has_root and root or nil

  local command = server.command_line(parameters)
  if not command then
    return text.notify("cannot run the server's program; see :checkhealth irls")
  end
  text.notify("importing dialects...", vim.log.levels.INFO)
  vim.system(
    command,
    { cwd = root, text = true },
    vim.schedule_wrap(function(done)
      local understood, imported = pcall(vim.json.decode, done.stdout, { luanil = { object = true } })
      if understood then
        report(imported)
      else
        text.notify("the import failed: " .. vim.trim(done.stderr):match("[^\n]*$"))
      end
    end)
  )
end

return M
