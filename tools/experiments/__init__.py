"""`folkways experiment`: measuring a setting over seeds and variants."""
