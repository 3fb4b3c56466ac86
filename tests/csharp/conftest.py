import os
import shutil
from pathlib import Path

import installs
import outside
import pytest

HERE = Path(__file__).parent
QUIET = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_NOLOGO": "1",
}


@pytest.fixture(scope="session")
def projects(tmp_path_factory):
    """A copy of clients/csharp, with the tests' own projects beside the others."""
    folder = tmp_path_factory.mktemp("csharp")
    skipped = shutil.ignore_patterns("build", "*.py", "__pycache__")
    for source in (installs.ROOT / "clients/csharp", HERE):
        shutil.copytree(source, folder, ignore=skipped, dirs_exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def build(projects):
    """Builds a project with the real SDK, and returns the command that runs it."""
    dotnet = outside.program("dotnet")

    def built(name):
        flags = ("-c", "Release", "--disable-build-servers", "-m:1")
        installs.run(dotnet, "build", name, *flags, cwd=projects, env={**os.environ, **QUIET})
        return [dotnet, projects / "build/bin" / name / "release" / f"{name}.dll"]

    return built
