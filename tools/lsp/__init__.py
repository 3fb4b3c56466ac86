"""`folkways lsp`: the language server for rule files, rule tests and settings."""
