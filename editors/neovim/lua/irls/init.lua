-- The public Lua interface. Every other module is private.
return {
  status = require("irls.status").size,
  statusline = require("irls.status").line,
}
