"""Finds what a translator must translate, and keeps a Fluent file in step with it."""
