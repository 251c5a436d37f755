"""Commands, the terminal, the browser page, the server of tables and the language server."""
