"""Support for editors: the language server, highlighting, and their set-up."""
