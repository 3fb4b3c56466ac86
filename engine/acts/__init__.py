"""An event, from asking the rules about it to applying its effects."""
