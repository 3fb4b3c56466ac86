import pytest

from folkways.worldgen import create_society, generate_world


@pytest.fixture
def rule_file(tmp_path):
    def write(text, name="law.dl"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def society_of(rule_file):
    return lambda text, **options: create_society([rule_file(text)], **options)


@pytest.fixture
def village_with(rule_file):
    """Nobody in it acts unless a test has them do so."""

    def make(text, people=120):
        quiet = "#replace wants/4. #replace goes_out/1.\n"
        return generate_world("village", people, 1, mods=[rule_file(quiet + text)])

    return make
