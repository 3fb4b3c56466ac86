"""What crosses the wire, as msgspec structs. Each mirrors the engine's class of the same name.

In a docstring here, each line of the form `field: text` describes that field.
"""
