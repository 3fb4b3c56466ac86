"""One round, compiled by numba: production, offers, books, auction, learning, bankruptcy.

Only this package imports numba. No kernel allocates or raises, and none checks an index: the
caller hands over tables that are large enough and whose indices it has checked.
"""

from folkways.engine.libraries import MARKET, require

require(MARKET)
