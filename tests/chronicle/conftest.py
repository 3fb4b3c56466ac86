import pytest

from folkways.worldgen import create_society


@pytest.fixture
def mod(tmp_path):
    """Writes the core rules and the chronicle, with some more."""

    def write(more="", name="mod.dl"):
        path = tmp_path / name
        path.write_text(f"#include <core>.\n#include <core/chronicle>.\n{more}", encoding="utf-8")
        return path

    return write


@pytest.fixture
def street(mod):
    """Ann is Bob's sister. Carl and Dan know nobody."""

    def make(more="", **options):
        society = create_society([mod(more)], **options)
        society.link("ann", "bob", "sibling")
        society.add("carl")
        society.add("dan")
        return society

    return make
