"""A save is written over the old one as any other file would be."""

import os

import pytest

from folkways.worldgen import create_society


def test_a_save_may_have_the_longest_name_that_a_disk_allows(tmp_path):
    path = tmp_path / ("界" * 85)  # 255 bytes
    create_society().save(path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_saving_again_keeps_the_permissions(tmp_path, mode):
    path = tmp_path / "town.folk"
    path.touch()
    path.chmod(mode)
    create_society().save(path)
    assert path.stat().st_mode & 0o777 == mode
