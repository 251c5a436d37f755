"""Commands, the terminal, the browser page and the language server."""
