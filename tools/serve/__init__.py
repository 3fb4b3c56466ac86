"""`folkways serve`: worlds and societies over JSON-RPC, for games in other languages."""
