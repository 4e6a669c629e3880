-- Choosing the project's own `*-opt`. The server keeps the choice.
local questions = require("irls.questions")
local server = require("irls.server")
local text = require("irls.text")

local M = {}

local function choose(buffer, program)
  server.ask(buffer, "irls/chooseTool", { tool = program }, function(tool, _, client)
    questions.dismiss(client)
    local fine = tool.state == "ready" or tool.state == "none"
    text.notify(tool.message, fine and vim.log.levels.INFO or vim.log.levels.WARN)
  end)
end

--- A name is left for the server to find, but only Neovim knows what a path is relative to.
local function choose_typed(buffer, typed)
  choose(buffer, typed:find("[/\\]") and vim.fs.normalize(vim.fs.abspath(typed), { expand_env = false }) or typed)
end

local function offer(buffer, tool)
  local paths = vim.list.unique(vim.list_extend(type(tool.path) == "string" and { tool.path } or {}, tool.candidates))
  local choices = vim.tbl_map(function(path)
    local in_use = path == tool.path and tool.state == "ready"
    return { label = text.visible(path) .. (in_use and " (in use)" or ""), program = path }
  end, paths)
  vim.list_extend(choices, { { label = "Type a name or path..." }, { label = "None", program = vim.NIL } })
  vim.ui.select(choices, {
    prompt = text.visible(tool.message),
    format_item = function(choice)
      return choice.label
    end,
  }, function(choice)
    if choice and choice.program then
      choose(buffer, choice.program)
    elseif choice then
      vim.ui.input({ prompt = "Tool: ", completion = "file" }, function(typed)
        if typed and vim.trim(typed) ~= "" then
          choose_typed(buffer, vim.trim(typed))
        end
      end)
    end
  end)
end

function M.choose(arguments)
  local buffer = vim.api.nvim_get_current_buf()
  if arguments.bang and arguments.args ~= "" then
    text.notify(":IrlsTool! chooses no tool, so it takes no program")
  elseif arguments.bang then
    choose(buffer, vim.NIL)
  elseif arguments.args ~= "" then
    choose_typed(buffer, arguments.args)
  else
    server.ask(buffer, "irls/tool", {}, function(tool)
      offer(buffer, tool)
    end)
  end
end

return M
