"""How much a client may send, open, leave unread, and keep the server waiting."""

MESSAGE_BYTES = 32_000_000
BATCH_CALLS = 10_000
"""In a batch, or in `supposing`."""
WORLDS = 256
"""Open at once, societies included."""
UNREAD_BYTES = 32_000_000
"""Of replies and news that a client has not read, and of requests that have not been begun."""
GRACE_SECONDS = 3
"""How long days go on, and unread output is kept, once a client has closed its end."""

GREETING_BYTES = 4096
GREETING_SECONDS = 10
STRANGERS = 64
"""Connections that have yet to give the token. Another one displaces the oldest."""
