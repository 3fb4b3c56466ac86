"""Answers that are kept, and brought up to date by asking only about what has changed."""
