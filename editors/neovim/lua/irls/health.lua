local server = require("irls.server")

local M = {}

local VERSION_TIMEOUT_MS = 30000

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
  local command = vim.tbl_filter(function(word)
    return word ~= "--stdio"
  end, vim.lsp.config.irls.cmd)
  local started, process = pcall(vim.system, vim.list_extend(command, { "--version" }), { text = true })
  local done = started and process:wait(VERSION_TIMEOUT_MS) or { stderr = tostring(process) }
  if done.code == 0 then
    vim.health.ok(("%s at %s"):format(vim.trim(done.stdout), path))
  else
    vim.health.error(("`%s --version` failed: %s"):format(path, vim.trim(done.stderr)))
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
  end
  vim.health.info("the server's log is in " .. vim.lsp.log.get_filename())
end

return M
