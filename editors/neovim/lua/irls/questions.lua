-- The server's questions. Neovim's own handler opens a prompt at once, which would take keys meant for the buffer as
-- the answer. Here a question waits in a corner, without the focus, until :IrlsAnswer.
local text = require("irls.text")

local M = {}

local WIDTH = 60

local waiting = {}
local window

--- The oldest question whose server still runs.
function M.first()
  return vim.iter(waiting):find(function(question)
    return not question.client:is_stopped()
  end)
end

local function hide()
  -- It fails for a window that the user has closed, and from the command-line window.
  if window and (pcall(vim.api.nvim_win_close, window, true) or not vim.api.nvim_win_is_valid(window)) then
    window = nil
  end
end

local function draw()
  hide()
  vim.cmd("redrawstatus!")
  local question = M.first()
  if not question or question.hidden or vim.fn.getcmdwintype() ~= "" then
    return
  end
  local lines = { question.message, "" }
  for number, action in ipairs(question.actions) do
    lines[#lines + 1] = (":IrlsAnswer %d   %s"):format(number, text.visible(action.title))
  end
  local buffer = vim.api.nvim_create_buf(false, true)
  text.fill(buffer, table.concat(lines, "\n"))
  vim.bo[buffer].bufhidden = "wipe"
  window = vim.api.nvim_open_win(buffer, false, {
    relative = "editor",
    anchor = "SE",
    row = vim.o.lines - vim.o.cmdheight - 1,
    col = vim.o.columns,
    width = math.max(1, math.min(WIDTH, vim.o.columns - 2)),
    height = #lines,
    style = "minimal",
    border = "rounded",
    title = " irls ",
    focusable = false,
    noautocmd = true,
  })
  vim.wo[window].wrap, vim.wo[window].linebreak = true, true
  vim.api.nvim_win_set_height(window, vim.api.nvim_win_text_height(window, {}).all)
end

--- The handler of `window/showMessageRequest`. Neovim runs it in a coroutine, and sends what it returns.
function M.ask(_, params, context)
  local message = params.message:gsub("^irls: ", "")
  if type(params.actions) ~= "table" or #params.actions == 0 then
    text.notify(message, vim.log.levels.INFO)
    return vim.NIL
  end
  table.insert(waiting, {
    client = vim.lsp.get_client_by_id(context.client_id),
    message = text.visible(message),
    actions = params.actions,
    thread = coroutine.running(),
  })
  vim.schedule(draw)
  return coroutine.yield()
end

local function reply(question, action)
  for index, other in ipairs(waiting) do
    if other == question then
      table.remove(waiting, index)
      coroutine.resume(question.thread, action)
      break
    end
  end
  vim.schedule(draw)
end

--- Choosing a tool settles what its server was asking.
function M.dismiss(client)
  for _, question in ipairs(vim.list_slice(waiting)) do
    if question.client == client then
      reply(question, vim.NIL)
    end
  end
end

--- `number` is as typed, or nil to choose from a list.
function M.answer(number)
  local question = M.first()
  if not question then
    return text.notify("no question is waiting; :IrlsTool chooses a tool", vim.log.levels.INFO)
  elseif number then
    local action = question.actions[tonumber(number)]
    if not action then
      return text.notify(("the answer is a number from 1 to %d"):format(#question.actions))
    end
    return reply(question, action)
  end
  question.hidden = true
  hide()
  vim.ui.select(question.actions, {
    prompt = question.message,
    format_item = function(action)
      return text.visible(action.title)
    end,
  }, function(action)
    if action then
      reply(question, action)
    end
  end)
end

vim.api.nvim_create_autocmd({ "TabEnter", "VimResized", "CmdwinLeave", "LspDetach" }, {
  group = vim.api.nvim_create_augroup("irls.questions", {}),
  callback = function()
    if window or M.first() then
      vim.schedule(draw)
    end
  end,
})

return M
