-- What the Lua of test_neovim.py can call.
local WAIT_MS = 60000

_G.messages = {}
vim.notify = function(message)
  table.insert(messages, message)
end

function _G.await(what, condition)
  local found
  local ok = vim.wait(WAIT_MS, function()
    found = condition()
    return found and true or false
  end, 20)
  assert(ok, ("no %s; messages: %s"):format(what, vim.inspect(messages)))
  return found
end

function _G.edit(name)
  vim.cmd.edit(vim.fn.fnameescape(name))
end

function _G.open(name)
  edit(name)
  return await("server", function()
    return vim.lsp.get_clients({ bufnr = 0 })[1]
  end)
end

function _G.keys(typed)
  vim.api.nvim_feedkeys(vim.keycode(typed), "mtx", false)
end

function _G.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), "\n") .. "\n"
end

function _G.go_to(needle)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. needle, "c") > 0, needle)
  keys("l")
end

--- The text of the window that K opens, once it has its sizes.
function _G.hover(needle)
  go_to(needle)
  while true do
    keys("K")
    local window = await("hover", function()
      local id = vim.b.lsp_floating_preview
      return id and vim.api.nvim_win_is_valid(id) and id
    end)
    local shown = text(vim.api.nvim_win_get_buf(window))
    vim.api.nvim_win_close(window, true)
    if not shown:find("measuring") then
      return shown
    end
  end
end

--- The status line once it shows a size other than `old`.
function _G.status(old)
  return await("size", function()
    local shown = vim.api.nvim_eval_statusline("%{v:lua.require'irls'.status()}", {}).str
    return shown ~= "" and shown ~= old and shown
  end)
end

--- The whole status line, once it has `part` in it.
function _G.statusline(part)
  return await(part .. " in the status line", function()
    local shown = vim.api.nvim_eval_statusline("%{v:lua.require'irls'.statusline()}", { maxwidth = 200 }).str
    return shown:find(part, 1, true) and shown
  end)
end

--- The text of the window that holds a question, if there is one.
function _G.question()
  for _, window in ipairs(vim.api.nvim_tabpage_list_wins(0)) do
    local shown = text(vim.api.nvim_win_get_buf(window))
    if vim.api.nvim_win_get_config(window).relative ~= "" and shown:find(":IrlsAnswer") then
      return shown
    end
  end
end

function _G.health()
  vim.cmd("checkhealth irls")
  return await("report", function()
    return text():find("log is in") and text()
  end)
end

function _G.message_after(command)
  local count = #messages
  vim.cmd(command)
  return await("message", function()
    return messages[count + 1]
  end)
end
