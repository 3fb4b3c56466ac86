"""`folkways mutate`: small edits to rules, and the tests that notice them."""
