local questions = require("irls.questions")
local server = require("irls.server")
local text = require("irls.text")

local M = {}

local VERSION_TIMEOUT_MS = 30000
local TOOL_TIMEOUT_MS = 5000

local function check_program()
  local name, path = server.program()
  if not name then
    return vim.health.info("`cmd` is a function, so the program is not checked")
  elseif not path then
    return vim.health.error(("cannot run `%s`"):format(name), {
      "Install the server with Python 3.11 or later: `pipx install PATH/TO/THE/IRLS/CHECKOUT`",
      'Or say where it is: `vim.lsp.config("irls", { cmd = { "/path/to/irls", "--stdio" } })`',
    })
  end
  local started, process = pcall(vim.system, server.command_line({ "--version" }), { text = true })
  local done = started and process:wait(VERSION_TIMEOUT_MS) or { stderr = tostring(process) }
  if done.code == 0 then
    vim.health.ok(("%s at %s"):format(vim.trim(done.stdout), path))
  else
    vim.health.error(("`%s --version` failed: %s"):format(path, vim.trim(done.stderr)))
  end
end

--- Files of one project mostly share their tool, so each is reported once.
local function check_tools(client)
  local reported = {}
  for buffer in vim.spairs(client.attached_buffers) do
    local answer = client:request_sync("irls/tool", server.document(buffer), TOOL_TIMEOUT_MS, buffer)
    local tool = answer and answer.result
    if not tool then
      return vim.health.warn("the server did not say which tool it uses", "Start it again with :IrlsRestart")
    end
    local unnamed = type(tool.path) == "string" and not tool.message:find(tool.path, 1, true)
    local report = text.visible(tool.message .. (unnamed and (" (%s)"):format(tool.path) or ""))
    if not reported[report] then
      reported[report] = true
      if tool.state == "ready" then
        vim.health.ok(report)
      elseif tool.state == "none" then
        vim.health.info(report)
      else
        vim.health[tool.state == "failed" and "error" or "warn"](report, "Choose a tool with :IrlsTool")
      end
    end
  end
end

function M.check()
  vim.health.start("irls")
  if vim.fn.has("nvim-0.12") == 0 then
    return vim.health.error("irls needs Neovim 0.12 or later")
  end
  check_program()
  if vim.lsp.is_enabled("irls") then
    vim.health.ok("the server is enabled")
  else
    vim.health.warn("the server is not enabled", 'Add `vim.lsp.enable("irls")` to your configuration')
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = "irls" })) do
    vim.health.info(("running in %s"):format(client.root_dir or "no project"))
    check_tools(client)
  end
  if require("irls.recovery").is_starting() then
    vim.health.warn("the server has not answered yet", "Start it again with :IrlsRestart")
  end
  local question = questions.first()
  if question then
    vim.health.warn("a question is waiting: " .. question.message, "Answer it with :IrlsAnswer")
  end
  vim.health.info("the server's log is in " .. vim.lsp.log.get_filename())
end

return M
