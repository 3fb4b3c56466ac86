"""`folkways fmt`: the standard layout of a rule file."""
