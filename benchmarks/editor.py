"""How long after an edit to a copy of `court` its findings arrive, through the real protocol.

Each file in turn gets a fault and is then mended. The peer is `folkways check` on the saved file,
which is what an editor would run without the server. Start-up is timed apart.
"""

import argparse
import asyncio
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from folkways.worldgen.setting import find_setting

FOLKWAYS = [sys.executable, "-c", "from folkways.tools.cli import main; main()"]
KINDS = ("rules, an error", "rules, a warning", "rules, mended", "tests", "TOML", "spreadsheets")


def edits(file: Path, text: str, turn: int) -> list[tuple[str, str, bool]]:
    """Each edit's kind, its text, and whether it has a finding. No text comes twice."""
    mended = text + "\n" * (turn + 1)
    if file.suffix == ".toml":
        return [("TOML", f"typo{turn} = 1\n{text}", True), ("TOML", mended, False)]
    if file.suffix == ".csv":
        return [("spreadsheets", f"{mended}no one,at all\n", True), ("spreadsheets", mended, False)]
    if file.name.startswith("test_"):
        faulty = f'{mended}#test "new" {{ expect tpyo(ann). }}'
        return [("tests", faulty, True), ("tests", mended, False)]
    rule = f"{mended}prevents(E) :- event(E, gift, P, _, _), "
    return [
        ("rules, an error", f"{rule}tpyo(P).", True),
        ("rules, a warning", f"{rule}trait(P, pius).", True),
        ("rules, mended", mended, False),
    ]


async def measure(court: Path, files: list[Path], turns: int) -> tuple[float, dict[str, list]]:
    """Seconds from the start to the first findings, and milliseconds for each kind of edit."""
    client, arrived = LanguageClient("benchmark", "1"), asyncio.Queue()

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def published(params: types.PublishDiagnosticsParams) -> None:
        arrived.put_nowait(params)

    async def findings(uri: str, version: int) -> list:
        while ((found := await arrived.get()).uri, found.version) != (uri, version):
            pass
        return list(found.diagnostics)

    started, first, times = time.perf_counter(), 0.0, {kind: [] for kind in KINDS}
    await client.start_io(*FOLKWAYS, "lsp")
    start = types.InitializeParams(types.ClientCapabilities(), root_uri=court.as_uri())
    await client.initialize_async(start)
    client.initialized(types.InitializedParams())
    for file in files:
        uri, text, version = file.as_uri(), file.read_text(encoding="utf-8"), 0
        item = types.TextDocumentItem(uri, "folkways", version, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await findings(uri, version)
        first = first or time.perf_counter() - started
        for kind, edited, is_faulty in (
            e for turn in range(turns) for e in edits(file, text, turn)
        ):
            version += 1
            named = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(edited)
            sent = time.perf_counter()
            client.text_document_did_change(types.DidChangeTextDocumentParams(named, [change]))
            found = await findings(uri, version)
            times[kind].append((1000 * (time.perf_counter() - sent), file.name))
            if bool(found) != is_faulty:
                raise SystemExit(f"{file.name} ({kind}) has the wrong findings: {found}")
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return first, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one file of each kind, once")
    parser.add_argument("--turns", type=int, default=3, help="how often each file is edited")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        court = Path(shutil.copytree(find_setting("court"), Path(folder, "court"))).resolve()
        files = sorted(each for each in court.iterdir() if each.suffix in (".dl", ".toml", ".csv"))
        if options.quick:
            files = [court / e for e in ("crimes.dl", "test_crimes.dl", "traits.toml", "cast.csv")]
        first, times = asyncio.run(measure(court, files, 1 if options.quick else options.turns))
        started = time.perf_counter()
        subprocess.run([*FOLKWAYS, "check", court / "crimes.dl"], check=True, capture_output=True)
        peer = 1000 * (time.perf_counter() - started)
    print(f"First findings {first:.1f} s after the start. `check` on one file: {peer:.0f} ms.")
    print("| Edit | Edits | Median, ms | Slowest, ms | `check` / median |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for kind, taken in times.items():
        usual, (most, name) = median(each for each, _ in taken), max(taken)
        print(f"| {kind} | {len(taken)} | {usual:.0f} | {most:.0f} ({name}) | {peer / usual:.0f} |")


if __name__ == "__main__":
    main()
