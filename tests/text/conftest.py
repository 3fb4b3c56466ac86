import pytest

from folkways.tools.cli import main


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in a scratch folder, which is the current one."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def folkways(capsys):
    """Runs a command, and gives its exit code and all that it printed."""

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(each) for each in arguments])
        return ended.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def translated(write, folkways):
    """Writes rules, and a file in which each original that is a key is typed over by its value."""

    def translated(rules, texts, extra="", to="fr"):
        path = write("rules.dl", rules).with_name(f"{to}.ftl")
        assert folkways("translate", "rules.dl", "--to", to, "-o", path.name)[0] == 0
        text = path.read_text(encoding="utf-8")
        for original, translation in texts.items():
            assert f" = {original}\n" in text
            text = text.replace(f" = {original}\n", f" = {translation}\n")
        return write(path.name, text + extra)

    return translated
