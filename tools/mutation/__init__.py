"""Mutation testing: makes small edits to rules, and finds those that no test notices."""
