import signal

import installs
import pytest

from folkways.worldgen import create_society

# A run in the background begins with Ctrl-C ignored, and so would the commands that tests stop.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def street(mod):
    """Ann is Bob's sister. Carl and Dan know nobody. The rules come from a folder's own `mod`."""

    def make(more="", **options):
        society = create_society([mod(more)], **options)
        society.link("ann", "bob", "sibling")
        society.add("carl")
        society.add("dan")
        return society

    return make


@pytest.fixture(scope="session")
def frozen_server(tmp_path_factory):
    """The path of `folkways` as a frozen program, which needs no Python. Run it with `serve`."""
    return installs.frozen(tmp_path_factory, installs.ROOT / "examples/shipping/server.py")
