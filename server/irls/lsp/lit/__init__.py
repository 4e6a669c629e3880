"""lit tests in the editor: what is offered, and the commands that run them."""
