--- Gives a function that defines user commands. Their `module` is loaded only when one of them runs.
return function(module)
  return function(name, action, options)
    vim.api.nvim_create_user_command(name, function(arguments)
      require(module)[action](arguments)
    end, options)
  end
end
