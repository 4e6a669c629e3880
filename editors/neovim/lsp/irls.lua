---@type vim.lsp.Config
return {
  cmd = { "irls", "--stdio" },
  filetypes = { "mlir" },
  root_markers = { ".git", "irls.toml" },
  handlers = {
    ["window/showMessageRequest"] = function(...)
      return require("irls.questions").ask(...)
    end,
  },
}
