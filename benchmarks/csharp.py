"""The C# client: a query's round trip beside a bare pipe's, and its time on the game's thread."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "clients" / "csharp" / "Benchmark"
QUIET = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a small town, for two days")
    people, calls, days = (60, 50, 2) if parser.parse_args().quick else (1200, 5000, 200)
    if not (dotnet := shutil.which("dotnet")):
        print("| Not measured |\n| --- |\n| This needs the .NET SDK: no `dotnet` is on PATH. |")
        return
    with tempfile.TemporaryDirectory() as folder:
        build = [dotnet, "build", PROJECT, "-c", "Release", "--disable-build-servers", "-m:1"]
        build += ["--artifacts-path", folder, "-v", "quiet"]
        subprocess.run(build, env={**os.environ, **QUIET}, stdout=sys.stderr, check=True)
        program = Path(folder, "bin", "Benchmark", "release", "Benchmark.dll")
        sizes = map(str, (people, calls, days))
        subprocess.run([dotnet, program, sys.executable, *sizes], cwd=folder, check=True)


if __name__ == "__main__":
    main()
