import sys
from importlib import import_module, util
from pathlib import Path

import pytest

from folkways.engine import manage_collector

PACKAGE = Path(__file__).parents[2] / "examples" / "game"


@pytest.fixture(scope="module")
def game():
    """Imports one of the example's modules, under a package name that no other test uses."""
    pytest.importorskip("pygame", reason="the game needs the `game` extra")
    spec = util.spec_from_file_location("example_game", PACKAGE / "__init__.py")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        patch.setitem(sys.modules, spec.name, util.module_from_spec(spec))
        yield lambda name: import_module(f"{spec.name}.{name}")


@pytest.fixture
def hands(game, tmp_path):
    yield game("autoplay").Hands(game("window").Window(200, 7, tmp_path / "street.folk"))
    manage_collector(False)
    import_module("pygame").quit()


@pytest.fixture
def shown(hands, monkeypatch):
    """Draws a frame, and gives all the text that went on the screen."""
    pen, texts = hands.window.pen, []
    draw = pen.text
    monkeypatch.setattr(
        pen, "text", lambda text, *a, **k: texts.append(text) or draw(text, *a, **k)
    )

    def frame():
        texts.clear()
        hands.window.frame(0)
        return "\n".join(texts)

    return frame
