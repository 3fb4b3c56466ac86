"""Counts each rule's answers in a save, and runs rule tests, on what is typed in an editor."""
