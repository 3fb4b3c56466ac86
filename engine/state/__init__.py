"""All that a society remembers. Every write goes through here."""
