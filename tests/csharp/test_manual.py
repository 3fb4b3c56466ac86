"""The C# in docs/csharp.md compiles, beside the source of the client and stand-ins for engines."""

import re

import installs
import pytest

USINGS = "using System; using System.Linq; using System.Threading.Tasks; using Folkways;"
IN_SCOPE = "FolkwaysClient client, World world, Person me, Person farmer"


@pytest.mark.slow
def test_the_snippets_compile(projects, build):
    page = (installs.ROOT / "docs/csharp.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```csharp\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    assert len(blocks) > 2
    for number, block in enumerate(blocks):
        if not re.match(r"using \w+;", block):
            method = f"async Task Run({IN_SCOPE}) {{ await Task.Yield();\n{block}}}"
            block = f"{USINGS} class Snippet{number} {{ {method} }}"
        (projects / "Snippets" / f"Snippet{number}.cs").write_text(block, encoding="utf-8")
    build("Snippets")  # It fails on any error or warning.
