import pytest


@pytest.fixture
def mod(tmp_path):
    """Writes the core rules and the chronicle, with some more."""

    def write(more="", name="mod.dl"):
        path = tmp_path / name
        path.write_text(f"#include <core>.\n#include <core/chronicle>.\n{more}", encoding="utf-8")
        return path

    return write
