"""What a player reads: sentences, their variants and pronouns, and their translations."""
