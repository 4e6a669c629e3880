"""lit tests as text: what their RUN lines, CHECK lines and expectations say; running them; renewing their checks."""
