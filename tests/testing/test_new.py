import pytest
from testing.project import Project

from folkways.engine import InputError
from folkways.tools.commands.new import new
from folkways.worldgen import generate_world


def command(project, *arguments):
    return project.python("-c", "from folkways.tools.cli import main; main()", *arguments)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--from", "prohibition")])
def test_a_new_setting_passes_its_tests_and_makes_a_town(project, options):
    assert command(project, "new", "my town", *options).status == 0
    town = Project(project.folder / "my town")
    run = town.run("--rule-coverage-min=100")
    assert run.status == 0, run.output

    world = generate_world(town.folder, people=10)
    assert bool(world.query("restricted(liquor)")) == bool(options)
    assert [each.delta for each in world.act("praise", world.player, world.people[0])] == [6]

    norms = town.folder / "norms.dl"
    norms.write_text(norms.read_text().replace("flattery, 6", "flattery, 7"))
    town.run("-k", "praise").failed("1 failed, 1 passed")


def test_it_copies_a_folder_and_never_overwrites(project):
    one, two = project.folder / "one", project.folder / "two"
    project.write("one/.git/HEAD", "kept")
    new(one)
    project.write("one/norms.dl", "mine(1).")
    before = contents(one)
    for taken in (one, one / "norms.dl"):
        with pytest.raises(InputError, match="already exists"):
            new(taken)
    new(two, str(one))
    assert contents(one) == contents(two) == before
    assert not (two / ".git").exists()


def test_a_setting_that_cannot_be_copied_leaves_nothing(project):
    one, two = project.folder / "one", project.folder / "two"
    new(one)
    project.write("outside.dl", "")
    project.write("one/norms.dl", '#include "../outside.dl".')
    with pytest.raises(InputError, match="which is outside it"):
        new(two, str(one))
    with pytest.raises(InputError, match="did you mean `village`"):
        new(two, "vilage")
    assert not two.exists()
