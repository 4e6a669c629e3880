local function lit(...)
  require("irls.lit").chosen(...)
end

---@type vim.lsp.Config
return {
  cmd = { "irls", "--stdio" },
  filetypes = { "mlir" },
  root_markers = { ".git", "irls.toml" },
  before_init = function(_, config)
    require("irls.recovery").watch_start(config)
  end,
  on_exit = vim.schedule_wrap(function(status, signal)
    require("irls.recovery").exited(status, signal)
  end),
  commands = {
    ["irls.test.run"] = lit,
    ["irls.test.showOutput"] = lit,
    ["irls.test.trace"] = lit,
    ["irls.showSizes"] = function()
      vim.cmd("IrlsSize")
    end,
  },
  handlers = {
    ["window/showMessageRequest"] = function(...)
      return require("irls.questions").ask(...)
    end,
  },
}
