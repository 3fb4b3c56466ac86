"""The methods, by topic. Importing this package enters them in the table.

The description and the manual keep this order, and take their headings from the docstrings.
"""

from folkways.tools.serve.methods import (  # noqa: F401, I001
    worlds,
    people,
    acts,
    queries,
    days,
    rewinding,
    chronicle,
    market,
    shops,
    tavern,
    server,
)
