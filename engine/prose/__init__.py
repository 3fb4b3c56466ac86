"""The chronicle as prose. Each word of it is a rule's sentence or one of the engine's phrases."""
