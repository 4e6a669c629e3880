-- The public Lua interface. Every other module is private.
return {
  status = require("irls.status").text,
}
